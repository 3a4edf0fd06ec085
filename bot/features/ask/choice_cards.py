"""The cards that offer several answers: the nearest three, and all of them."""

from collections.abc import Sequence
from itertools import chain

from bot.features.ask import wording as text
from bot.features.ask.actions import Action
from bot.features.ask.answer_card import option_for
from bot.store.asking import Inquiry
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Block, Button, Card, Divider, Menu, Row, notice
from bot.ui.speaker import Speaker
from quizzes.faq.answers import Answer
from quizzes.faq.catalogue import Entry
from quizzes.lessons import Lesson
from quizzes.wording import Text

_NEAREST = 3
_MENUS_ON_A_PAGE = 9
_OPTIONS_IN_A_MENU = 25
_LONGEST_ECHO = 200

UNSURE = Text("### Je ne suis pas sûr d’avoir la réponse", "### I am not sure I have the answer")
NOT_THAT = Text("### Plutôt l’une de celles-ci ?", "### One of these, perhaps?")
NEAREST = Text("Les questions les plus proches :", "The nearest questions:")
NONE_FITS = Text("Aucune ne convient ?", "None of them fits?")
LIST_TITLE = Text(
    "### {count:question/questions}, par section", "### {count:question/questions}, by section"
)
LIST_HELP = Text(
    "Ouvrez une section, ou posez la vôtre avec vos mots.",
    "Open a section, or ask yours in your own words.",
)
PICK_FOR_MESSAGE = Text(
    "Choisissez la réponse : vous la verrez avant de la publier.",
    "Pick the answer: you will see it before you post it.",
)
ASK = Text("Poser ma question", "Ask my question")
ALL = Text("Voir tout", "See all")
LESSON = Text("Leçon {number}", "Lesson {number}")
OTHER_QUESTIONS = Text("autres questions", "other questions")
NO_WORDS = Text(
    "Je n’y trouve pas de question. Écrivez-la en quelques mots, en français ou en anglais, "
    "comme « c’est quoi un logit ? ».",
    "I find no question in that. Write it in a few words, in French or English, "
    "such as “what is a logit?”.",
)
NO_WORDS_IN_MESSAGE = Text(
    "Je ne trouve pas de question écrite dans ce message, et je ne lis pas les images. "
    "Vous pouvez choisir la réponse vous-même.",
    "I find no written question in this message, and I do not read pictures. "
    "You can pick the answer yourself.",
)


def nearest_card(say: Speaker, title: Text, inquiry: Inquiry, answers: Sequence[Answer]) -> Card:
    numbered = list(enumerate(answers[:_NEAREST], 1))
    lines = [f"**{place}.** {answer.title[say.language]}" for place, answer in numbered]
    buttons = [
        Button(str(place), Action.OPEN.id(answer.id, inquiry.id), "primary")
        for place, answer in numbered
    ]
    blocks: list[Block] = [
        md.lines(say(title), inquiry.question and echoed(inquiry.question)),
        md.lines(say(NEAREST) if title is UNSURE else None, *lines),
        Row(*buttons, _list_button(say, inquiry)),
    ]
    if inquiry.message_id:  # it is in the channel already
        return Card(blocks)
    send = Action.SEND.id(inquiry.id) if inquiry.question else Action.WRITE.id()
    return Card(
        [
            *blocks,
            Divider(),
            md.lines(say(NONE_FITS), md.small(say(text.WHO_SEES))),
            Row(Button(say(text.ASK_CHANNEL), send, emoji="🙋")),
        ]
    )


def echoed(question: str) -> str:
    return md.quote(md.escaped(md.middle_cut(" ".join(question.split()), _LONGEST_ECHO)))


def wordless_card(say: Speaker, inquiry: Inquiry) -> Card:
    if inquiry.message_id:
        return notice(say(NO_WORDS_IN_MESSAGE), Row(_list_button(say, inquiry)))
    ask = Button(say(ASK), Link.ASK.id(), "primary")
    return notice(say(NO_WORDS), Row(ask, _list_button(say, inquiry)))


def list_card(
    say: Speaker, sections: Sequence[Sequence[Entry]], inquiry: Inquiry, page: int
) -> Card:
    entries = list(chain(*sections))
    several_lessons = len({entry.lesson.id for entry in entries}) > 1
    groups = [
        section[start : start + _OPTIONS_IN_A_MENU]
        for section in sections
        for start in range(0, len(section), _OPTIONS_IN_A_MENU)
    ]
    menus = [
        Menu(
            _section_name(say, group[0], several_lessons),
            Link.MENU.id("section", place),
            [option_for(say, entry.answer, inquiry.id) for entry in group],
        )
        for place, group in enumerate(groups)
    ]
    pages = [menus[at : at + _MENUS_ON_A_PAGE] for at in range(0, len(menus), _MENUS_ON_A_PAGE)]
    page %= len(pages)
    more = Button(say(common.NEXT_PAGE), Action.LIST.id(inquiry.id, (page + 1) % len(pages)))
    return Card(
        [
            md.lines(
                say(LIST_TITLE, count=len(entries)),
                say(PICK_FOR_MESSAGE if inquiry.message_id else LIST_HELP),
            ),
            *pages[page],
            Row(
                None if inquiry.message_id else Button(say(ASK), Link.ASK.id(), "primary"),
                more if len(pages) > 1 else None,
            ),
        ]
    )


def _list_button(say: Speaker, inquiry: Inquiry) -> Button:
    return Button(say(ALL), Action.LIST.id(inquiry.id, 0))


def _section_name(say: Speaker, entry: Entry, with_lesson: bool) -> str:
    title = (entry.section or OTHER_QUESTIONS)[say.language]
    name = title[:1].upper() + title[1:]
    if entry.section:
        name = f"{entry.answer.section:02} · {name}"
    if with_lesson:
        name = f"{_short_name(say, entry.lesson)} › {name}"
    return md.head(name, 140)


def _short_name(say: Speaker, lesson: Lesson) -> str:
    if lesson.number is None:
        return md.head(lesson.title[say.language], 24)
    return say(LESSON, number=f"{lesson.number:02}")
