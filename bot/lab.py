"""What a lab card is made from, and how learners' typing becomes it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from engine import Generation, Model, SettingError, Settings, generate, greedy
from engine.loading import DEFAULT_MODEL
from engine.parsing import read_setting
from engine.settings import check_prompt
from quizzes.wording import Language, number

SPACE_MARK, LINE_MARK = "␣", "⏎"
TEMPERATURE_LADDER = (0, 0.5, 0.8, 1, 1.5, 2)
PENALTIES = ("frequency_penalty", "presence_penalty")
# Discord sends a suggestion's label in place of its value when a command is edited or pasted.
LABEL_SEPARATOR = " · "

# The corpus holds no `_`, and every phone keyboard has one. Its word suggestions add spaces.
_OUTER_MARKS = re.compile(r"\A *([_␣]+)|(?<![ _␣]) *([_␣]+) *\Z")
_STOP_ITEMS = re.compile(r'\s*["“]([^"“”]+)["”]\s*(?=\||\Z)|([^|]+)')
_NO_STOP = ("aucun", "aucune", "none")
_SPACE_WORDS = ("espace", "space")


@dataclass(frozen=True)
class Setup:
    """Enough to rebuild a run or a distribution exactly."""

    prompt: str
    settings: Settings
    model: str = DEFAULT_MODEL
    fingerprint: str = ""
    refused: dict[str, str] = field(default_factory=dict)  # kept as typed, to be corrected
    # What was written, so that looking at a run again asks nothing of its model.
    tokens: tuple[int, ...] = ()
    greedy_tokens: tuple[int, ...] = ()
    paths: tuple[tuple[Sequence[int], float], ...] = ()  # the beams, then greedy, with log p
    picked: tuple[int, ...] = ()  # where the learner wrote another token than the seed gives
    origin: int = 0  # the run that a text being decoded by hand started from
    # A question's own logits, in place of a model's, and the tokens that its penalties count.
    made_up: dict[str, float] | None = None
    written: tuple[int, ...] = ()
    show_logits: bool = False
    focus: int = 0  # the rank of the token that the question was about

    def changed(self, prompt: str | None = None, /, **settings: Any) -> "Setup":
        """A run still to be made."""
        prompt = self.prompt if prompt is None else prompt
        changed = replace(self.settings, **settings)
        return replace(
            self,
            prompt=prompt,
            settings=changed,
            refused={},
            tokens=(),
            greedy_tokens=(),
            paths=(),
            picked=(),
        )

    def without_picks(self) -> "Setup":
        """What the settings alone give: a run that holds picked tokens has to be made again."""
        return self.changed() if self.picked else self

    def replay(self, model: Model) -> Generation:
        return generate(model, self.prompt, self.settings, prefix=self.tokens)

    def replay_greedy(self, model: Model) -> Generation:
        return generate(model, self.prompt, greedy(self.settings), prefix=self.greedy_tokens)


def apply_typed(
    base: Setup, typed: Mapping[str, str], model: Model, defaults: Settings
) -> tuple[Setup, list[SettingError]]:
    """Take every value that reads well, and keep the others in `refused`.

    A blank field goes back to its default.
    """
    setup, refused, errors = base, {}, []
    for name, text in _paired(base, base.refused | dict(typed)).items():
        try:
            changed = _with_value(setup, name, text, defaults)
            if model.max_context is not None:
                model.begin("", changed.settings.context)
            setup = changed
        except SettingError as error:
            refused[name] = text
            errors.append(for_model(error, model))
    return replace(setup, refused=refused, fingerprint=model.fingerprint), errors


def _paired(base: Setup, typed: dict[str, str]) -> dict[str, str]:
    """Slash options give the penalties apart, and the form that corrects them has one field."""
    if "penalties" in typed or typed.keys().isdisjoint(PENALTIES):
        return typed
    pair = " ; ".join(typed.pop(name, "") or as_typed(base, name, "en") for name in PENALTIES)
    return typed | {"penalties": pair}


def for_model(error: SettingError, model: Model) -> SettingError:
    """The context's range is the model's own, not the widest that any model has."""
    if error.name != "context" or model.max_context is None:
        return error
    allowed = error.allowed._replace(high=model.max_context)
    return SettingError(error.name, error.problem, error.given, allowed)


def _with_value(setup: Setup, name: str, text: str, defaults: Settings) -> Setup:
    if name == "prompt":
        prompt = read_prompt(text)
        check_prompt(prompt)
        return setup.changed(prompt)
    if name == "penalties":
        for penalty, part in zip(PENALTIES, text.partition(";")[::2], strict=True):
            setup = _with_value(setup, penalty, part, defaults)
        return setup
    if name == "stop":
        return setup.changed(stop=read_stops(text.partition(LABEL_SEPARATOR)[0]))
    text = text.partition(LABEL_SEPARATOR)[0]
    value = read_setting(name, text) if text.strip() else getattr(defaults, name)
    return setup.changed(**{name: value})


def as_typed(setup: Setup, name: str, language: Language) -> str:
    """What to type to get this value back."""
    if name in setup.refused:
        return setup.refused[name]
    if name == "prompt":
        return mark_spaces(setup.prompt)
    if name == "penalties":
        return " ; ".join(as_typed(setup, penalty, language) for penalty in PENALTIES)
    if name == "stop":
        return write_stops(setup.settings.stop, language)
    value = getattr(setup.settings, name)
    return (
        str(value) if isinstance(value, int) else "" if value is None else number(value, language)
    )


def read_prompt(typed: str) -> str:
    return "" if typed.strip() == '""' else _unmark(typed)


def mark_spaces(text: str) -> str:
    """Outer spaces and line breaks made visible."""
    marked = re.sub(r"\A +| +\Z", lambda spaces: SPACE_MARK * len(spaces[0]), text)
    return marked.replace("\n", LINE_MARK)


def read_stops(typed: str) -> tuple[str, ...]:
    """`. | !` is two sequences, `aucun` none, `espace` or `_` a space; quotes mean literally."""
    if typed.strip().lower() in _NO_STOP:
        return ()
    if re.fullmatch(r"([^\w\s|␣⏎] +)+[^\w\s|␣⏎]", typed.strip()):  # `. ! ?` is a list
        return tuple(typed.split())
    if typed.strip() == "|" or (typed and not typed.strip()):
        return (typed.strip() or typed,)
    return tuple(
        quoted.replace(LINE_MARK, "\n")
        if quoted
        else " "
        if bare.strip().lower() in _SPACE_WORDS
        else _unmark(bare.strip()).replace("\\n", "\n")
        for quoted, bare in _STOP_ITEMS.findall(typed)
        if quoted or bare.strip()
    )


def write_stops(stops: tuple[str, ...], language: Language) -> str:
    items = [
        mark_spaces(stop)
        if read_stops(f"{mark_spaces(stop)} | x")
        == (*read_stops(mark_spaces(stop)), "x")
        == (stop, "x")
        else '"' + stop.replace("\n", LINE_MARK) + '"'
        for stop in stops
    ]
    return " | ".join(items) or ("aucun" if language == "fr" else "none")


def _unmark(typed: str) -> str:
    spaced = _OUTER_MARKS.sub(lambda marks: " " * len(marks[1] or marks[2]), typed)
    return spaced.replace(SPACE_MARK, " ").replace(LINE_MARK, "\n")


def next_temperature(temperature: float, direction: int) -> float:
    """The next rung up (1) or down (-1); the same temperature at either end."""
    beyond = [rung for rung in TEMPERATURE_LADDER if (rung - temperature) * direction > 0]
    return min(beyond, key=lambda rung: abs(rung - temperature), default=temperature)
