"""A question, as an author writes it and as an attempt keeps it."""

import re
from collections.abc import Callable, Mapping
from decimal import Decimal
from random import Random
from sys import float_info
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from corpus import verne
from engine import Settings
from engine.settings import MAX_PROMPT_LENGTH
from quizzes.characters import utf16_length
from quizzes.wording import LANGUAGES, Text, typeset

MAX_CHOICES = 10
MAX_TYPED_ANSWER = 100
# Discord allows a card 4,000 characters; the rest is for the bot's own lines.
MAX_QUESTION_LENGTH = 3000
TRUE, FALSE = Text("Vrai", "True"), Text("Faux", "False")

Kind = Literal["single", "multiple", "true_false", "number", "text"]


def both_languages(given: object) -> Text:
    """Read a `Text`. A plain string, or a table with one language, serves for both languages."""
    if isinstance(given, Text):
        return given
    table = {"fr": given} if isinstance(given, str) else given
    if not isinstance(table, dict) or not table:
        raise ValueError('expected text in quotes, or { fr = "…", en = "…" }')
    for language, text in table.items():
        if language not in LANGUAGES:
            raise ValueError(f"unknown key {language!r}: the languages are fr and en")
        if not isinstance(text, str) or not text.strip():
            raise ValueError("expected some text, in quotes")
        if re.search("[\t\b\f]", text):
            raise ValueError("a backslash was read as an escape. Put this text in 'single quotes'")
    texts = {language: typeset(text.strip(), language) for language, text in table.items()}
    only = next(iter(texts.values()))
    return Text(texts.get("fr", only), texts.get("en", only))


Wording = Annotated[Text, BeforeValidator(both_languages)]
NAME_PATTERN = r"^[a-z0-9][a-z0-9_-]{0,39}$"
Name = Annotated[str, Field(pattern=NAME_PATTERN)]
Finite = Annotated[float, Field(allow_inf_nan=False, strict=True)]


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @classmethod
    def _unvalidated(cls, stored: Mapping[str, Any], **readers: Callable[[Any], Any]) -> Self:
        """Build an instance from its JSON, without validation. `readers` convert certain fields."""
        fields = {
            name: readers[name](value) if name in readers and value is not None else value
            for name, value in stored.items()
        }
        return cls.model_construct(**fields)


def _stored_text(stored: Mapping[str, str]) -> Text:
    return Text(stored["fr"], stored["en"])


class Choice(Strict):
    """A choice to show or, in a typed question, an answer to recognise."""

    text: Wording | None = None
    value: Finite | None = None
    tolerance: Annotated[Finite, Field(ge=0)] = 0
    range: tuple[Finite, Finite] | None = None  # sets `value` and `tolerance`
    right: bool = False
    feedback: Wording | None = None
    mistake: Name | None = None

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        return cls._unvalidated(stored, text=_stored_text, feedback=_stored_text, range=tuple)

    @model_validator(mode="before")
    @classmethod
    def _expand_range(cls, given: Any) -> Any:
        if not isinstance(given, dict) or "range" not in given:
            return given
        ends = given["range"]
        is_pair = isinstance(ends, list | tuple) and len(ends) == 2
        if not is_pair or not all(type(it) in (int, float) for it in ends):
            raise ValueError("`range` is two numbers, as in [1914, 1918] or [0.5, 1.5]")
        if not -float_info.max <= ends[0] <= ends[1] <= float_info.max:
            raise ValueError("`range` goes from the lower number to the higher")
        start, end = (Decimal(repr(it)) for it in ends)
        if given.keys() & {"value", "tolerance"}:
            raise ValueError("`range` stands in place of `value` and `tolerance`")
        return given | {"value": float((start + end) / 2), "tolerance": float((end - start) / 2)}


class LabCase(Strict):
    """The prompt and settings that a question is about, for the learner to open in the lab."""

    view: Literal["generate", "temperature", "why"]
    prompt: Annotated[str, Field(max_length=MAX_PROMPT_LENGTH)] = ""
    settings: Settings
    made_up: dict[str, Finite] | None = None  # logits to show in place of the model's
    written: tuple[str, ...] = ()  # the `made_up` tokens already generated, for penalties
    show_logits: bool = False
    focus: Annotated[int, Field(ge=0)] = 0  # the rank of the token that is asked about

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        return cls._unvalidated(stored, settings=Settings.from_stored, written=tuple)

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        if self.made_up and self.view != "temperature":
            raise ValueError('`made_up` goes with view = "temperature"')
        if not set(self.written) <= set(self.made_up or ()):
            raise ValueError("`written` holds a token that is not in `made_up`")
        if self.settings.context > verne.MAX_CONTEXT or (
            self.settings.beams and self.view != "generate"
        ):
            raise ValueError(
                f'the context goes up to {verne.MAX_CONTEXT}, and beams need view = "generate"'
            )
        return self


