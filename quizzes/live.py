"""What a live round is about."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any, Self

from engine import Outlook, Settings, load_model, look_ahead
from engine.sampler import land
from engine.settings import TABLE_PROMPT
from quizzes.lessons import Lesson, Source, question_from
from quizzes.questions import Question, Strict


class Subject(Strict):
    """A question to vote on or, with `wheel`, a distribution that everyone draws from once."""

    lesson_id: str
    question: Question | None = None  # shuffled once, so that all see the same order
    wheel: Settings | None = None
    earlier: dict[int, int] | None = None  # the previous vote, when this is not the first
    earlier_number: int = 1  # which vote that was

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        """The subject as it was posted, from its JSON dump. The rules for authors do not apply."""
        return cls._unvalidated(
            stored,
            question=Question.from_stored,
            wheel=Settings.from_stored,
            earlier=lambda tally: {int(choice): votes for choice, votes in tally.items()},
        )

    @property
    def vote_number(self) -> int:
        return 1 if self.earlier is None else self.earlier_number + 1

    def again(self, tally: dict[int, int] | None) -> "Subject":
        return self.model_copy(update={"earlier": tally, "earlier_number": self.vote_number})

    def outlook(self) -> Outlook:
        assert self.wheel is not None
        return look_ahead(load_model(), TABLE_PROMPT, self.wheel)

    def spin(self, rng: Random) -> int:
        return land(self.outlook().distribution.wheel, rng.random())


def votable(lesson: Lesson) -> list[Source]:
    """The questions that one button answers."""
    written = [it for it in lesson.questions if it.kind in ("single", "true_false")]
    return [*written, *lesson.computed]


def next_question(sources: Sequence[Source], asked: Sequence[str], rng: Random) -> Question:
    """The one that the class has gone longest without. `asked` is oldest first."""
    last = {question_id: place for place, question_id in enumerate(asked)}
    shuffled = rng.sample(sources, len(sources))
    return question_from(min(shuffled, key=lambda source: last.get(source.id, -1)), rng)
