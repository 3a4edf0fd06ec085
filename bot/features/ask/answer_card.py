"""An answer: for the learner who asked, for whoever answers a message, and for the channel."""

import re
from collections.abc import Mapping, Sequence

from bot.features.ask import wording as text
from bot.features.ask.actions import Action
from bot.features.ask.demo import demo_blocks, demo_notes
from bot.store.asking import Inquiry
from bot.ui import markdown as md
from bot.ui.actions import Link
from bot.ui.cards import Block, Button, Card, Divider, Menu, Option, Row
from bot.ui.speaker import Speaker
from quizzes.faq.answers import Answer
from quizzes.faq.catalogue import Entry
from quizzes.faq.demos import demonstrate
from quizzes.practice import sources_on
from quizzes.wording import Text

TO_LAB = Text("Labo", "Lab")
TEST = Text("Me tester", "Test me")
MORE = Text("Plus…", "More…")
NOT_MINE = Text("Ce n’est pas ma question", "That’s not my question")
RELATED = Text("Questions liées…", "Related questions…")
SHOW = Text("Partager", "Share")
POST = Text("Publier cette réponse", "Post this answer")
CHANGE = Text("Changer de réponse…", "Change the answer…")
NOT_POSTED_YET = Text("Aperçu privé, en réponse à {link}", "Private preview, in reply to {link}")
SECTION = Text("Section {number} : {title}", "Section {number}: {title}")


def answer_card(
    say: Speaker, entry: Entry, inquiry: Inquiry, related: Sequence[Answer], *, whole: bool
) -> Card:
    at = entry.answer.id, inquiry.id
    # A related answer is not the answer to what was typed, so the inquiry does not follow.
    options = [*(option_for(say, answer, 0) for answer in related), _list_option(say, 0)]
    has_more = not whole and entry.answer.lead[say.language] != entry.answer.text[say.language]
    return Card(
        [
            *answer_blocks(say, entry, inquiry.settings, whole=whole),
            Row(*_ways_on(say, entry, inquiry), Button(say(SHOW), Action.SHOW.id(*at))),
            Row(
                Button(say(MORE), Action.MORE.id(*at)) if has_more else None,
                Button(say(NOT_MINE), Action.NOT_MINE.id(*at)),
            ),
            Menu(say(RELATED), Link.MENU.id("related"), options),
        ]
    )


def reply_preview(
    say: Speaker, entry: Entry, inquiry: Inquiry, others: Sequence[Answer], link: str
) -> Card:
    options = [option_for(say, answer, inquiry.id) for answer in others]
    return Card(
        [
            md.small(say(NOT_POSTED_YET, link=link)),
            *answer_blocks(say, entry, inquiry.settings),
            Row(Button(say(POST), Action.SHOW.id(entry.answer.id, inquiry.id), "primary", "📣")),
            Menu(say(CHANGE), Link.MENU.id("change"), [*options, _list_option(say, inquiry.id)]),
        ]
    )


def posted_answer(say: Speaker, entry: Entry, inquiry: Inquiry, heading: str) -> Card:
    return Card(
        [
            heading,
            Divider(),
            *answer_blocks(say, entry, inquiry.settings),
            Row(*_ways_on(say, entry, inquiry)),
        ]
    )


def answer_blocks(
    say: Speaker, entry: Entry, asked: Mapping[str, float], *, whole: bool = True
) -> list[Block]:
    answer, shown, language = entry.answer, demonstrate(entry.answer, asked), say.language
    return [
        md.lines(
            f"### {answer.title[language]}", (answer.text if whole else answer.lead)[language]
        ),
        *demo_blocks(say, shown),
        md.lines(
            shown.caption[language] if shown.caption else None,
            md.small(*demo_notes(say, shown, asked), _where_to_read(say, entry)),
        ),
    ]


def option_for(say: Speaker, answer: Answer, inquiry_id: int) -> Option:
    return Option(plain_title(say, answer), Action.OPEN.id(answer.id, inquiry_id))


def plain_title(say: Speaker, answer: Answer) -> str:
    """For menus and suggestions, which show Markdown as it is typed."""
    title = answer.title[say.language]
    return re.sub(r"\\(\W|_)|`|\*\*", lambda found: found[1] or "", title) or title


def _list_option(say: Speaker, inquiry_id: int) -> Option:
    return Option(say(text.ALL_QUESTIONS), Action.LIST.id(inquiry_id, 0), emoji="📚")


def _ways_on(say: Speaker, entry: Entry, inquiry: Inquiry) -> list[Button | None]:
    answer = entry.answer
    to_lab = Button(say(TO_LAB), Action.TO_LAB.id(answer.id, inquiry.id), "primary")
    testable = sources_on(entry.lesson, answer.practice, answer.skill)
    return [
        to_lab if answer.demo else None,
        Button(say(TEST), Action.TEST.id(answer.id)) if testable else None,
    ]


def _where_to_read(say: Speaker, entry: Entry) -> str | None:
    if entry.section is None and entry.link is None:
        return None
    name = entry.lesson.name[say.language]
    if entry.section:
        name = say(SECTION, number=f"{entry.answer.section:02}", title=entry.section)
    return f"📖 {md.link(name, entry.link)}"
