"""The ids of this feature's buttons."""

from bot.ui.actions import ButtonId


class Action(ButtonId):
    NEW_PICTURE = "selftest_new"
    KEPT_PICTURE = "selftest_kept"
    OPEN_FORM = "selftest_form"
    SUBMITTED = "selftest_done"
