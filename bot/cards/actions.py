"""The names that buttons carry. Old messages keep theirs for ever, so a value never changes."""

from enum import StrEnum, auto


class Action(StrEnum):
    RESEED = auto()
    HEAT = auto()
    ADD_SPACE = auto()
    EDIT = auto()
    EDITED = auto()
    GENERATE_FROM = auto()

    QUIZ = auto()
    ANSWER = auto()
    TYPE_ANSWER = auto()
    ANSWERED = auto()
    CONTINUE = auto()

    PROGRESS = auto()
    COPY_CODE = auto()
    MY_DATA = auto()
    EXPORT = auto()
    ASK_REPLACE = auto()
    REPLACE = auto()
    ASK_ERASE = auto()
    ERASE = auto()
    LANGUAGE = auto()

    def id(self, *arguments: int | str) -> str:
        """A component's `custom_id`."""
        return ":".join([self, *map(str, arguments)])
