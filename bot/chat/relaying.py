"""Relaying a learner's question to the channel, whether it comes from /ask or with a run."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.chat import posting
from bot.chat.posting import Place
from bot.chat.turn import Refusal, Turn
from bot.store import sent_questions
from bot.store.sent_questions import SentQuestion
from bot.store.tables import random_id
from bot.ui import markdown as md
from bot.ui.cards import LONGEST_FIELD, Block, Button, Card, Field, Row, notice
from bot.ui.speaker import Speaker
from quizzes.characters import cut_to_fit, utf16_length
from quizzes.wording import Text

LONGEST_QUESTION = 600
_MOST_LINES = 12

# `picked_message.py` recognises a relayed question by the shape of this heading.
ASKS = Text("**{who} demande :**", "**{who} asks:**")
# A Reply to the post would notify only the bot.
HOW_TO_ANSWER = Text(
    "En répondant, mentionnez {who} pour l’avertir.",
    "When you answer, mention {who} to notify them.",
)
TOO_LONG = Text(
    "Le bot relaie {most} caractères au plus, et votre question en compte {length}. "
    "Raccourcissez-la, ou écrivez-la vous-même dans le salon.",
    "The bot relays {most} characters at most, and your question has {length}. "
    "Shorten it, or write it in the channel yourself.",
)
WILL_HEAR = Text(
    "Le bot vous mentionnera si quelqu’un y répond avec MiniLab.",
    "The bot will mention you if someone answers it with MiniLab.",
)
YOUR_QUESTION = Text("Votre question", "Your question")


def question_field(say: Speaker, hint: Text, draft: str = "", *, required: bool = True) -> Field:
    draft = cut_to_fit(draft, LONGEST_FIELD)
    longest = max(LONGEST_QUESTION, utf16_length(draft))  # Discord refuses a value over the limit
    return Field("question", say(YOUR_QUESTION), say(hint), draft, True, required, longest)


async def send_question(turn: Turn, question: str, *attached: Block) -> Place:
    """Post a question under the learner's name, and list it for the course's teachers."""
    if len(question) > LONGEST_QUESTION:
        raise Refusal(TOO_LONG, most=LONGEST_QUESTION, length=len(question))
    question = _on_few_lines(question)
    who = turn.interaction.user.mention
    asked = md.lines(turn.say(ASKS, who=who), md.escaped(question))
    card = Card([asked, *attached, md.small(turn.say(HOW_TO_ANSWER, who=who))], "quiz")
    try:
        place = await posting.post(turn, card, question)
    except posting.Unconfirmed as doubt:
        await _list_for_teachers(turn, question, doubt.guild_id)
        raise
    await _list_for_teachers(turn, question, *place)
    return place


def url_of(sent: SentQuestion) -> str | None:
    """The link to a question's post, or None if it is not known where that is."""
    if not (sent.channel_id and sent.message_id):
        return None
    return Place(sent.guild_id, sent.channel_id, sent.message_id).url


@contextmanager
def quoting_if_refused(turn: Turn, question: str, *ways_on: Button) -> Iterator[None]:
    """Quote the question in any refusal, since a form's text is lost once it is submitted."""
    try:
        yield
    except Refusal as refusal:
        assert not isinstance(refusal.message, Card)
        why = turn.say(refusal.message, **refusal.values)
        kept = md.quote(md.escaped(_on_few_lines(md.head(question, LONGEST_QUESTION))))
        raise Refusal(notice(why, kept if question else None, Row(*ways_on))) from None


async def _list_for_teachers(
    turn: Turn,
    question: str,
    guild_id: int | None,
    channel_id: int | None = None,
    message_id: int | None = None,
) -> None:
    app = turn.app
    if guild_id and guild_id in app.config.course_guilds:
        sent = SentQuestion(
            random_id(), turn.user_id, guild_id, question, app.now(), channel_id, message_id
        )
        with posting.logging_store_errors():
            await app.db.write(sent_questions.save, sent)


def _on_few_lines(question: str) -> str:
    """Blank lines are dropped, and the lines past the limit are joined to the last one."""
    lines = [line.rstrip() for line in question.splitlines() if line.strip()]
    return md.lines(*lines[: _MOST_LINES - 1], " ".join(lines[_MOST_LINES - 1 :]))
