"""This feature's button ids. Posted messages keep them, so a value never changes."""

from bot.ui.actions import ButtonId


class Action(ButtonId):
    REPORT = "report"
    BY_QUESTION = "by_question"
    EXPORT_CLASS = "export_class"
    PREVIEW = "preview"
    VOTE = "vote"
    REVEAL = "reveal"
    REVOTE = "revote"
    NEXT_ROUND = "next_round"
