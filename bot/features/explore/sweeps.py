"""The views that run one prompt and seed at several temperatures or context lengths."""

from collections.abc import Sequence
from typing import Literal

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.features import playground
from bot.features.explore import wording as text
from bot.features.explore.actions import Action
from bot.ui import markdown as md
from bot.ui.cards import Card, Row
from bot.ui.settings import setting
from bot.ui.speaker import Speaker
from bot.ui.texts import quoted
from engine import Generation
from quizzes.wording import Text

_IN_A_SWEEP = 100
_SWEPT_TEMPERATURES = (0, 0.5, 1, 1.5, 2)

TEMPERATURES_TITLE = Text("Un prompt, cinq températures", "One prompt, five temperatures")
TEMPERATURES_LESSON = Text(
    "La seed est la même : les tirages ne changent pas, seule la roue se déforme.",
    "The seed is the same, so the draws do not change: only the wheel does.",
)
CONTEXTS_TITLE = Text("Un prompt, plus ou moins de mémoire", "One prompt, more or less memory")
CONTEXTS_LESSON = Text(
    "Plus le modèle relit de caractères, plus ses mots ressemblent à ceux du corpus.",
    "The more characters the model looks back, the more its words look like those of the corpus.",
)

TEMPERATURES = playground.MenuEntry(
    "🌡️",
    Text("De T = 0 à T = 2", "From T = 0 to T = 2"),
    Text("Cinq textes, une seed", "Five texts, one seed"),
    lambda run_id: Action.SWEEP.id(run_id, "temperature"),
)
CONTEXTS = playground.MenuEntry(
    "📏",
    Text("Selon le contexte", "By context length"),
    Text("Plus ou moins de mémoire", "More or less memory"),
    lambda run_id: Action.SWEEP.id(run_id, "context"),
    offered=lambda turn, model: bool(model.capabilities.max_context),
)


@on(Action.SWEEP)
async def sweep(turn: Turn, run_id: int, name: Literal["temperature", "context"]) -> Reply:
    stored, model = await playground.load_text(turn, run_id)
    values = (
        _SWEPT_TEMPERATURES
        if name == "temperature"
        else range((model.capabilities.max_context or 0) + 1)
    )

    # The card shows only the start of each text, and one more token tells whether it goes on.
    short = stored.changed(max_tokens=min(stored.settings.max_tokens, _IN_A_SWEEP + 1))
    recipe = playground.fitted(short, model, len(values))

    def build() -> Card:
        swept = [recipe.changed(**{name: value}).generate(model) for value in values]
        return sweep_card(turn.say, run_id, name, swept, text.picks_note(turn, stored))

    return await turn.compute(build, model, heavy=short.is_heavy(len(values)))


def sweep_card(
    say: Speaker, run_id: int, name: str, runs: Sequence[Generation], note: str | None
) -> Card:
    title, lesson = (
        (TEMPERATURES_TITLE, TEMPERATURES_LESSON)
        if name == "temperature"
        else (CONTEXTS_TITLE, CONTEXTS_LESSON)
    )
    # Each text keeps its stop sequence, which shows why a short one ended.
    texts = [
        md.lines(
            f"**{setting(say, run.settings, name)}**",
            quoted(say, run.prompt, md.head(run.with_ending().text, _IN_A_SWEEP), _IN_A_SWEEP),
        )
        for run in runs
    ]
    return Card(
        [
            md.lines(f"### {say(title)}", say(lesson), md.small(note)),
            *texts,
            Row(playground.back_button(say, run_id)),
            Row(playground.show_button(say, Action.SWEEP.id(run_id, name))),
        ]
    )
