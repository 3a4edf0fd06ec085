"""Every setting, declared once: its default, its range, its off value and what it acts on."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from numbers import Integral, Real
from typing import Any, Literal, NamedTuple, Self

from corpus.counts import MAX_CONTEXT

DEFAULT_PROMPT = "Phileas Fogg "
MAX_PROMPT_LENGTH = 2000
MAX_STOPS = 4
MAX_STOP_LENGTH = 100
LARGEST_INTEGER = 2**53 - 1  # the largest integer that JSON and Discord carry exactly
_SHORT_SEEDS = 10_000


class Range(NamedTuple):
    low: int
    high: int
    whole: bool = False


Target = Literal["context", "logits", "temperature", "filter", "draw", "ending", "search"]
NEVER_OFF = object()


@dataclass(frozen=True)
class Setting:
    """The description of one field of `Settings`, which forms, flags and cards read."""

    name: str
    default: Any
    acts_on: Target
    range: Range | None  # None if the setting is not a number
    off: Any = NEVER_OFF  # the value at which the setting does nothing
    share: bool = False  # whether it may be typed as a percentage

    def is_off(self, value: object) -> bool:
        return bool(value == self.off)


def _setting(
    default: object,
    acts_on: Target,
    allowed: Range | None = None,
    *,
    off: object = NEVER_OFF,
    share: bool = False,
) -> Any:
    declared = {"acts_on": acts_on, "range": allowed, "off": off, "share": share}
    return field(default=default, metadata=declared)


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

    temperature: float = _setting(0.8, "temperature", Range(0, 2))
    top_k: int = _setting(0, "filter", Range(0, LARGEST_INTEGER, whole=True), off=0)
    top_p: float = _setting(0.9, "filter", Range(0, 1), off=1, share=True)
    min_p: float = _setting(0.0, "filter", Range(0, 1), off=0, share=True)
    frequency_penalty: float = _setting(0.0, "logits", Range(-2, 2), off=0)
    presence_penalty: float = _setting(0.0, "logits", Range(-2, 2), off=0)
    seed: int | None = _setting(None, "draw", Range(0, LARGEST_INTEGER, whole=True))
    max_tokens: int = _setting(80, "ending", Range(1, 1000, whole=True))
    stop: tuple[str, ...] = _setting((".",), "ending")
    context: int = _setting(3, "context", Range(0, MAX_CONTEXT, whole=True))
    beams: int | None = _setting(None, "search", Range(2, 8, whole=True), off=None)

    def __post_init__(self) -> None:
        for name in RANGES:
            value = getattr(self, name)
            if value is not None or SETTINGS[name].default is not None:
                object.__setattr__(self, name, checked(name, value))
        object.__setattr__(self, "stop", _checked_stops(self.stop))

    @classmethod
    def from_stored(cls, stored: Mapping[str, Any]) -> Self:
        """Settings from their JSON. They are not checked, as a range may have narrowed since."""
        settings, values = object.__new__(cls), vars(DEFAULTS) | dict(stored)
        vars(settings).update(values, stop=tuple(values["stop"]))
        return settings

    def seeded(self) -> Self:
        """These settings, with a short random seed if they have none."""
        return self if self.seed is not None else self.reseeded()

    def reseeded(self) -> Self:
        while (seed := secrets.randbelow(_SHORT_SEEDS)) == self.seed:
            pass
        return self.with_seed(seed)

    def with_seed(self, seed: int) -> Self:
        """A copy with this seed. It checks no other setting again, to keep batches quick."""
        copy = object.__new__(type(self))
        vars(copy).update(vars(self), seed=checked("seed", seed))
        return copy

    @property
    def penalised(self) -> bool:
        """Whether any penalty differs from its off value."""
        return not _PENALTIES_OFF.items() <= vars(self).items()


SETTINGS = {it.name: Setting(it.name, it.default, **it.metadata) for it in fields(Settings)}
RANGES = {name: it.range for name, it in SETTINGS.items() if it.range is not None}


def acting_on(*targets: Target) -> tuple[str, ...]:
    """The names of the settings that act on any of `targets`, in the order of their fields."""
    return tuple(name for name, setting in SETTINGS.items() if setting.acts_on in targets)


_PENALTIES_OFF = {name: SETTINGS[name].off for name in acting_on("logits")}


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

# The prompt and settings of the lesson's temperature table, which /temperature starts from.
TABLE_PROMPT = "Passepar"
TABLE_SETTINGS = Settings(temperature=1, top_p=1, context=1)
TABLE_TEMPERATURES = (0.5, 1.0, 1.5)
