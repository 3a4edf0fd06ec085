"""The report on /ask, which shows teachers the answers to write next."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.relaying import url_of
from bot.chat.turn import Turn
from bot.features import ask
from bot.features.teaching import wording as text
from bot.features.teaching.actions import Action
from bot.features.teaching.scope import guild_id_of, sent_question
from bot.store import ask_usage, sent_questions
from bot.store.ask_usage import Usage
from bot.store.expiry import KEPT_DAYS
from bot.store.sent_questions import SentQuestion
from bot.ui import markdown as md
from bot.ui.cards import Block, Button, Card, Divider, Row
from bot.ui.pages import Page
from bot.ui.speaker import Speaker
from quizzes.wording import Text

_IN_SUMMARY = 3
_QUESTIONS_A_PAGE = 3
_ANSWERS_A_PAGE = 5
_LONGEST_QUESTION = 240

WAITING_TITLE = Text("{count:question/questions} en attente", "{count:question/questions} waiting")
NONE_WAITING = Text(
    "Celles que les élèves envoient avec « Demander au salon » arrivent ici.",
    "Those that learners send with “Ask the channel” come here.",
)
ANSWERED_TITLE = Text(
    "### {count:question traitée/questions traitées}", "### {count:question/questions} answered"
)
USAGE_TITLE = Text("### Ce que `/ask` a répondu", "### What `/ask` answered")
PERIOD = Text("Sur {days} jours, toutes leçons confondues", "Last {days} days, all lessons")
UNSURE = Text(
    "`/ask` a hésité pour **{unsure:question/questions} sur {asked}** ({share:%}).",
    "`/ask` was not sure of **{unsure:question/questions} out of {asked}** ({share:%}).",
)
REJECTED = Text(
    "**Réponses rejetées** (« Ce n’est pas ma question »)",
    "**Answers rejected** (“That’s not my question”)",
)
OPENED = Text("**Réponses les plus consultées**", "**Most viewed answers**")
PEOPLE = Text("- {title} · {count:personne/personnes}", "- {title} · {count:person/people}")
NOT_USED = Text("Aucun élève n’a encore utilisé `/ask`.", "No learner has used `/ask` yet.")
IN_CHANNEL = Text("voir dans le salon", "see it in the channel")
NOW_FOUND = Text(
    "Votre réponse « {title} » semble convenir.", "Your answer “{title}” seems to fit."
)
REPLY = Text("Répondre", "Answer")
SEE_ANSWER = Text("La voir", "See it")
DISMISS = Text("Classer", "Mark as done")
WRITE = Text("En faire une réponse", "Make it an answer")
ANSWERED = Text("Traitées", "Answered")
USAGE = Text("Bilan", "Figures")


async def summary(turn: Turn) -> str | None:
    """A few lines for the class report. None until someone has asked something."""
    say, usage, waiting = turn.say, await _usage(turn), await _questions(turn, waiting=True)
    lists = {
        f"**{say(WAITING_TITLE, count=len(waiting))}**": [
            f"- {_one_line(it, 80)}" for it in waiting[:_IN_SUMMARY]
        ],
        say(REJECTED): (await _answer_lines(turn, usage.rejected))[:_IN_SUMMARY],
        say(OPENED): (await _answer_lines(turn, usage.opened))[:_IN_SUMMARY],
    }
    parts = [*(md.lines(title, *it) for title, it in lists.items() if it), _unsure(say, usage)]
    # Without a blank line, Markdown takes a heading for the rest of the item above it.
    return "\n\n".join(filter(None, parts)) or None


@on(Action.WAITING, teachers=True)
async def waiting_questions(turn: Turn, number: int, as_new_message: bool) -> Reply:
    card = await _waiting_card(turn, number)
    return NewMessage(card) if as_new_message else card


@on(Action.DISMISS, teachers=True)
async def dismiss(turn: Turn, sent_id: int, number: int) -> Reply:
    """Mark a question as answered. The next takes its place, so a double tap is ignored."""
    if await sent_question(turn, sent_id):
        await turn.app.db.write(sent_questions.note_answered, sent_id, turn.app.now())
    return replace(await _waiting_card(turn, number), ignores_double_tap=True)


@on(Action.ANSWERED, teachers=True)
async def answered_questions(turn: Turn, number: int) -> Reply:
    """List the answered questions, so that those answered by hand can be saved for /ask."""
    say, answered = turn.say, await _questions(turn, waiting=False)
    page = Page(number, _QUESTIONS_A_PAGE, len(answered))
    blocks: list[Block] = [say(ANSWERED_TITLE, count=len(answered))]
    for sent in page.of(answered):
        found, see = await _own_answer(turn, sent)
        write = Button(say(WRITE), Action.NEW_ANSWER.id(sent.id))
        blocks += [_question_lines(say, sent, found), Row(see or write), Divider()]
    return _card(say, Action.ANSWERED, blocks, page, page.buttons(say, Action.ANSWERED.id))


@on(Action.ASK_USAGE, teachers=True)
async def usage_of_ask(turn: Turn, number: int) -> Reply:
    say, usage = turn.say, await _usage(turn)
    lists = {
        REJECTED: await _answer_lines(turn, usage.rejected),
        OPENED: await _answer_lines(turn, usage.opened),
    }
    page = Page(number, _ANSWERS_A_PAGE, max(map(len, lists.values())))
    listed = [md.lines(say(title), *page.of(it)) for title, it in lists.items() if page.of(it)]
    lead = _unsure(say, usage) or (None if listed else say(NOT_USED))
    blocks = [md.lines(say(USAGE_TITLE), lead), *listed]
    return _card(say, Action.ASK_USAGE, blocks, page, page.buttons(say, Action.ASK_USAGE.id))


async def _waiting_card(turn: Turn, number: int) -> Card:
    say, waiting = turn.say, await _questions(turn, waiting=True)
    page = Page(number, _QUESTIONS_A_PAGE, len(waiting))
    title = f"### {say(WAITING_TITLE, count=len(waiting))}"
    blocks: list[Block] = [md.lines(title, None if waiting else say(NONE_WAITING))]
    for sent in page.of(waiting):
        found, see = await _own_answer(turn, sent)
        write = Button(say(REPLY), Action.NEW_ANSWER.id(sent.id), "primary")
        done = Button(say(DISMISS), Action.DISMISS.id(sent.id, page.number))
        blocks += [_question_lines(say, sent, found), Row(write, see, done), Divider()]
    paging = page.buttons(say, lambda number: Action.WAITING.id(number, 0))
    return _card(say, Action.WAITING, blocks, page, paging)


def _card(say: Speaker, shown: Action, blocks: Sequence[Block], page: Page, paging: Row) -> Card:
    """One of the report's views, with a button for each of the others."""
    views = {
        Action.WAITING: Button(say(text.WAITING), Action.WAITING.id(0, 0)),
        Action.ANSWERED: Button(say(ANSWERED), Action.ANSWERED.id(0)),
        Action.ASK_USAGE: Button(say(USAGE), Action.ASK_USAGE.id(0)),
        Action.OWN_ANSWERS: Button(say(text.OWN_ANSWERS), Action.OWN_ANSWERS.id(0)),
    }
    others = Row(*(button for view, button in views.items() if view != shown))
    foot = md.small(say(PERIOD, days=KEPT_DAYS), page.label(say))
    return Card([*blocks, foot, paging, others], "quiz")


