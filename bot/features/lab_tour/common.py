"""What the tour and the challenges share."""

from collections.abc import Sequence
from typing import TypeVar

from bot.chat.turn import Refusal
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.speaker import Speaker
from bot.ui.texts import loop_marks, marked
from engine import Generation
from engine.analysis import enters_a_loop, find_loop, invented_words
from quizzes.challenges import Challenge
from quizzes.tour import TourStep
from quizzes.wording import Text

_Named = TypeVar("_Named", TourStep, Challenge)

LOOP_MARKED = Text(
    "Le gras alterne à chaque répétition.",
    "Bold alternates with each repeat.",
)
LOOP_BEGUN = Text(
    "Une boucle commence à la fin du texte : seule la limite l’a coupée.",
    "A loop is starting at the end of the text: only the limit cut it off.",
)


def find_by_id(among: Sequence[_Named], wanted: str) -> _Named:
    for candidate in among:
        if candidate.id == wanted:
            return candidate
    raise Refusal(common.STALE)


def with_faults(say: Speaker, run: Generation, legend: bool = True) -> str:
    """The text with its loop marked or, if it has none, its invented words."""
    loop = find_loop(run.text)
    if loop is None and enters_a_loop(run):
        return md.lines(marked(run, []), md.small(say(LOOP_BEGUN)))
    spans = loop_marks(loop) if loop else [span for span, _ in invented_words(run)]
    key = LOOP_MARKED if loop else common.ABSENT_WORDS
    return md.lines(marked(run, spans), md.small(say(key) if spans and legend else None))
