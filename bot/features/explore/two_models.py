"""The view that compares the count model and the real LLM, on the same prompt and settings."""

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.features import playground
from bot.features.explore.actions import Action
from bot.features.explore.wording import picks_note
from bot.runs.recipes import Recipe
from bot.ui import markdown as md
from bot.ui.cards import Button, Card, Divider, Row
from bot.ui.settings import SHAPING, settings_line
from bot.ui.speaker import Speaker
from bot.ui.texts import output
from engine import Generation, Model
from engine.loading import DEFAULT_MODEL, LLM
from engine.model import spell
from quizzes.wording import Text

_EACH_TEXT = 300
_TOKENS_SHOWN = 5

VERSUS_TITLE = Text("Deux modèles, un seul décodeur", "Two models, one decoder")
VERSUS_LESSON = Text(
    "Les réglages et les tirages sont les mêmes. Seules les probabilités changent, "
    "et la taille des tokens.",
    "The settings and the draws are the same. Only the probabilities differ, "
    "and the size of the tokens.",
)
COUNT_MODEL = Text("Modèle par comptage", "Count model")
REAL_MODEL = Text("Vrai LLM", "Real LLM")
FIRST_TOKENS = Text(
    "{size} tokens possibles. Ses premiers : {tokens}",
    "{size} possible tokens. Its first ones: {tokens}",
)
OPEN = Text("Ouvrir : {model}", "Open: {model}")

ENTRY = playground.MenuEntry(
    "🤖",
    Text("Comptage contre LLM", "Count model against LLM"),
    Text("Mêmes réglages, deux modèles", "Same settings, two models"),
    lambda run_id: Action.VERSUS.id(run_id),
    offered=lambda turn, model: turn.has_llm,
)


@on(Action.VERSUS)
async def versus(turn: Turn, run_id: int) -> Reply:
    stored, model = await playground.load_text(turn, run_id)
    moved, other = await _on_the_other_model(turn, stored)

    def build() -> Card:
        pair = [stored.without_picks().generate(model), moved.generate(other)]
        counted, real = sorted(pair, key=lambda run: run.model.name == LLM)
        return versus_card(turn.say, run_id, counted, real, other.name, picks_note(turn, stored))

    return await turn.compute(build, model, other)


@on(Action.SWITCH_MODEL)
async def switch(turn: Turn, run_id: int) -> Reply:
    stored, _ = await playground.load_text(turn, run_id)
    return await playground.show(turn, "generate", *await _on_the_other_model(turn, stored))


async def _on_the_other_model(turn: Turn, stored: Recipe) -> tuple[Recipe, Model]:
    other = await playground.named_model(turn, DEFAULT_MODEL if stored.model == LLM else LLM)
    context = stored.settings.context
    moved = stored.changed(context=min(context, other.capabilities.max_context or context)).on(
        other
    )
    return playground.fitted(moved, other), other


def versus_card(
    say: Speaker, run_id: int, counted: Generation, real: Generation, other: str, note: str | None
) -> Card:
    """`other` names the model that the explored run does not use, for the button that opens it."""
    sides = [
        md.lines(
            f"**{say(title)}**", output(say, run, _EACH_TEXT), md.small(_first_tokens(say, run))
        )
        for title, run in ((COUNT_MODEL, counted), (REAL_MODEL, real))
    ]
    return Card(
        [
            md.lines(f"### {say(VERSUS_TITLE)}", say(VERSUS_LESSON), md.small(note)),
            *sides,
            Divider(),
            md.small(settings_line(say, counted.settings, (*SHAPING, "seed"))),
            Row(
                Button(say(OPEN, model=other), Action.SWITCH_MODEL.id(run_id)),
                playground.back_button(say, run_id),
            ),
            Row(playground.show_button(say, Action.VERSUS.id(run_id))),
        ]
    )


def _first_tokens(say: Speaker, run: Generation) -> str:
    tokens = " ".join(md.token(spell(run.model, token)) for token in run.tokens[:_TOKENS_SHOWN])
    return say(FIRST_TOKENS, size=len(run.model.pieces), tokens=tokens)
