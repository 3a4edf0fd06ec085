"""An answer to a learner's question, as an author writes it. docs/answers.md gives the format."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from difflib import get_close_matches
from functools import cache
from string import Formatter
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, model_validator

from engine import Settings, load_model
from engine.loading import DEFAULT_MODEL
from engine.settings import DEFAULT_PROMPT, RANGES, TABLE_PROMPT, TABLE_SETTINGS
from quizzes.faq.figures import FIGURES, Case, View
from quizzes.questions import Name, Strict, Wording, discord_length
from quizzes.shipped import read_shipped
from quizzes.wording import LANGUAGES, Text

MAX_TITLE = 80  # a title has to fit a menu option
MAX_TEXT = 1500
MAX_CAPTION = 400
MAX_LABEL = 100
MAX_RELATED = 5
MAX_PHRASINGS = 100
MAX_PHRASING = 300
OTHER = "other."  # in a caption, `{other.kept}` is a figure of the second panel

Marks = Literal["loop", "invented", "steps", "logits", "filters"]
Phrasing = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_PHRASING)
]

_MARKS: dict[View, tuple[Marks, ...]] = {
    "generate": ("loop", "invented", "steps"),
    "temperature": ("logits", "filters"),
}
# Each view defaults to its command's inputs, with a fixed seed so that everyone reads one text.
_STARTS: dict[View, tuple[str, Settings]] = {
    "generate": (DEFAULT_PROMPT, Settings(seed=42)),
    "temperature": (TABLE_PROMPT, TABLE_SETTINGS),
}
_FORMATS = re.compile(r"|%|[^/]+/[^/]+")
_BRACES = "To show a brace, write it twice: {{ or }}"


def _fits(limit: int, one_line: bool = False) -> AfterValidator:
    def check(text: Text) -> Text:
        if (length := discord_length(text)) > limit:
            raise ValueError(f"it has {length} characters: keep it to {limit}")
        if one_line and "\n" in text.fr + text.en:
            raise ValueError("keep it to one line")
        return text

    return AfterValidator(check)


Title = Annotated[Wording, _fits(MAX_TITLE, one_line=True)]


def _valid_settings(given: dict[str, Any]) -> dict[str, Any]:
    known = [it.name for it in fields(Settings)]
    if unknown := given.keys() - known:
        raise ValueError(f"unknown setting {min(unknown)!r}. Choose from: {', '.join(known)}")
    stop = given.get("stop", [])
    if not isinstance(stop, str | list | tuple) or not all(isinstance(it, str) for it in stop):
        raise ValueError('stop is a list of texts, such as [".", "!"], or [] for none')
    Settings(**given)
    return given


def _numeric_setting(name: str) -> str:
    if name not in RANGES:
        raise ValueError(f"a question cannot give {name!r}. Choose from: {', '.join(RANGES)}")
    return name


class Variant(Strict):
    """What one panel runs. Anything left out comes from the demo, or else the view's defaults."""

    label: Annotated[Wording, _fits(MAX_LABEL, one_line=True)] | None = None
    model: Literal["verne", "recorded"] | None = None
    prompt: str | None = None
    settings: Annotated[dict[str, Any], AfterValidator(_valid_settings)] = Field(
        default_factory=dict
    )


class Demo(Variant):
    view: View
    marks: Marks | None = None
    panels: tuple[Variant, ...] = Field(default_factory=lambda: (Variant(),))
    caption: Annotated[Wording, _fits(MAX_CAPTION)] | None = None
    # The settings that the learner's question may change.
    follows: tuple[Annotated[str, AfterValidator(_numeric_setting)], ...] = ()

    def case(self, panel: Variant, changes: Mapping[str, Any] | None = None) -> Case:
        prompt, settings = _STARTS[self.view]
        prompt = next(it for it in (panel.prompt, self.prompt, prompt) if it is not None)
        model = panel.model or self.model or DEFAULT_MODEL
        settings = replace(settings, **self.settings | panel.settings | dict(changes or {}))
        return Case(self.view, model, prompt, settings)

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        if problems := dict.fromkeys(self._problems()):
            raise ValueError("\n".join(problems))
        return self

    def _problems(self) -> Iterator[str]:
        if self.marks and self.marks not in _MARKS[self.view]:
            yield f'with view = "{self.view}", marks is one of: {", ".join(_MARKS[self.view])}'
        if len(self.panels) not in (1, 2):
            yield f"{len(self.panels)} panels: give one or two"
        names = list(FIGURES[self.view])
        for panel in self.panels:
            case = self.case(panel)
            model = load_model(case.model)
            if self.view == "generate" and not model.capabilities.writes_text:
                yield f'the {case.model} model writes no text: use view = "temperature"'
            elif case.settings.beams and self.view != "generate":
                yield 'beams need view = "generate"'
            elif model.capabilities.only_prompts:
                model.begin(case.prompt, 0)  # raises an error that lists the known prompts
            yield from _template_problems("label", panel.label or self.label, names)
        if len(self.panels) > 1:
            names += [OTHER + name for name in names]
        yield from _template_problems("caption", self.caption, names)


class Answer(Strict):
    id: Name
    title: Title
    text: Annotated[Wording, _fits(MAX_TEXT)]  # never a template: its braces are text
    section: int | None = None
    skill: Name | None = None
    practice: tuple[Name, ...] = ()  # the ids of the questions and families that test it best
    related: Annotated[tuple[Name, ...], Field(max_length=MAX_RELATED)] = ()
    phrasings: Annotated[tuple[Phrasing, ...], Field(max_length=MAX_PHRASINGS)] = ()
    demo: Demo | None = None

    @property
    def examples(self) -> list[str]:
        """The texts that the search matches a question against."""
        both = [self.title.fr, self.title.en, self.text.fr, self.text.en]
        return list(dict.fromkeys([*self.phrasings, *both]))


class _File(Strict):
    answers: tuple[Answer, ...]


@cache
def shipped_answers() -> tuple[Answer, ...]:
    """The shipped topics of lesson 09, in the lesson's order."""
    return read_shipped("09/answers.toml", _File).answers


def placeholders(template: Text) -> list[tuple[str, str]]:
    """Each figure that the template names, with its format."""
    return [
        (name, spec or "")
        for language in LANGUAGES
        for _, name, spec, _ in Formatter().parse(template[language])
        if name is not None
    ]


def _template_problems(key: str, template: Text | None, names: list[str]) -> Iterator[str]:
    try:
        found = placeholders(template) if template else []
    except ValueError:
        yield f"{key}: a brace is left open or closes nothing. {_BRACES}"
        return
    for name, spec in found:
        if name.startswith(OTHER) and name.removeprefix(OTHER) in names and name not in names:
            yield f"{key}: {{{name}}} goes in the caption of a demo that has two panels"
        elif name not in names:
            close = get_close_matches(name, names, n=1)
            fix = f"Did you mean {{{close[0]}}}?" if close else _BRACES
            yield f"{key}: this view has no figure {{{name}}}. {fix}"
        elif not _FORMATS.fullmatch(spec):
            yield f"{key}: write {{{name}}}, {{{name}:%}} or {{{name}:token/tokens}}"
