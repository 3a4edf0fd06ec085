"""What the cards about one token of a run share."""

from collections.abc import Collection

from bot.features.explore.actions import Action
from bot.ui import markdown as md
from bot.ui.cards import Button
from bot.ui.speaker import Speaker
from bot.ui.texts import boxed, so_far
from engine import Generation, Step
from quizzes.wording import Text

IMPOSED = Text(
    "Ce token vient d’un choix ou d’un lancer à la main, pas de la seed.",
    "This token comes from a pick or a spin by hand, not from the seed.",
)
BACK_TO_TOKEN = Text("Retour au token", "Back to the token")


def was_drawn(step: Step, picked: Collection[int]) -> bool:
    return step.position not in picked and step.probability > 0


def passage(run: Generation, step: Step) -> str:
    """The text up to the token, which is boxed."""
    return md.quote(so_far(run.prompt, run.text_before(step.position)) + boxed(step.token))


def draw_decimals(step: Step) -> int:
    """How many decimals show that the draw lies inside its token's slice of the wheel."""
    start, end = step.slice
    return next((n for n in range(2, 9) if min(step.draw - start, end - step.draw) > 10**-n), 2)


def back_to_token(say: Speaker, run_id: int, step: Step) -> Button:
    return Button(say(BACK_TO_TOKEN), Action.WHY.id(run_id, step.position), emoji="↩️")
