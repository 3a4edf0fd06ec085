"""The names that buttons carry. Old messages keep theirs for ever, so a value never changes."""

from enum import StrEnum, auto


class Action(StrEnum):
    RESEED = auto()
    HEAT = auto()
    ADD_SPACE = auto()
    HAND_WRITTEN = auto()
    EDIT = auto()
    EDITED = auto()
    CORRECT = auto()
    CORRECTED = auto()
    GENERATE_FROM = auto()

    MENU = auto()  # its options' values are ids of other actions
    OPEN = auto()
    WHY = auto()
    SURPRISE = auto()
    ASK_POSITION = auto()
    GO_TO = auto()
    SPIN = auto()
    DECODE = auto()
    PICK = auto()
    SPIN_ONCE = auto()
    FINISH = auto()
    COMPARE = auto()
    OPEN_CHANGED = auto()
    SWEEP = auto()
    FAULTS = auto()
    BEAMS = auto()
    WIDEN = auto()
    VERSUS = auto()
    SWITCH_MODEL = auto()
    SHARE = auto()
    SHARED = auto()
    CODE = auto()

    LAB = auto()
    TOUR = auto()
    PREDICT = auto()
    CHALLENGE = auto()
    HINT = auto()
    TRY = auto()
    TRIED = auto()

    QUIZ = auto()
    ANSWER = auto()
    TYPE_ANSWER = auto()
    ANSWERED = auto()
    CONTINUE = auto()
    PRACTISE = auto()
    NOTES = auto()
    TO_LAB = auto()

    PROGRESS = auto()
    SKILLS = auto()
    COPY_CODE = auto()
    MY_DATA = auto()
    EXPORT = auto()
    ASK_REPLACE = auto()
    REPLACE = auto()
    ASK_ERASE = auto()
    ERASE = auto()
    LANGUAGE = auto()

    REPORT = auto()
    BY_QUESTION = auto()
    EXPORT_CLASS = auto()
    PREVIEW = auto()
    VOTE = auto()
    REVEAL = auto()
    REVOTE = auto()
    NEXT_ROUND = auto()

    def id(self, *arguments: int | str) -> str:
        """A component's `custom_id`."""
        return ":".join([self, *map(str, arguments)])
