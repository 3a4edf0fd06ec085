"""This feature's button ids. Posted messages keep them, so a value never changes."""

from bot.ui.actions import ButtonId


class Action(ButtonId):
    RESEED = "reseed"
    HEAT = "heat"
    CONTEXT = "set_context"
    ADD_SPACE = "add_space"
    HAND_WRITTEN = "hand_written"
    EDIT = "edit"
    EDITED = "edited"
    CORRECT = "correct"
    CORRECTED = "corrected"
    GENERATE_FROM = "generate_from"
    WIDEN = "widen"
    START = "start_lab"
    TABLE = "table"
    THREE_TEMPERATURES = "three_temperatures"
    SHOW = "show_card"
    REOPEN = "reopen_card"
    OTHER_PROMPT = "other_prompt"
