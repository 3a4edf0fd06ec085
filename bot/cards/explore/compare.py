"""The same seed under other settings."""

from collections.abc import Sequence

from bot.cards.explore.menu import back_button
from bot.cards.settings import setting
from bot.runs import wording as settings_text
from bot.text import Speaker
from bot.text import explore as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Button, Card, Divider, Menu, Option, Row
from bot.ui.texts import boxed, marked, quoted
from engine import Generation, Settings, Step
from engine.analysis import Span, first_difference
from quizzes.wording import number

_EACH_TEXT = 160
_IN_A_SWEEP = 100


def comparison_card(
    say: Speaker,
    run_id: int,
    runs: tuple[Generation, Generation],
    changes: Sequence[tuple[str, Settings]],
    chosen: int,
    note: str | None,
) -> Card:
    name = changes[chosen][0]
    position = first_difference(*runs)
    title = say(text.IDENTICAL) if position is None else say(text.PARTED, number=position + 1)
    options = [
        Option(
            f"{setting(say, runs[0].settings, changed)} → "
            f"{number(getattr(settings, changed), say.language)}",
            Action.COMPARE.id(run_id, index),
        )
        for index, (changed, settings) in enumerate(changes)
    ]
    return Card(
        [
            md.lines(f"### {title}", md.small(note)),
            *(
                md.lines(
                    f"**{side} · {setting(say, run.settings, name)}**", _parting(say, run, position)
                )
                for side, run in zip("AB", runs, strict=True)
            ),
            Divider(),
            say(text.IDENTICAL_WHY)
            if position is None
            else _cause(say, name, *(run.step(position) for run in runs)),
            Menu(say(text.OTHER_CHANGE), Action.MENU.id("changes"), options),
            Row(
                Button(say(text.OPEN_B), Action.OPEN_CHANGED.id(run_id, chosen)),
                back_button(say, run_id),
            ),
        ]
    )


def sweep_card(
    say: Speaker, run_id: int, name: str, runs: Sequence[Generation], note: str | None
) -> Card:
    title, lesson = (
        (text.TEMPERATURES_TITLE, text.TEMPERATURES_LESSON)
        if name == "temperature"
        else (text.CONTEXTS_TITLE, text.CONTEXTS_LESSON)
    )
    texts = [
        md.lines(
            f"**{setting(say, run.settings, name)}**",
            quoted(say, run.prompt, md.head(run.text, _IN_A_SWEEP), _IN_A_SWEEP),
        )
        for run in runs
    ]
    return Card(
        [
            md.lines(f"### {say(title)}", say(lesson), md.small(note)),
            *texts,
            Row(back_button(say, run_id)),
        ]
    )


def _parting(say: Speaker, run: Generation, position: int | None) -> str:
    if position is None:
        return quoted(say, run.prompt, run.text, _EACH_TEXT)
    # The token that differs may be a stop sequence, which the text leaves out.
    whole = run.with_ending()
    span = Span(len(run.text_before(position)), len(run.text_before(position + 1)))
    return marked(whole, [span], _EACH_TEXT, boxed)


def _cause(say: Speaker, name: str, a: Step, b: Step) -> str:
    tokens = {"a": md.token(a.token), "b": md.token(b.token)}
    cause = say(text.CAUSES.get(name, text.CAUSE_RENORMALISED))
    for side, own, other in (("A", a, b), ("B", b, a)):
        if own.distribution.temperature == 0:
            cause = say(text.CAUSE_GREEDY, side=side) if name == "temperature" else cause
            return f"{say(text.CHOICES, **tokens)} {cause}"
        filtering = name not in text.CAUSES
        if filtering and (cut := own.distribution.cut_by(own.distribution.rank_of(other.token_id))):
            named = settings_text.IN_A_LINE[cut]
            cause = say(text.CAUSE_CUT, side=side, filter=named, token=md.token(other.token))
    return f"{say(text.SAME_DRAW, draw=number(a.draw, say.language, 2), **tokens)} {cause}"
