"""The count model and the real LLM, on one prompt and one set of settings."""

from bot.cards.explore.menu import back_button
from bot.cards.settings import SHAPING, settings_line
from bot.text import Speaker
from bot.text import llm as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Button, Card, Divider, Row
from bot.ui.texts import output
from engine import Generation
from engine.model import spell

_EACH_TEXT = 300
_TOKENS_SHOWN = 5


def versus_card(
    say: Speaker, run_id: int, counted: Generation, real: Generation, other: str
) -> Card:
    """`other` is the model that the run being explored does not use."""
    sides = [
        md.lines(
            f"**{say(title)}**", output(say, run, _EACH_TEXT), md.small(_first_tokens(say, run))
        )
        for title, run in ((text.COUNT_MODEL, counted), (text.REAL_MODEL, real))
    ]
    return Card(
        [
            md.lines(f"### {say(text.VERSUS_TITLE)}", say(text.VERSUS_LESSON)),
            *sides,
            Divider(),
            md.small(settings_line(say, counted.settings, (*SHAPING, "seed"))),
            Row(
                Button(say(text.OPEN, model=other), Action.SWITCH_MODEL.id(run_id)),
                back_button(say, run_id),
            ),
        ]
    )


def _first_tokens(say: Speaker, run: Generation) -> str:
    tokens = " ".join(md.token(spell(run.model, token)) for token in run.tokens[:_TOKENS_SHOWN])
    return say(text.FIRST_TOKENS, size=len(run.model.pieces), tokens=tokens)
