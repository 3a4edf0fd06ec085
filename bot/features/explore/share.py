"""Posting a run to the lesson's channel, with a question."""

from bot.chat import posting, relaying
from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.features import playground
from bot.features.explore.actions import Action
from bot.ui import markdown as md
from bot.ui.actions import Link
from bot.ui.cards import Block, Button, Card, Divider, Form, Row
from bot.ui.settings import recipe_lines
from bot.ui.speaker import Speaker
from bot.ui.texts import LONGEST_TEXT, output
from engine import Generation
from quizzes.wording import Text

FORM_TITLE = Text("Partager dans le salon", "Share in the channel")
WHO_SEES = Text(
    "Le salon verra votre nom, le prompt, le texte et les réglages.",
    "The channel will see your name, the prompt, the text and the settings.",
)
TEACHERS_KEEP = Text(
    "Facultative. Le salon la verra, et les enseignants en gardent la liste.",
    "Optional. The channel will see it, and the teachers keep a list of these.",
)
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
    """Offer a button to the form. A menu entry that opened it would stay selected on cancel."""
    recipe, model = await playground.load(turn, run_id)
    await posting.check_can_post(turn)
    run, say = await turn.compute(lambda: recipe.generate(model), heavy=recipe.is_heavy()), turn.say
    write = Button(say(WRITE), Action.SHARE.id(run_id), "primary", "📣")
    return Card(
        [
            md.lines(f"### {say(FORM_TITLE)}", say(WHO_SEES)),
            output(say, run),
            Row(write),
            Row(playground.back_button(say, run_id)),
        ]
    )


@on(Action.SHARE, opens_form=True)
async def ask_question(turn: Turn, run_id: int) -> Reply:
    await playground.load(turn, run_id)
    await posting.check_can_post(turn)
    question = relaying.question_field(turn.say, TEACHERS_KEEP, required=False)
    return Form(turn.say(FORM_TITLE), Action.SHARED.id(run_id), [question])


@on(Action.SHARED)
async def share(turn: Turn, run_id: int) -> Reply:
    say, question = turn.say, turn.fields.get("question", "").strip()
    with relaying.quoting_if_refused(turn, question):
        recipe, model = await playground.load(turn, run_id)
        # The run is saved again, so that the post's button works for a full retention period.
        copy_id = await playground.save(turn, recipe)
        run = await turn.compute(lambda: recipe.generate(model), heavy=recipe.is_heavy())
        blocks = _run_blocks(say, copy_id, run, playground.picked_note(turn, recipe))
        if question:
            place = await relaying.send_question(turn, question, *blocks)
        else:
            card = Card([say(SHARES, who=turn.interaction.user.mention), *blocks])
            place = await posting.post(turn, card, recipe.prompt.strip() or say(FORM_TITLE))
    will_hear = md.small(say(relaying.WILL_HEAR)) if question else None
    return posting.confirmation(turn, place, will_hear, Row(playground.back_button(say, run_id)))


def _run_blocks(say: Speaker, run_id: int, run: Generation, note: str | None) -> list[Block]:
    texts = {f"finish_reason: {run.finish_reason}": run.text}
    return [
        output(say, run),
        *playground.whole_texts(say, run.prompt, texts, len(run.text) > LONGEST_TEXT),
        Divider(),
        md.lines(recipe_lines(say, run), md.small(note)),
        Row(Button(say(REPLAY), Link.OPEN.id(run_id), "primary", "🔍")),
    ]
