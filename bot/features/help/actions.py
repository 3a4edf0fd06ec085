"""This feature's button ids. Posted messages keep them, so a value never changes."""

from bot.ui.actions import ButtonId


class Action(ButtonId):
    LANGUAGE = "language"
