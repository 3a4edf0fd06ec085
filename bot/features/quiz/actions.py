"""This feature's button ids. Posted messages keep them, so a value never changes."""

from bot.ui.actions import ButtonId


class Action(ButtonId):
    ANSWER = "answer"
    TYPE_ANSWER = "type_answer"
    ANSWERED = "answered"
    GIVE_UP = "give_up"
    CONTINUE = "continue"
    START = "start_check"
    UP_NEXT = "up_next"
    NOTES = "notes"
    TO_LAB = "to_lab"
