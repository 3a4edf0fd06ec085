"""The view that compares two texts with the same seed and one setting changed."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from bot.chat.clicks import on, within
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.features import playground
from bot.features.explore import wording as text
from bot.features.explore.actions import Action
from bot.runs.wording import WORDING, short_name
from bot.ui import markdown as md
from bot.ui.actions import Link
from bot.ui.cards import Button, Card, Divider, Menu, Option, Row
from bot.ui.settings import SHAPING, setting
from bot.ui.speaker import Speaker
from bot.ui.texts import boxed, marked, quoted
from engine import Generation, Model, Settings, Step, generate
from engine.analysis import Span, first_difference
from engine.settings import SETTINGS
from quizzes.wording import Text, number

_EACH_TEXT = 160

PARTED = Text("Ils se séparent au token {number}", "They part at token {number}")
IDENTICAL = Text("Les deux textes sont identiques", "The two texts are identical")
IDENTICAL_WHY = Text(
    "Ce changement n’a déplacé aucun tirage sur un autre token. Essayez-en un autre.",
    "This change moved no draw onto another token. Try another one.",
)
SAME_DRAW = Text(
    "Le tirage est le même ({draw}), mais il tombe sur {a} pour A et sur {b} pour B.",
    "The draw is the same ({draw}), but it lands on {a} for A and on {b} for B.",
)
CHOICES = Text("A écrit {a}, et B écrit {b}.", "A writes {a}, and B writes {b}.")
CAUSE_GREEDY = Text(
    "À T = 0, {side} ignore le tirage et prend le favori.",
    "At T = 0, {side} ignores the draw and takes the favourite.",
)
CAUSE_CUT = Text("Pour {side}, {filter} a coupé {token}.", "For {side}, {filter} has cut {token}.")
# Why the texts part, by what the setting acts on. Filters use CAUSE_CUT or CAUSE_RENORMALISED.
CAUSES = {
    "temperature": Text(
        "La température a changé la taille des parts.", "Temperature has resized the slices."
    ),
    "context": Text(
        "Un autre contexte donne d’autres comptes, donc une autre roue.",
        "Another context gives other counts, and so another wheel.",
    ),
    "logits": Text(
        "La pénalité a rogné la part des tokens déjà écrits.",
        "The penalty has shrunk the slices of tokens already written.",
    ),
}
CAUSE_RENORMALISED = Text(
    "{side} garde {fewer:token/tokens} au lieu de {more} : ses parts sont donc plus larges.",
    "{side} keeps {fewer:token/tokens} rather than {more}, so its slices are wider.",
)
OTHER_CHANGE = Text("Changer autre chose…", "Change something else…")
OPEN_B = Text("Ouvrir B", "Open B")

ENTRY = playground.MenuEntry(
    "⚖️",
    Text("Même seed, un changement", "Same seed, one change"),
    Text("Où les textes se séparent", "Where the texts part"),
    lambda run_id: Action.COMPARE.id(run_id, 0),
)


@on(Action.COMPARE)
async def compare(turn: Turn, run_id: int, change: int) -> Reply:
    stored, model = await playground.load_text(turn, run_id)
    changes = one_change_away(stored.settings, model)
    _, other = changes[within(change, len(changes))]

    def build() -> Card:
        # Tokens picked by hand would be a second difference.
        own = stored.without_picks().generate(model)
        pair = own, generate(model, stored.prompt, other)
        return comparison_card(
            turn.say, run_id, pair, changes, change, text.picks_note(turn, stored)
        )

    return await turn.compute(build, model, heavy=stored.is_heavy(2))


@on(Action.OPEN_CHANGED)
async def open_changed(turn: Turn, run_id: int, change: int) -> Reply:
    stored, model = await playground.load_text(turn, run_id)
    changes = one_change_away(stored.settings, model)
    name, other = changes[within(change, len(changes))]
    return await playground.show(
        turn, "generate", stored.changed(**{name: getattr(other, name)}), model
    )


def one_change_away(settings: Settings, model: Model) -> list[tuple[str, Settings]]:
    """The changes on offer. Posted buttons hold an index into this list, so only append to it."""
    contexts = (
        [settings.context - 1, settings.context + 1] if model.capabilities.max_context else []
    )
    choices: dict[str, list[Any]] = {
        "temperature": [1, 0.5, 1.5, 0, 2],
        "top_p": [1, 0.9, 0.5],
        "top_k": [0, 3],
        "min_p": [0, 0.2],
        "frequency_penalty": [0, 0.5],
        "context": [it for it in contexts if 0 <= it <= (model.capabilities.max_context or 0)],
    }
    # Any other stage of the sampler can be switched off, or set to its last suggested value.
    for name in SHAPING:
        choices.setdefault(name, [SETTINGS[name].off, *list(WORDING[name].suggestions)[-1:]])
    return [
        (name, replace(settings, **{name: value}))
        for name, values in choices.items()
        for value in values
        if value != getattr(settings, name)
    ]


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
    title = say(IDENTICAL) if position is None else say(PARTED, number=position + 1)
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
            say(IDENTICAL_WHY)
            if position is None
            else _cause(say, name, *(run.step(position) for run in runs)),
            Menu(say(OTHER_CHANGE), Link.MENU.id("changes"), options),
            Row(
                Button(say(OPEN_B), Action.OPEN_CHANGED.id(run_id, chosen)),
                playground.back_button(say, run_id),
            ),
            Row(playground.show_button(say, Action.COMPARE.id(run_id, chosen))),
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
    (fewer, strict), (more, _) = sorted([(a.distribution.kept, "A"), (b.distribution.kept, "B")])
    acts_on = SETTINGS[name].acts_on
    cause = say(CAUSES.get(acts_on, CAUSE_RENORMALISED), side=strict, fewer=fewer, more=more)
    for side, own, other in (("A", a, b), ("B", b, a)):
        if own.distribution.temperature == 0:
            cause = say(CAUSE_GREEDY, side=side) if name == "temperature" else cause
            return f"{say(CHOICES, **tokens)} {cause}"
        filtering = acts_on == "filter"
        if filtering and (cut := own.distribution.cut_by(own.distribution.rank_of(other.token_id))):
            named = short_name(cut)
            cause = say(CAUSE_CUT, side=side, filter=named, token=md.token(other.token))
    return f"{say(SAME_DRAW, draw=number(a.draw, say.language, 2), **tokens)} {cause}"