class Question(Strict):
    id: Name
    kind: Kind = "single"
    text: Wording
    choices: tuple[Choice, ...]
    explanation: Wording | None = None
    otherwise: Wording | None = None  # feedback for a typed answer that matches no choice
    skill: Name | None = None
    section: int | None = None
    percent: bool = False
    shuffle: bool = True
    check: bool = True
    arithmetic: bool = False
    lab: LabCase | None = None

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        """Rebuild the question from its JSON, without validation, as the rules may have changed."""
        return cls._unvalidated(
            stored,
            text=_stored_text,
            explanation=_stored_text,
            otherwise=_stored_text,
            choices=lambda choices: tuple(map(Choice.from_stored, choices)),
            lab=LabCase.from_stored,
        )

    @model_validator(mode="before")
    @classmethod
    def _expand_true_false(cls, given: Any) -> Any:
        if not isinstance(given, dict) or "answer" not in given:
            return given
        fields = dict(given)
        answer = fields.pop("answer")
        if not isinstance(answer, bool) or "choices" in fields:
            raise ValueError("`answer` is true or false, and stands in place of `choices`")
        choices = [Choice(text=TRUE, right=answer), Choice(text=FALSE, right=not answer)]
        return {"kind": "true_false", "choices": choices} | fields

    @model_validator(mode="after")
    def _can_be_asked(self) -> Self:
        if problems := [*self._choice_problems(), *self._length_problems()]:
            raise ValueError("\n".join(problems))
        return self

    @property
    def topic(self) -> str:
        return topic_of(self.skill, self.id)

    @property
    def typed(self) -> bool:
        return self.kind in ("number", "text")

    def shuffled(self, rng: Random) -> Self:
        if not self.shuffle or self.kind not in ("single", "multiple"):
            return self
        order = rng.sample(self.choices, len(self.choices))
        return self.model_copy(update={"choices": tuple(order)})

    def _choice_problems(self) -> list[str]:
        right = sum(choice.right for choice in self.choices)
        fewest = 1 if self.typed else 2
        most = 2 if self.kind == "true_false" else MAX_CHOICES
        needed, other = ("value", "text") if self.kind == "number" else ("text", "value")
        texts = [choice.text for choice in self.choices if choice.text]
        faults = {
            "no right choice: mark one with right = true": right == 0,
            'several right choices: keep one, or set kind = "multiple"': (
                right > 1 and self.kind in ("single", "true_false")
            ),
            f"{len(self.choices)} choices: give from {fewest} to {most}": (
                not fewest <= len(self.choices) <= most
            ),
            f"each choice of a {self.kind} question needs `{needed}`, and no `{other}`": any(
                getattr(choice, needed) is None or getattr(choice, other) is not None
                for choice in self.choices
            ),
            "with percent = true, write 25 for 25 %; below 1 %, leave percent out": self.percent
            and any(it.right and 0 < (it.value or 0) < 1 for it in self.choices),
            "two choices read the same": any(
                len({text[language] for text in texts}) < len(texts) for language in LANGUAGES
            ),
            f"an answer to type is over {MAX_TYPED_ANSWER} characters": (
                self.typed and any(max(len(t.fr), len(t.en)) > MAX_TYPED_ANSWER for t in texts)
            ),
        }
        return [problem for problem, found in faults.items() if found]

    def _length_problems(self) -> list[str]:
        feedback = [
            discord_length(it) for it in (self.otherwise, *(c.feedback for c in self.choices))
        ]
        texts = [self.text, self.explanation, *(it.text for it in self.choices)]
        if self.kind == "multiple":
            # The feedback card can show a right choice twice: as ticked, and in the right answer.
            texts += [it.text for it in self.choices if it.right]
        length = sum(map(discord_length, texts))
        length += sum(feedback) if self.kind == "multiple" else max(feedback)
        if length <= MAX_QUESTION_LENGTH:
            return []
        return [
            f"too long for Discord: its text, choices, feedback and explanation make {length} "
            f"characters, and a card holds {MAX_QUESTION_LENGTH}"
        ]


def topic_of(skill: str | None, question_id: str) -> str:
    """What practice keeps track of: the skill or, without one, the question itself."""
    return f"skill:{skill}" if skill else f"question:{question_id}"


def discord_length(text: Text | None) -> int:
    """The UTF-16 length of the text, in whichever language is longer."""
    return max(utf16_length(text[lang]) for lang in LANGUAGES) if text else 0
