"""Posting a run to the lesson's channel, with a question."""

from bot.chat import sharing
from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Refusal, Turn
from bot.features import playground
from bot.features.explore.actions import Action
from bot.ui import markdown as md
from bot.ui.actions import Link
from bot.ui.cards import Button, Card, Divider, Field, Form, Row, notice
from bot.ui.settings import recipe_lines
from bot.ui.speaker import Speaker
from bot.ui.texts import LONGEST_TEXT, output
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
WRITE = Text("Écrire et partager", "Write and share")
ENTRY = playground.MenuEntry(
    "📣",
    Text("Partager", "Share"),
    Text("Poser une question au salon", "Ask the channel about it"),
    lambda run_id: Action.OFFER_SHARE.id(run_id),
    for_beams=True,
)


@on(Action.OFFER_SHARE)
async def offer(turn: Turn, run_id: int) -> Reply:
    """A menu entry that opened the form would stay selected if the form was cancelled."""
    recipe, model = await playground.load(turn, run_id)
    sharing.check_can_share(turn)
    run, say = await turn.compute(lambda: recipe.generate(model), heavy=recipe.is_heavy()), turn.say
    write = Button(say(WRITE), Action.SHARE.id(run_id), "primary", "📣")
    return Card(
        [
            md.lines(f"### {say(FORM_TITLE)}", say(QUESTION_HELP)),
            output(say, run),
            Row(write),
            Row(playground.back_button(say, run_id)),
        ]
    )


@on(Action.SHARE, opens_form=True)
async def ask_question(turn: Turn, run_id: int) -> Reply:
    await playground.load(turn, run_id)
    sharing.check_can_share(turn)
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
    recipe, model = await playground.load(turn, run_id)

    async def card() -> Card:
        # A copy of its own, so that the post lasts as long as any new run.
        copy_id = await playground.save(turn, recipe)
        run = await turn.compute(lambda: recipe.generate(model))
        note = playground.picked_note(turn, recipe)
        return shared_card(turn.say, copy_id, run, turn.interaction.user.mention, question, note)

    title = question or recipe.prompt.strip() or turn.say(FORM_TITLE)
    return await playground.post_once(
        turn, title, card, Row(playground.back_button(turn.say, run_id))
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
    ending = f"finish_reason: {run.finish_reason}"
    return Card(
        [
            md.lines(say(ASKS if question else SHARES, who=who), md.escaped(question)),
            output(say, run),
            *playground.whole_texts(
                say, run.prompt, {ending: run.text}, len(run.text) > LONGEST_TEXT
            ),
            Divider(),
            md.lines(recipe_lines(say, run), md.small(note)),
            Row(Button(say(REPLAY), Link.OPEN.id(run_id), "primary", "🔍")),
        ]
    )
