"""The subject of a live round, in which a class votes."""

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
    question: Question | None = None  # shuffled once, so that everyone sees the same order
    wheel: Settings | None = None
    earlier: dict[int, int] | None = None  # the totals of the previous vote on this subject, if any
    earlier_number: int = 1  # the number of that previous vote

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        """Rebuild the subject from its JSON, without validation, as the rules may have changed."""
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
    """The questions that can be answered by pressing one button."""
    written = [it for it in lesson.questions if it.kind in ("single", "true_false")]
    return [*written, *lesson.computed]


def next_question(sources: Sequence[Source], asked: Sequence[str], rng: Random) -> Question:
    """The question that was asked longest ago, or never. `asked` lists ids, oldest first."""
    last = {question_id: place for place, question_id in enumerate(asked)}
    shuffled = rng.sample(sources, len(sources))
    return question_from(min(shuffled, key=lambda source: last.get(source.id, -1)), rng)
