"""The ids that buttons carry. Posted messages keep their ids for ever, so never change a value."""

from enum import StrEnum


class ButtonId(StrEnum):
    """The base of button ids. Each feature lists its own in a subclass named `Action`."""

    def id(self, *arguments: int | str) -> str:
        """A component's `custom_id`."""
        return ":".join([self, *map(str, arguments)])


class Link(ButtonId):
    """The buttons that lead from one feature's cards to another's."""

    MENU = "menu"  # the value of each menu option is the id of another action
    OPEN = "open"
    LAB = "lab"
    QUIZ = "quiz"
    PRACTISE = "practise"
    PROGRESS = "progress"
    COPY_CODE = "copy_code"
    MY_DATA = "my_data"
    ASK = "ask"  # opens a form, so it must not be used as a menu option
