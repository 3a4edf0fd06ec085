"""What real APIs call each setting: the table that the replies and the code snippets both read.

docs/apis.md gives its format, and tests/apis checks it against the packages themselves.
"""

import re
from functools import cache

from pydantic import Field

from quizzes.questions import Strict, Wording
from quizzes.shipped import read_shipped


class Parameter(Strict):
    """One setting in one API. It has no name if the API lacks it."""

    name: str | None = None
    refused: bool = False  # the package accepts it, but the provider's models do not
    inside: str | None = None  # the dictionary that holds it, if it is not an argument
    range: tuple[float, float] | None = None
    default: float | Wording | None = None
    note: Wording  # what else to know, or what to do instead
    arguments: tuple[str, ...] = ()  # the example's arguments, if `name=value` is not enough
    code: str | None = None  # a whole example, if the setting is not an argument
    rejects: tuple[str, ...] | None = None  # names that people try, and that the package refuses
    errors: tuple[str, ...] = ()  # fragments of the package's error messages
    reported_errors: tuple[str, ...] = ()  # the same, from a server or an old version
    phrasings: str = ""
    section: int | None = None
    source: str | None = None  # the source of facts that cannot be checked in the package

    @property
    def usable(self) -> bool:
        return self.name is not None and not self.refused


class Ending(Strict):
    """How an API reports why it stopped."""

    field: str | None = None
    values: dict[str, Wording] = Field(default_factory=dict)
    code: str
    note: Wording | None = None
    phrasings: str = ""
    section: int | None = None


class Provider(Strict):
    name: str
    at: Wording  # « chez OpenAI »
    package: str
    version: str
    words: tuple[str, ...]  # what people call it, for phrasings
    pattern: str  # a verbose regular expression for messages that name or imply this provider
    unless: str | None = None  # a pattern showing that the name means something else
    call: str
    rejection: str  # its error for an unknown argument `{name}`
    model_has_defaults: bool = False  # whether a model can replace the table's defaults
    source: str | None = None
    ending: Ending
    settings: dict[str, Parameter]

    def parameter(self, setting: str) -> Parameter | None:
        """The setting's row, or None if this API lacks the setting or the table has no row."""
        found = self.settings.get(setting)
        return found if found and found.usable else None

    def rejected_names(self, setting: str) -> tuple[str, ...]:
        row = self.settings[setting]
        if row.rejects is not None:
            return row.rejects
        return (setting,) if row.name is None else ()


@cache
def providers() -> dict[str, Provider]:
    return read_shipped("09/apis/providers.toml", dict[str, Provider])


def providers_in(text: str) -> set[str]:
    """The ids of the providers that a message names, or implies by a name that only one uses."""
    return {
        name
        for name, provider in providers().items()
        if _holds(text, provider.pattern)
        and not (provider.unless and _holds(text, provider.unless))
    }


def error_key(text: str) -> str:
    """An error's text without what pasting may change: case, quotes and line breaks."""
    return " ".join(re.sub(r"[`'\"‘’“”\\]", "", text).lower().split())


def _holds(text: str, pattern: str) -> bool:
    return bool(re.search(rf"(?ix)(?<![^\W_])(?:{pattern})(?![^\W_])", text))
