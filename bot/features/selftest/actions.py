"""The ids of this feature's buttons."""

from bot.ui.actions import ButtonId


class Action(ButtonId):
    OPEN_FORM = "selftest_form"
    SUBMITTED = "selftest_done"
