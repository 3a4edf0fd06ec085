"""Messages shared by this feature's cards."""

from bot.chat.turn import Turn
from bot.runs.recipes import TextRun
from quizzes.wording import Text

WITHOUT_PICKS = Text(
    "Ces textes repartent du prompt, sans les choix faits à la main.",
    "These texts start again from the prompt, without the picks made by hand.",
)


def picks_note(turn: Turn, stored: TextRun) -> str | None:
    return turn.say(WITHOUT_PICKS) if stored.picked else None
