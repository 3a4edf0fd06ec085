"""An answer's cards: for the learner who asked, for someone replying, and for the channel."""

from collections.abc import Iterator, Mapping

from bot.features.ask import wording as text
from bot.features.ask.actions import Action
from bot.features.ask.demo import demo_blocks, demo_notes
from bot.store.asking import Inquiry
from bot.ui import markdown as md
from bot.ui.actions import Link
from bot.ui.cards import MOST_OPTIONS, Block, Button, Card, Divider, Menu, Option, Row
from bot.ui.speaker import Speaker
from quizzes.faq.catalogue import Entry
from quizzes.faq.demos import demonstrate
from quizzes.faq.finding import UNANSWERED
from quizzes.labels import plain_text
from quizzes.practice import sources_on
from quizzes.wording import Text

Titles = Mapping[str, Text]  # by answer id

_OFFERS_THE_TOUR = "summary"  # the topic for learners who are lost
_ANSWERS_IN_A_MENU = MOST_OPTIONS - 1  # the last option leads to the full list

TO_LAB = Text("Essayer", "Try it")
TOUR = Text("Visite guidée", "Guided tour")
TEST = Text("Me tester", "Test me")
NOT_MINE = Text("Ce n’est pas ma question", "That’s not my question")
RELATED = Text("Questions liées…", "Related questions…")
SHOW = Text("Partager", "Share")
POST = Text("Publier cette réponse", "Post this answer")
CHANGE = Text("Changer de réponse…", "Change the answer…")
NOT_POSTED_YET = Text("Aperçu privé, en réponse à {link}", "Private preview, in reply to {link}")
SECTION = Text("Section {number} : {title}", "Section {number}: {title}")
ALSO_ASKED = Text("Pour votre autre question : **{title}**", "For your other question: **{title}**")
ALSO_UNANSWERED = Text(
    "Votre message contient une autre question, dont je ne suis pas sûr d’avoir la réponse.",
    "Your message holds another question, and I am not sure that I have its answer.",
)
SEE_LEADS = Text("Voir les pistes", "See what to try")
SEE_ANSWER = Text("Voir cette réponse", "See that answer")


def answer_card(
    say: Speaker, entry: Entry, inquiry: Inquiry, related: Titles, parts: Titles
) -> Card:
    at = entry.answer.id, inquiry.id
    return Card(
        [
            *answer_blocks(say, entry, inquiry),
            Row(*_ways_on(say, entry, inquiry), Button(say(SHOW), Action.SHOW.id(*at))),
            *_other_questions(say, entry, inquiry, parts),
            Row(next_question_button(say), Button(say(NOT_MINE), Action.NOT_MINE.id(*at))),
            _menu(say, RELATED, "related", related, inquiry),
        ]
    )


def reply_preview(say: Speaker, entry: Entry, inquiry: Inquiry, others: Titles, link: str) -> Card:
    return Card(
        [
            md.small(say(NOT_POSTED_YET, link=link)),
            *answer_blocks(say, entry, inquiry),
            Row(Button(say(POST), Action.SHOW.id(entry.answer.id, inquiry.id), "primary", "📣")),
            _menu(say, CHANGE, "change", others, inquiry),
        ]
    )


def posted_answer(say: Speaker, entry: Entry, inquiry: Inquiry, heading: str) -> Card:
    return Card(
        [
            heading,
            Divider(),
            *answer_blocks(say, entry, inquiry),
            Row(*_ways_on(say, entry, inquiry)),
            Row(next_question_button(say)),
        ]
    )


def answer_blocks(say: Speaker, entry: Entry, inquiry: Inquiry) -> list[Block]:
    answer, language = entry.answer, say.language
    shown = demonstrate(answer, inquiry.settings)
    asked = inquiry.settings if inquiry.is_answered_by(answer.id) else {}
    return [
        md.lines(f"### {answer.title[language]}", answer.text[language]),
        *demo_blocks(say, shown),
        md.lines(
            shown.caption[language] if shown.caption else None,
            md.small(*demo_notes(say, shown, asked), _where_to_read(say, entry)),
        ),
    ]


def next_question_button(say: Speaker) -> Button:
    return Button(say(text.NEXT_QUESTION), Link.ASK.id(), emoji="💬")


def option_for(say: Speaker, answer_id: str, title: Text, inquiry: Inquiry) -> Option:
    return Option(plain_title(say, title), Action.OPEN.id(answer_id, inquiry.id))


def plain_title(say: Speaker, title: Text) -> str:
    """The title without its Markdown, which menus and suggestions do not render."""
    return plain_text(title[say.language]) or title[say.language]


def _menu(say: Speaker, label: Text, name: str, titles: Titles, inquiry: Inquiry) -> Menu:
    options = [option_for(say, *it, inquiry) for it in titles.items()][:_ANSWERS_IN_A_MENU]
    everything = Option(say(text.ALL_QUESTIONS), Action.LIST.id(inquiry.id, 0), emoji="📚")
    return Menu(say(label), Link.MENU.id(name), [*options, everything])


def _ways_on(say: Speaker, entry: Entry, inquiry: Inquiry) -> list[Button | None]:
    answer = entry.answer
    to_lab = Button(say(TO_LAB), Action.TO_LAB.id(answer.id, inquiry.id), "primary")
    testable = sources_on(entry.lesson, answer.practice, answer.skill)
    return [
        to_lab if answer.demo or entry.case else None,
        Button(say(TOUR), Link.LAB.id(), "primary") if entry.topic == _OFFERS_THE_TOUR else None,
        Button(say(TEST), Action.TEST.id(entry.topic)) if testable else None,
    ]


def _other_questions(
    say: Speaker, entry: Entry, inquiry: Inquiry, parts: Titles
) -> Iterator[Block]:
    """A button for each of the other questions in the learner's message."""
    for answer_id in inquiry.parts if entry.answer.id in inquiry.parts else ():
        way_in = Action.OPEN.id(answer_id, inquiry.id)
        if answer_id == UNANSWERED:
            yield from (Divider(), say(ALSO_UNANSWERED), Row(Button(say(SEE_LEADS), way_in)))
        elif answer_id != entry.answer.id and answer_id in parts:
            yield Divider()
            yield say(ALSO_ASKED, title=parts[answer_id])
            yield Row(Button(say(SEE_ANSWER), way_in, "primary"))


def _where_to_read(say: Speaker, entry: Entry) -> str | None:
    is_beyond_the_lesson = entry.section is None and entry.topic != entry.answer.id
    if is_beyond_the_lesson or (entry.section is None and entry.link is None):
        return None
    name = entry.lesson.name[say.language]
    if entry.section:
        name = say(SECTION, number=f"{entry.answer.section:02}", title=entry.section)
    return f"📖 {md.link(name, entry.link)}"
