"""What teachers see of /ask: in their report, and when they preview a lesson."""

from collections.abc import Sequence

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.turn import Turn
from bot.features.ask import inquiries
from bot.features.ask.actions import Action
from bot.features.ask.answer_card import answer_blocks
from bot.store import ask_usage, sent_questions
from bot.store.asking import Inquiry
from bot.store.runs import KEPT_DAYS
from bot.store.sent_questions import SentQuestion
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Block, Button, Card, Row
from bot.ui.speaker import Speaker
from quizzes.faq.answers import Answer
from quizzes.lessons import Lesson
from quizzes.wording import Text

_IN_SUMMARY = 3
_ON_A_PAGE = 5
_LONGEST_SENT = 240
_LONGEST_PHRASINGS = 200

QUESTIONS = Text("Questions posées", "Questions asked")
TITLE = Text(
    "### Questions posées\n-# Sur {days} jours, toutes leçons confondues",
    "### Questions asked\n-# Over {days} days, on all lessons",
)
MOST_OPENED = Text("**Réponses les plus ouvertes**", "**Answers most opened**")
OPENED = Text("- {title} · {count:personne/personnes}", "- {title} · {count:person/people}")
SENT = Text(
    "**{count:question envoyée/questions envoyées} au salon**",
    "**{count:question/questions} sent to the channel**",
)
TO_WRITE = Text(
    "Faute de réponse : de quoi écrire vos prochains `[[answers]]`.",
    "For want of an answer: your next `[[answers]]` to write.",
)
NOTHING_YET = Text(
    "Personne n’a encore ouvert de réponse ni envoyé de question avec `/ask`.",
    "Nobody has opened an answer or sent a question with `/ask` yet.",
)
PHRASINGS = Text("Formulations : {phrasings}", "Phrasings: {phrasings}")
RELATED = Text("Questions liées : {ids}", "Related: {ids}")


async def report_summary(turn: Turn) -> str | None:
    """A few lines for the class report. None until someone has asked something."""
    opened, sent = await _gathered(turn)
    lists = {
        turn.say(MOST_OPENED): opened[:_IN_SUMMARY],
        turn.say(SENT, count=len(sent)): [_sent_line(it, 80) for it in sent[:_IN_SUMMARY]],
    }
    # Without a blank line, Markdown takes a heading for the rest of the item above it.
    return "\n\n".join(md.lines(title, *items) for title, items in lists.items() if items) or None


def report_button(say: Speaker) -> Button:
    return Button(say(QUESTIONS), Action.REPORT.id(0, 1))


@on(Action.REPORT, teachers=True)
async def report(turn: Turn, page: int, as_new_message: bool) -> Reply:
    card = _report_card(turn.say, *await _gathered(turn), page)
    return NewMessage(card) if as_new_message else card


async def preview_blocks(turn: Turn, lesson: Lesson, answer: Answer) -> list[Block]:
    """The answer as learners will see it, then what they are not shown."""
    say, entry = turn.say, (await inquiries.catalogue_of(turn)).entry_in(lesson, answer)
    blocks = await inquiries.running_demo(
        turn, entry, Inquiry(), lambda: answer_blocks(say, entry, Inquiry())
    )
    phrasings = md.head(
        " | ".join(" ".join(it.split()) for it in answer.phrasings), _LONGEST_PHRASINGS
    )
    hidden = md.small(
        say(PHRASINGS, phrasings=md.escaped(phrasings)) if phrasings else None,
        say(RELATED, ids=" ".join(map(md.code, answer.related))) if answer.related else None,
    )
    return [*blocks, hidden]


async def _gathered(turn: Turn) -> tuple[list[str], list[SentQuestion]]:
    """A line for each answer that was opened, and the questions that were sent."""
    db, now, guild_id = turn.app.db, turn.app.now(), turn.interaction.guild_id or 0
    opened = (await db.read_at_length(ask_usage.of_class, guild_id, now)).opened
    entries = (await inquiries.catalogue_of(turn)).entries if opened else {}
    lines = [
        turn.say(OPENED, title=entries[answer_id].answer.title, count=count)
        for answer_id, count in opened.items()
        if answer_id in entries
    ]
    return lines, await db.read_at_length(sent_questions.recent, guild_id, now)


def _report_card(
    say: Speaker, opened: Sequence[str], sent: Sequence[SentQuestion], page: int
) -> Card:
    page = max(0, min(page, (max(len(opened), len(sent)) - 1) // _ON_A_PAGE))
    start, end = page * _ON_A_PAGE, (page + 1) * _ON_A_PAGE
    questions = [f"{_sent_line(it, _LONGEST_SENT)} (<t:{it.sent_at}:d>)" for it in sent[start:end]]
    previous = Button(say(common.PREVIOUS_PAGE), Action.REPORT.id(page - 1, 0))
    following = Button(say(common.NEXT_PAGE), Action.REPORT.id(page + 1, 0))
    return Card(
        [
            say(TITLE, days=KEPT_DAYS),
            None if opened or sent else say(NOTHING_YET),
            md.lines(say(SENT, count=len(sent)), md.small(say(TO_WRITE)), *questions)
            if questions
            else None,
            md.lines(say(MOST_OPENED), *opened[start:end]) if opened[start:end] else None,
            Row(previous if page else None, following if opened[end:] or sent[end:] else None),
        ],
        "quiz",
    )


def _sent_line(sent: SentQuestion, limit: int) -> str:
    return f"- {md.escaped(md.head(' '.join(sent.question.split()), limit))}"
