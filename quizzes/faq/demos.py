"""Running an answer's demo on the engine. The result is plain data, for a card."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from engine import Generation, Outlook, SettingError, generate, load_model, look_ahead
from quizzes.faq.answers import OTHER, Answer, Demo, Marks, Variant, placeholders
from quizzes.faq.figures import FIGURES, FILTERS_OFF, Case, CaseResult, View
from quizzes.faq.settings_in_question import in_range
from quizzes.wording import Text

_CREDIT = Text("Logits enregistrés de {name}", "Recorded logits of {name}")
_LABELS: dict[View, Text] = {
    "generate": Text.same("{settings}"),
    "temperature": Text.same("{after} · {settings}"),
}
_COLUMN = Text.same("{settings}")
_ABOVE_COLUMNS = Text.same("{after}")


class NoSuchFigure(ValueError):
    """A caption or a label names a figure that its case does not have."""


@dataclass(frozen=True)
class Panel:
    label: Text
    case: Case
    result: Generation | Outlook
    marks: Marks | None = None
    # With marks = "filters", `result` has only top-p applied, and this has only top-k.
    top_k_alone: Outlook | None = None


@dataclass(frozen=True)
class Shown:
    """An answer as a learner sees it. Every text is final Markdown, not a template."""

    text: Text
    panels: Sequence[Panel] = ()
    caption: Text | None = None
    note: Text | None = None  # where recorded figures come from
    case: Case | None = None  # what opens in the lab
    used: Mapping[str, float] = field(default_factory=dict)  # those from the question
    heading: Text | None = None  # if given, the panels are two columns of one chart

    def unused(self, asked: Mapping[str, float]) -> dict[str, float]:
        """The settings from the question that no panel shows."""
        shown = [it for panel in self.panels for it in vars(panel.case.settings).items()]
        return {
            name: value
            for name, value in asked.items()
            if self.panels and name not in self.used and (name, value) not in shown
        }


def demonstrate(answer: Answer, asked: Mapping[str, float] | None = None) -> Shown:
    """Run the answer's demo, with the settings `asked` in the learner's question.

    Only settings in the demo's `follows` apply. A value is ignored if it is out of range, would
    leave the caption without a figure, or would make the two panels the same.
    """
    demo = answer.demo
    if demo is None:
        return Shown(answer.text)
    shown = _show(answer.text, demo, {})
    for name, value in (asked or {}).items():
        if name in demo.follows and (allowed := in_range(name, value)) is not None:
            with suppress(SettingError, NoSuchFigure):
                changed = _show(answer.text, demo, {**shown.used, name: allowed})
                if _distinct_cases(changed) >= _distinct_cases(shown):
                    shown = changed
    return shown


def cases_of(demo: Demo, asked: Mapping[str, float]) -> list[Case]:
    """The cases that the demo's panels would run, without running them."""
    followed = {name: in_range(name, asked[name]) for name in asked.keys() & demo.follows}
    used = {name: value for name, value in followed.items() if value is not None}
    return [demo.case(panel, _changes(demo, panel, used)) for panel in demo.panels]


def _distinct_cases(shown: Shown) -> int:
    return len({panel.case for panel in shown.panels})


def _show(text: Text, demo: Demo, used: Mapping[str, float]) -> Shown:
    changes = [_changes(demo, panel, used) for panel in demo.panels]
    results = [_run(demo.case(*it), demo.marks) for it in zip(demo.panels, changes, strict=True)]
    in_columns = _fits_one_chart(demo, [it.case for it in results])
    default_label = _COLUMN if in_columns else _LABELS[demo.view]
    panels = [
        Panel(
            _filled(panel.label or demo.label or default_label, [it]),
            _as_shown(it.case, demo.marks),
            it.run or it.outlook,
            demo.marks,
            it.top_k_alone,
        )
        for panel, it in zip(demo.panels, results, strict=True)
    ]
    in_lab = next((it for it, changed in zip(panels, changes, strict=True) if changed), panels[0])
    credits = filter(None, (it.outlook.model.capabilities.credit for it in results))
    return Shown(
        text,
        panels,
        demo.caption and _filled(demo.caption, results),
        next((_CREDIT.fill(name=credit) for credit in credits), None),
        in_lab.case,
        used,
        _filled(_ABOVE_COLUMNS, results) if in_columns else None,
    )


def _fits_one_chart(demo: Demo, cases: Sequence[Case]) -> bool:
    """Whether two panels differ only by settings, which can then head their columns."""
    is_plain = not (demo.marks or demo.label or any(panel.label for panel in demo.panels))
    inputs = {(it.model, it.prompt, it.settings.context) for it in cases}
    return demo.view == "temperature" and is_plain and len(cases) == 2 and len(inputs) == 1


def _changes(demo: Demo, panel: Variant, used: Mapping[str, float]) -> dict[str, float]:
    mine = {name: value for name, value in used.items() if _takes(demo, panel, name, value)}
    # If the question is about top-p, a demo of top-k shows top-p instead, not both at once.
    if mine.keys() & FILTERS_OFF.keys() - demo.settings.keys() - panel.settings.keys():
        return FILTERS_OFF | mine
    return mine


def _takes(demo: Demo, panel: Variant, name: str, value: float) -> bool:
    """Whether this panel takes the value. If panels set their own, only the nearest one does."""
    setters = [it for it in demo.panels if name in it.settings]
    return not setters or panel is min(setters, key=lambda it: abs(it.settings[name] - value))


def _run(case: Case, marks: Marks | None) -> CaseResult:
    model = load_model(case.model)
    top_k_alone = None
    if marks == "filters":
        top_k_alone = look_ahead(model, case.prompt, replace(case.settings, top_p=1))
    run = generate(model, case.prompt, case.settings) if case.view == "generate" else None
    outlook = look_ahead(model, case.prompt, _as_shown(case, marks).settings)
    return CaseResult(case, outlook, run, top_k_alone)


def _as_shown(case: Case, marks: Marks | None) -> Case:
    """The case as the panel shows it. When filters are compared, that is top-p alone."""
    return replace(case, settings=replace(case.settings, top_k=0)) if marks == "filters" else case


def _filled(template: Text, results: Sequence[CaseResult]) -> Text:
    values = {}
    for name in dict(placeholders(template)):
        result = results[1] if name.startswith(OTHER) else results[0]
        values[name] = FIGURES[result.case.view][name.removeprefix(OTHER)](result)
        if values[name] is None:
            raise NoSuchFigure(f"{{{name}}} has no value with this model, prompt and settings")
    return template.fill(**values)
