"""The Explore entry for beam search. The playground draws its card."""

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.features import playground
from bot.features.explore.actions import Action
from quizzes.wording import Text

_WIDTH = 4

ENTRY = playground.MenuEntry(
    "🔦",
    Text("Recherche en faisceau", "Beam search"),
    Text("Plusieurs pistes à la fois", "Several paths at once"),
    lambda run_id: Action.BEAMS.id(run_id, _WIDTH),
)


@on(Action.BEAMS)
async def search(turn: Turn, run_id: int, width: int) -> Reply:
    recipe, model = await playground.load(turn, run_id)
    return await playground.show(turn, "generate", recipe.changed(beams=width), model)
