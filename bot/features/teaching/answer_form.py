"""The form in which a teacher writes an answer for /ask: opening it, and saving it."""

import re
import textwrap
from contextlib import suppress

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.handling import explanation
from bot.chat.message_command import MessageCommand
from bot.chat.picked_message import PickedMessage
from bot.chat.turn import Refusal, Turn
from bot.errors import StoreError
from bot.features.teaching import answer_files
from bot.features.teaching import wording as text
from bot.features.teaching.actions import Action
from bot.features.teaching.answer_files import NO_FILE, ChangedMeanwhile, TitleTaken
from bot.features.teaching.own_answers import SavedId, answer_card, post_in_reply
from bot.features.teaching.scope import guild_id_of, sent_question
from bot.store import sent_questions, unsaved_answers
from bot.store.expiry import UNSAVED_ANSWERS_KEPT_DAYS
from bot.store.sent_questions import SentQuestion
from bot.ui import markdown as md
from bot.ui.cards import LONGEST_FIELD, Button, Field, Form, Row, notice
from quizzes.characters import cut_to_fit, utf16_length
from quizzes.faq import saved
from quizzes.faq.answers import MAX_PHRASING, MAX_PHRASINGS, MAX_TEXT, MAX_TITLE
from quizzes.faq.saved import TypedAnswer
from quizzes.faq.spelling import words_of
from quizzes.wording import Text

_LONGEST_ECHO = 1700  # room for a whole title and text, even with every backtick escaped
_USER_MENTION = re.compile(r"<@!?\d+>[ ,]*")

FORM_TITLE = Text("Réponse pour /ask", "An answer for /ask")
TITLE = Text("La question", "The question")
TITLE_HELP = Text(
    "Le titre que verront les élèves, en {limit} caractères au plus.",
    "The title that learners will see, in up to {limit} characters.",
)
TEXT = Text("Votre réponse", "Your answer")
TEXT_HELP = Text("/ask la proposera aussitôt.", "/ask will offer it at once.")
TEXT_HELP_POSTED = Text(
    "Elle sera aussi publiée dans le salon, et la personne qui a demandé sera prévenue.",
    "It will also be posted in the channel, and whoever asked will be notified.",
)
PHRASINGS = Text("Autres façons de demander", "Other ways to ask")
PHRASINGS_HELP = Text(
    "Une par ligne, deux ou trois suffisent. Elles sont conservées : ôtez tout détail personnel.",
    "One per line; two or three are enough. They are kept, so take out anything personal.",
)
SAVED = Text(
    "✅ **Enregistrée.** `/ask` la propose dès maintenant.", "✅ **Saved.** `/ask` offers it now."
)
NOT_SAVED = Text("**Réponse non enregistrée.** {why}", "**The answer was not saved.** {why}")
BLANK = Text(
    "Il faut une question, avec au moins un mot, et une réponse.",
    "It needs a question, with at least one word, and an answer.",
)
TOO_LONG = Text(
    "« {field} » dépasse de {over:caractère/caractères} la limite de {limit}.",
    "“{field}” is {over:character/characters} over the limit of {limit}.",
)
TOO_MANY_PHRASINGS = Text(
    "Gardez au plus {count} autres façons de demander, de {limit} caractères au plus chacune.",
    "Keep to {count} other ways to ask, of up to {limit} characters each.",
)
CHANGED = Text(
    "Quelqu’un l’a modifiée ou supprimée entre-temps. Si vous enregistrez de nouveau, votre "
    "version remplacera la sienne.",
    "Someone has changed or deleted it in the meantime. If you save again, your version will "
    "replace theirs.",
)
TITLE_TAKEN = Text(
    "Une autre réponse a déjà cette question pour titre. Changez de titre, ou modifiez-la.",
    "Another answer already has this question as its title. Change the title, or edit that one.",
)
RESUME = Text("Reprendre mon texte", "Back to my text")
SEE_OTHER = Text("Voir l’autre", "See the other one")
DRAFT_GONE = Text(
    "Ce brouillon a plus de {days} jours. Copiez son texte depuis la carte.",
    "This draft is over {days} days old. Copy its text from the card.",
)


@on(Action.NEW_ANSWER, teachers=True, opens_form=True)
async def new_answer(turn: Turn, sent_id: int) -> Reply:
    """Open a new answer's form. `sent_id` is the learner's question to start from, or 0."""
    sent = await sent_question(turn, sent_id)
    if sent_id and not sent:
        raise Refusal(text.QUESTION_GONE)
    return _new_form(turn, sent.question if sent else "", "", sent)


async def from_message(turn: Turn, message: PickedMessage) -> Reply:
    """Fill the form from a message: the teacher's own is the answer, and any other the question."""
    asked: PickedMessage | None = message
    answer, sent = "", await _sent_as(turn, message)
    if not sent and message.author_id == turn.user_id:
        answer, asked = message.text, message.replies_to
        sent = await _sent_as(turn, asked) if asked else None
    question = sent.question if sent else asked.whole_text if asked else ""
    if sent and re.search(f"<@!?{sent.learner_id}>", answer):  # the asker has been notified
        await turn.app.db.write(sent_questions.note_answered, sent.id, turn.app.now())
        sent = None
    return _new_form(turn, question, answer, sent)


