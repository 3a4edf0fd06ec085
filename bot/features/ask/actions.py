"""This feature's button ids. Posted messages keep them, so a value never changes."""

from bot.ui.actions import ButtonId


class Action(ButtonId):
    ASKED = "asked"
    OPEN = "faq_open"
    MORE = "faq_more"  # only cards from older releases have it
    LIST = "faq_list"
    NOT_MINE = "faq_not_mine"
    TO_LAB = "faq_lab"
    OTHER_CASE = "faq_other_case"
    TEST = "faq_test"
    SHOW = "faq_show"
    SEND = "faq_send"
    WRITE = "faq_write"
    EDIT = "faq_edit"
    WRITTEN = "faq_written"
