"""The ids that buttons carry. Posted messages keep theirs for ever, so a value never changes."""

from enum import StrEnum


class ButtonId(StrEnum):
    """Each feature lists its own in a subclass, named `Action`."""

    def id(self, *arguments: int | str) -> str:
        """A component's `custom_id`."""
        return ":".join([self, *map(str, arguments)])


class Link(ButtonId):
    """The buttons that lead from one feature's cards to another's."""

    MENU = "menu"  # its options' values are ids of other actions
    OPEN = "open"
    LAB = "lab"
    QUIZ = "quiz"
    PRACTISE = "practise"
    PROGRESS = "progress"
    COPY_CODE = "copy_code"
    MY_DATA = "my_data"
    ASK = "ask"  # opens a form, so it is never a menu's entry
