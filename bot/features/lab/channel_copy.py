"""Showing an explaining card to the channel.

A card is named by the id of the button that opens it. Its public copy is that card made again,
with one button in place of its controls.
"""

from collections.abc import Awaitable, Callable

from bot.chat import sharing
from bot.chat.clicks import ROUTES, on, read_arguments
from bot.chat.delivery import NewMessage, Reply
from bot.chat.turn import Refusal, Turn
from bot.features.lab.actions import Action
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import ButtonId
from bot.ui.cards import Button, Card, Menu, Option, Row
from bot.ui.speaker import Speaker
from quizzes.wording import Text

SHOW = Text("Montrer au salon", "Show the channel")
SHOWN_BY = Text("Montré par {who}", "Shown by {who}")
OPEN = Text("Ouvrir et explorer", "Open and explore")
POSTED = Text("📣 C’est publié dans ce salon.", "📣 Posted in this channel.")
BACK = Text("Retour", "Back")

_showable: set[str] = set()


def allow_showing(*actions: ButtonId) -> None:
    """For actions whose card depends on their id alone, and not on who asks."""
    _showable.update(actions)


def show_button(say: Speaker, card_id: str) -> Button:
    return Button(say(SHOW), Action.SHOW.id(card_id.replace(":", "/")), emoji="📣")


def show_option(say: Speaker, card_id: str) -> Option:
    button = show_button(say, card_id)
    return Option(button.label, button.id, emoji=button.emoji)


@on(Action.SHOW)
async def show_to_channel(turn: Turn, packed_id: str) -> Reply:
    say, card = turn.say, await reopen(turn, packed_id)
    content = [it for it in card.blocks if not isinstance(it, Row | Menu)]

    async def public_copy() -> Card:
        who = md.small(say(SHOWN_BY, who=turn.interaction.user.mention))
        return Card([who, *content, Row(Button(say(OPEN), reopen_id, "primary", "🔍"))], card.tone)

    reopen_id = Action.REOPEN.id(packed_id)
    heading = str(content[0]).partition("\n")[0].removeprefix("### ").replace("`", "")
    back = Row(Button(say(BACK), reopen_id, emoji="↩️"))
    return await post_once(turn, heading, public_copy, back)


async def post_once(
    turn: Turn, title: str, make_card: Callable[[], Awaitable[Card]], back: Row
) -> Reply:
    """Share a card. A confirmation replaces the clicked one, whose button would post it again."""
    reply = await sharing.share(turn, title, make_card, back)
    if isinstance(reply, NewMessage):
        return reply._replace(leaving=Card([turn.say(POSTED), back], "right"))
    return reply


@on(Action.REOPEN)
async def reopen(turn: Turn, packed_id: str) -> Card:
    """It never edits a public message, so a posted copy stays as it is, whoever presses it."""
    name, *arguments = packed_id.split("/")
    if name not in _showable:
        raise Refusal(common.STALE)
    handler = ROUTES[name].handler
    card = await handler(turn, *read_arguments(handler, arguments))
    assert isinstance(card, Card)
    return card