COMMAND = MessageCommand(
    Text("Enregistrer pour /ask", "Save for /ask"), from_message, teachers=True, opens_form=True
)


@on(Action.EDIT_ANSWER, teachers=True, opens_form=True)
async def edit(turn: Turn, answer_id: SavedId) -> Reply:
    version, typed = await answer_files.read(turn.app, answer_id)
    if typed is None:
        raise Refusal(text.ANSWER_GONE)
    return _form(turn, typed, answer_id, version, 0)


@on(Action.RESUME_ANSWER, teachers=True, opens_form=True)
async def resume(turn: Turn, answer_id: SavedId, seen: str, sent_id: int, draft_id: int) -> Reply:
    typed = await turn.app.db.read(unsaved_answers.find, turn.user_id, draft_id)
    if typed is None:
        raise Refusal(DRAFT_GONE, days=UNSAVED_ANSWERS_KEPT_DAYS)
    return _form(turn, typed, answer_id, seen, sent_id)


@on(Action.SAVE_ANSWER, teachers=True)
async def save(turn: Turn, answer_id: SavedId, seen: str, sent_id: int) -> Reply:
    """`seen` is the version that the form was filled from, and `sent_id` the question to answer."""
    say, other = turn.say, None
    typed = TypedAnswer(*(turn.fields.get(name, "") for name in TypedAnswer._fields)).tidied()
    try:
        _check(typed)
        await answer_files.replace(turn.app, answer_id, seen, typed)
    except ChangedMeanwhile as change:
        why, seen = say(CHANGED), change.version
        other = None if seen == NO_FILE else answer_id
    except TitleTaken as taken:
        why, other = say(TITLE_TAKEN), taken.answer_id
    except (Refusal, StoreError) as error:
        why = explanation(turn, error)
    else:
        posted = await post_in_reply(turn, answer_id, sent_id) if sent_id else None
        return await answer_card(turn, answer_id, sent_id, md.lines(say(SAVED), posted))
    back = None
    with suppress(StoreError):  # if the draft cannot be stored, the card still shows the text
        draft_id = await turn.app.db.write(
            unsaved_answers.keep, turn.user_id, typed, turn.app.now()
        )
        resumed = Action.RESUME_ANSWER.id(answer_id, seen, sent_id, draft_id)
        back = Button(say(RESUME), resumed, "primary")
    see = Button(say(SEE_OTHER), Action.OTHER_ANSWER.id(other, sent_id)) if other else None
    echo = md.block(cut_to_fit("\n\n".join(filter(None, typed)), _LONGEST_ECHO))
    raise Refusal(notice(say(NOT_SAVED, why=why), echo, Row(back, see)))


async def _sent_as(turn: Turn, message: PickedMessage) -> SentQuestion | None:
    app = turn.app
    return await app.db.read(sent_questions.posted_as, guild_id_of(turn), message.id, app.now())


def _new_form(turn: Turn, question: str, answer: str, sent: SentQuestion | None) -> Form:
    """A new answer's form. The question is also a phrasing, in case the title is reworded."""
    question = " ".join(_USER_MENTION.sub("", question).split())
    phrasings = "\n".join(textwrap.wrap(question[: LONGEST_FIELD // 2], MAX_PHRASING))
    typed = TypedAnswer(_as_title(question), _USER_MENTION.sub("", answer), phrasings)
    waiting = sent.id if sent and sent.answered_at is None else 0
    return _form(turn, typed.tidied(), saved.new_id(), NO_FILE, waiting)


def _as_title(question: str) -> str:
    """As much of the question as a title holds. The teacher sees the cut, and can reword it."""
    cuts = (md.head(question, length) for length in range(MAX_TITLE, 0, -1))
    return next(it for it in cuts if utf16_length(md.escaped(it)) <= MAX_TITLE)


def _form(turn: Turn, typed: TypedAnswer, answer_id: str, seen: str, sent_id: int) -> Form:
    """The form. Its fields accept more than an answer may hold, so a paste is never cut.

    The answer comes last, so that a teacher on a phone scrolls past the learner's words first.
    """
    say, text_help = turn.say, TEXT_HELP_POSTED if sent_id else TEXT_HELP
    title_help = say(TITLE_HELP, limit=MAX_TITLE)
    fields = [
        Field("title", say(TITLE), title_help, typed.title, long=True, required=True),
        Field("phrasings", say(PHRASINGS), say(PHRASINGS_HELP), typed.phrasings, long=True),
        Field("text", say(TEXT), say(text_help), typed.text, long=True, required=True),
    ]
    return Form(say(FORM_TITLE), Action.SAVE_ANSWER.id(answer_id, seen, sent_id), fields)


def _check(typed: TypedAnswer) -> None:
    if not (words_of(typed.title) and typed.text):
        raise Refusal(BLANK)
    for field, written, limit in (
        (TITLE, md.escaped(typed.title), MAX_TITLE),
        (TEXT, typed.text, MAX_TEXT),
    ):
        if (over := utf16_length(written) - limit) > 0:
            raise Refusal(TOO_LONG, field=field, over=over, limit=limit)
    phrasings = typed.phrasings.splitlines()
    if len(phrasings) > MAX_PHRASINGS or any(len(it) > MAX_PHRASING for it in phrasings):
        raise Refusal(TOO_MANY_PHRASINGS, count=MAX_PHRASINGS, limit=MAX_PHRASING)
