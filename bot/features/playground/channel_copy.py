"""Posting a copy of a private card in the channel.

A card is identified by the id of the button that opens it, whose first argument is a run's id. The
copy is that card rebuilt without its controls. A run can hold private text that the card does not
show, so the copy has a button into the run only if it shows all that the learner wrote.
"""

import re

from bot.chat import posting
from bot.chat.clicks import ROUTES, on, read_arguments
from bot.chat.delivery import Reply
from bot.chat.turn import Refusal, Turn
from bot.features.playground.actions import Action
from bot.features.playground.runs import load
from bot.runs.recipes import TextRun
from bot.runs.wording import STOP_SUGGESTIONS
from bot.store.runs import author_of
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import ButtonId
from bot.ui.cards import Button, Card, Menu, Option, Row
from bot.ui.speaker import Speaker
from engine.model import write
from engine.settings import DEFAULT_PROMPT, TABLE_PROMPT
from quizzes.wording import Text

SHOW = Text("Montrer au salon", "Show the channel")
SHOWN_BY = Text("Montré par {who}", "Shown by {who}")
OPEN = Text("Ouvrir et explorer", "Open and explore")
BACK = Text("Retour", "Back")
PARTLY_SHOWN = Text(
    "Le salon ne voit que cette carte. Pour qu’il explore tout l’essai, choisissez « Partager » "
    "dans le menu du texte.",
    "The channel sees only this card. To let it explore the whole run, pick “Share” in the "
    "text’s menu.",
)
AUTHOR_ONLY = Text(
    "Cette carte ne montre qu’une partie de l’essai. Pour l’explorer, demandez à son auteur "
    "de le partager.",
    "This card shows only part of the run. To explore it, ask its author to share it.",
)

# Spaces, and the marks that a card adds to someone's text to style it or to show its spaces.
_MARKS = re.compile(rf"[\s\\*`\[\]␣⏎{md.INVISIBLE}]")

_showable: set[str] = set()


def allow_showing(*actions: ButtonId) -> None:
    """Let these actions' cards be posted. Each must take a run's id first, and suit any reader."""
    _showable.update(actions)


def show_button(say: Speaker, card_id: str) -> Button:
    return Button(say(SHOW), Action.SHOW.id(card_id.replace(":", "/")), emoji="📣")


def show_option(say: Speaker, card_id: str) -> Option:
    button = show_button(say, card_id)
    return Option(button.label, button.id, emoji=button.emoji)


@on(Action.SHOW)
async def show_to_channel(turn: Turn, packed_id: str) -> Reply:
    say, reopen_id = turn.say, Action.REOPEN.id(packed_id)
    run_id, card = await _made_again(turn, packed_id)
    content = [it for it in card.blocks if not isinstance(it, Row | Menu)]
    explorable = await _shows_all_of(turn, run_id, card)
    who = md.small(say(SHOWN_BY, who=turn.interaction.user.mention))
    explore = Button(say(OPEN), reopen_id, "primary", "🔍")
    copy = Card([who, *content, Row(explore if explorable else None)], card.tone)
    heading = str(content[0]).partition("\n")[0].removeprefix("### ").replace("`", "")
    note = None if explorable else md.small(say(PARTLY_SHOWN))
    back = Row(Button(say(BACK), reopen_id, emoji="↩️"))
    return posting.confirmation(turn, await posting.post(turn, copy, heading), note, back)


@on(Action.REOPEN)
async def reopen(turn: Turn, packed_id: str) -> Card:
    """Open the card privately, with its controls. The posted copy is never edited."""
    run_id, card = await _made_again(turn, packed_id)
    # Earlier releases put this button on every copy, so it must check again what the copy shows.
    from_a_post = not turn.in_place
    by_another = from_a_post and await turn.app.db.read(author_of, run_id) != turn.user_id
    if by_another and not await _shows_all_of(turn, run_id, card):
        raise Refusal(AUTHOR_ONLY)
    return card


async def _made_again(turn: Turn, packed_id: str) -> tuple[int, Card]:
    """Rebuild a card from its button's id. Returns the run's id and the card."""
    name, *arguments = packed_id.split("/")
    if name not in _showable:
        raise Refusal(common.STALE)
    handler = ROUTES[name].handler
    run_id, *others = read_arguments(handler, arguments)
    card = await handler(turn, run_id, *others)
    assert isinstance(card, Card)
    return run_id, card


async def _shows_all_of(turn: Turn, run_id: int, card: Card) -> bool:
    """Whether the card shows, in full, every text of the run that could be private."""
    recipe, model = await load(turn, run_id)
    private = []
    if recipe.prompt not in (DEFAULT_PROMPT, TABLE_PROMPT):
        private.append(model.normalise(recipe.prompt))
    if recipe.settings.stop not in STOP_SUGGESTIONS:
        private += recipe.settings.stop
    if isinstance(recipe, TextRun) and (recipe.picked or model.capabilities.unfiltered):
        private.append(write(model, recipe.tokens))
    readable = _MARKS.sub("", " ".join(it for it in card.blocks if isinstance(it, str)))
    return all(_MARKS.sub("", text) in readable for text in private)
