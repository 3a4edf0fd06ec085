"""This feature's button ids. Posted messages keep them, so a value never changes."""

from bot.ui.actions import ButtonId


class Action(ButtonId):
    TOUR = "tour"
    PREDICT = "predict"
    TOUR_DONE = "tour_done"
    CHALLENGE = "challenge"
    HINT = "hint"
    TRY = "try"
    TRIED = "tried"