async def _questions(turn: Turn, *, waiting: bool) -> list[SentQuestion]:
    app = turn.app
    sent = await app.db.read_at_length(sent_questions.recent, guild_id_of(turn), app.now())
    return [it for it in sent if (it.answered_at is None) == waiting]


async def _usage(turn: Turn) -> Usage:
    return await turn.app.db.read_at_length(ask_usage.of_class, guild_id_of(turn), turn.app.now())


async def _own_answer(turn: Turn, sent: SentQuestion) -> tuple[str | None, Button | None]:
    """A line and a button for the own answer that /ask now gives to the question, if any."""
    finding, own = await ask.look_up(turn, sent.question), (await ask.catalogue_of(turn)).own
    if not (finding.confident and (entry := own.get(finding.nearest[0]))):
        return None, None
    see = Button(turn.say(SEE_ANSWER), Action.OWN_ANSWER.id(entry.answer.id, sent.id))
    return turn.say(NOW_FOUND, title=entry.answer.title), see


async def _answer_lines(turn: Turn, people: Mapping[str, int]) -> list[str]:
    titles = (await ask.catalogue_of(turn)).titles(people) if people else {}
    return [turn.say(PEOPLE, title=title, count=people[key]) for key, title in titles.items()]


def _unsure(say: Speaker, usage: Usage) -> str | None:
    if not usage.asked:
        return None
    return say(UNSURE, unsure=usage.unsure, asked=usage.asked, share=usage.unsure / usage.asked)


def _question_lines(say: Speaker, sent: SentQuestion, found: str | None) -> str:
    when = f"<t:{sent.sent_at}:d>"
    if url := url_of(sent):
        when += f" · {md.link(say(IN_CHANNEL), url)}"
    return md.lines(md.quote(_one_line(sent, _LONGEST_QUESTION)), md.small(when, found))


def _one_line(sent: SentQuestion, limit: int) -> str:
    return md.escaped(md.head(" ".join(sent.question.split()), limit))
