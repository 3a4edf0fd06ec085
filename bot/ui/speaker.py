"""Messages in one learner's language."""

from typing import NamedTuple

from quizzes.wording import Language, Text


class Speaker(NamedTuple):
    """`say(MESSAGE, name=value)` gives the message in one learner's language."""

    language: Language

    def __call__(self, message: Text, /, **values: object) -> str:
        return message.render(self.language, **values)
