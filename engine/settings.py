"""Every setting, with its default and its range."""

import secrets
from dataclasses import dataclass
from numbers import Integral, Real
from typing import Literal, NamedTuple, Self

from corpus.counts import MAX_CONTEXT

DEFAULT_PROMPT = "Phileas Fogg "
MAX_PROMPT_LENGTH = 2000
MAX_STOPS = 4
MAX_STOP_LENGTH = 100
LARGEST_INTEGER = 2**53 - 1  # the largest that JSON and Discord carry exactly
_SHORT_SEEDS = 10_000


class Range(NamedTuple):
    low: int
    high: int
    whole: bool = False


RANGES = {
    "temperature": Range(0, 2),
    "top_k": Range(0, LARGEST_INTEGER, whole=True),
    "top_p": Range(0, 1),
    "min_p": Range(0, 1),
    "frequency_penalty": Range(-2, 2),
    "presence_penalty": Range(-2, 2),
    "seed": Range(0, LARGEST_INTEGER, whole=True),
    "max_tokens": Range(1, 1000, whole=True),
    "context": Range(0, MAX_CONTEXT, whole=True),
    "beams": Range(2, 8, whole=True),
}
_OPTIONAL = ("seed", "beams")

Problem = Literal["range", "too_long", "too_many", "empty"]


class SettingError(ValueError):
    """A refused value. The fields let each interface word the message in its own language."""

    def __init__(self, name: str, problem: Problem, given: object, allowed: Range) -> None:
        self.name, self.problem, self.given, self.allowed = name, problem, given, allowed
        kind = "a whole number" if allowed.whole else "a number"
        messages = {
            "range": f"{name} must be {kind} from {allowed.low} to {allowed.high}, not {given!r}.",
            "too_long": f"{name} has {given} characters. Shorten it to {allowed.high} or fewer.",
            "too_many": f"{name} has {given} sequences. Keep {allowed.high} or fewer.",
            "empty": f"{name} has an empty sequence. Give it one character or more.",
        }
        super().__init__(messages[problem])


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How to decode. A value out of range raises `SettingError`; none is clamped."""

    temperature: float = 0.8
    top_k: int = 0
    top_p: float = 0.9
    min_p: float = 0.0
    frequency_penalty: float = 0.0
    presence_penalty: float = 0.0
    seed: int | None = None
    max_tokens: int = 80
    stop: tuple[str, ...] = (".",)
    context: int = 3
    beams: int | None = None

    def __post_init__(self) -> None:
        for name in RANGES:
            value = getattr(self, name)
            if value is not None or name not in _OPTIONAL:
                object.__setattr__(self, name, checked(name, value))
        object.__setattr__(self, "stop", _checked_stops(self.stop))

    def seeded(self) -> Self:
        """These settings, with a short random seed if they have none."""
        return self if self.seed is not None else self.reseeded()

    def reseeded(self) -> Self:
        while (seed := secrets.randbelow(_SHORT_SEEDS)) == self.seed:
            pass
        return self.with_seed(seed)

    def with_seed(self, seed: int) -> Self:
        """As `dataclasses.replace`, without checking the other settings again."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), seed=checked("seed", seed))
        return copy

    @property
    def penalised(self) -> bool:
        return bool(self.frequency_penalty or self.presence_penalty)


def checked(name: str, value: object) -> float:
    """`value` as a plain int or float, if it is in the setting's range."""
    allowed = RANGES[name]
    kinds = (int, Integral) if allowed.whole else (float, int, Real)
    if isinstance(value, kinds) and not isinstance(value, bool):
        number: float = value  # type: ignore[assignment]
        if allowed.low <= number <= allowed.high:
            return int(number) if allowed.whole else float(number) + 0.0  # -0.0 becomes 0.0
    raise SettingError(name, "range", value, allowed)


def check_prompt(prompt: str) -> None:
    if len(prompt) > MAX_PROMPT_LENGTH:
        raise SettingError("prompt", "too_long", len(prompt), Range(0, MAX_PROMPT_LENGTH))


def _checked_stops(given: str | tuple[str, ...] | None) -> tuple[str, ...]:
    stops = (given,) if isinstance(given, str) else tuple(dict.fromkeys(given or ()))
    if len(stops) > MAX_STOPS:
        raise SettingError("stop", "too_many", len(stops), Range(0, MAX_STOPS))
    for stop in stops:
        if not 1 <= len(stop) <= MAX_STOP_LENGTH:
            problem: Problem = "too_long" if stop else "empty"
            raise SettingError("stop", problem, len(stop), Range(1, MAX_STOP_LENGTH))
    return stops


DEFAULTS = Settings()

# The lesson's table, where the view of one distribution starts.
TABLE_PROMPT = "Passepar"
TABLE_SETTINGS = Settings(temperature=1, top_p=1, context=1)
TABLE_TEMPERATURES = (0.5, 1.0, 1.5)
