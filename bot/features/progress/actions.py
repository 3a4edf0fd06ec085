"""This feature's button ids. Posted messages keep them, so a value never changes."""

from bot.ui.actions import ButtonId


class Action(ButtonId):
    SKILLS = "skills"
    EXPORT = "export"
    ASK_REPLACE = "ask_replace"
    REPLACE = "replace"
    ASK_ERASE = "ask_erase"
    ERASE = "erase"
