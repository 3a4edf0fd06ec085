"""Posting a run to the lesson's channel, with a question."""

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.sharing import destination, may_write, post
from bot.chat.turn import Refusal, Turn
from bot.features import lab
from bot.features.explore.actions import Action
from bot.ui import markdown as md
from bot.ui.actions import Link
from bot.ui.cards import Button, Card, Divider, Field, Form, Row, notice
from bot.ui.settings import recipe_lines
from bot.ui.speaker import Speaker
from bot.ui.texts import output
from engine import Generation
from quizzes.wording import Text

LONGEST_QUESTION = 600

FORM_TITLE = Text("Partager dans le salon", "Share in the channel")
QUESTION = Text("Votre question", "Your question")
QUESTION_HELP = Text(
    "Le salon verra votre nom, le prompt, le texte et les réglages.",
    "The channel will see your name, the prompt, the text and the settings.",
)
ASKS = Text("**{who} demande :**", "**{who} asks:**")
SHARES = Text("**{who} partage un essai**", "**{who} shares a run**")
REPLAY = Text("Rejouer et explorer", "Replay and explore")
POSTED = Text("C’est publié dans {channel}.", "Posted in {channel}.")
NOT_ALLOWED = Text(
    "Vous ne pouvez pas écrire dans le salon de la leçon, donc le bot ne le fera pas pour vous. "
    "Voyez avec l’équipe du cours.",
    "You cannot write in the lesson’s channel, so the bot will not do it for you. "
    "Ask the course team.",
)
BOT_REFUSED = Text(
    "Discord n’a pas laissé le bot écrire dans {channel}. Relancez `/generate` dans ce salon, "
    "avec la même seed.",
    "Discord did not let the bot write in {channel}. Run `/generate` again in that channel, "
    "with the same seed.",
)

ENTRY = lab.MenuEntry(
    "📣",
    Text("Partager", "Share"),
    Text("Poser une question au salon", "Ask the channel about it"),
    lambda run_id: Action.SHARE.id(run_id),
    for_beams=True,
)


@on(Action.SHARE, opens_form=True)
async def ask_question(turn: Turn, run_id: int) -> Reply:
    await lab.load(turn, run_id)
    destination(turn)
    return share_form(turn.say, run_id)


@on(Action.SHARED)
async def share(turn: Turn, run_id: int) -> Reply:
    question = turn.fields.get("question", "").strip()
    try:
        return await _post(turn, run_id, question)
    except Refusal as refusal:
        assert not isinstance(refusal.message, Card)
        kept = md.quote(md.escaped(question)) if question else None
        raise Refusal(notice(turn.say(refusal.message, **refusal.values), kept)) from None


async def _post(turn: Turn, run_id: int, question: str) -> Reply:
    recipe, model = await lab.load(turn, run_id)
    channel = destination(turn)
    if not await may_write(turn, channel):
        raise Refusal(NOT_ALLOWED)
    # A copy of its own, so that the post lasts as long as any new run.
    copy_id = await lab.save(turn, recipe)
    run = await turn.compute(lambda: recipe.replay(model))
    note = lab.picked_note(turn, recipe)
    card = shared_card(turn.say, copy_id, run, turn.interaction.user.mention, question, note)
    turn.app.shares.spend(turn.user_id)
    if channel is None:
        return NewMessage(card, public=True)
    if not await post(channel, card):
        raise Refusal(BOT_REFUSED, channel=channel.mention)
    return Card(
        [turn.say(POSTED, channel=channel.mention), Row(lab.back_button(turn.say, run_id))],
        "right",
    )


def share_form(say: Speaker, run_id: int) -> Form:
    question = Field(
        "question",
        say(QUESTION),
        say(QUESTION_HELP),
        long=True,
        max_length=LONGEST_QUESTION,
    )
    return Form(say(FORM_TITLE), Action.SHARED.id(run_id), [question])


def shared_card(
    say: Speaker, run_id: int, run: Generation, who: str, question: str, note: str | None
) -> Card:
    return Card(
        [
            md.lines(say(ASKS if question else SHARES, who=who), md.escaped(question)),
            output(say, run),
            Divider(),
            md.lines(recipe_lines(say, run), md.small(note)),
            Row(Button(say(REPLAY), Link.OPEN.id(run_id), "primary", "🔍")),
        ]
    )
