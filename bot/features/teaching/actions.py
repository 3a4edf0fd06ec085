"""This feature's button ids. Posted messages keep them, so a value never changes."""

from bot.ui.actions import ButtonId


class Action(ButtonId):
    REPORT = "report"
    BY_QUESTION = "by_question"
    BY_LEARNER = "by_learner"
    LEARNER = "learner"
    MISTAKES = "mistakes"
    EXPORT_CLASS = "export_class"
    EXPORT_FROM = "export_from"
    PREVIEW = "preview"
    PREVIEW_REST = "preview_rest"
    PREVIEW_NOTES = "preview_notes"
    VOTE = "vote"
    REVEAL = "reveal"
    DEBATE = "debate"
    REVOTE = "revote"
    NEXT_ROUND = "next_round"
