"""The cards that offer several answers: the nearest three, and all of them."""

from collections.abc import Sequence
from itertools import chain

from bot.features.ask import wording as text
from bot.features.ask.actions import Action
from bot.features.ask.answer_card import Titles, next_question_button, option_for
from bot.store.asking import Inquiry
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import MOST_OPTIONS, Block, Button, Card, Divider, Menu, Row, notice
from bot.ui.pages import Page
from bot.ui.speaker import Speaker
from quizzes.faq.catalogue import OWN_NUMBERS, Entry
from quizzes.faq.worked import doubt_about
from quizzes.lessons import Lesson
from quizzes.wording import Text

_NEAREST = 3
_MENUS_ON_A_PAGE = 9
_LONGEST_ECHO = 200
_NAMES_SHOWN, _LONGEST_NAME = 3, 40

UNSURE = Text("### Je ne suis pas sûr d’avoir la réponse", "### I am not sure I have the answer")
NOT_THAT = Text("### Plutôt l’une de celles-ci ?", "### One of these, perhaps?")
NEAREST = Text("Les questions les plus proches :", "The nearest questions:")
NOTHING_ON = Text(
    "Aucune de mes réponses ne traite de {names} dans ce cas.",
    "None of my answers deals with {names} in this case.",
)
BACKGROUND = Text("Pour le contexte :", "For background:")
WHAT_I_KNOW = Text(
    "Je réponds sur les sujets du cours, comme la température, top-k, top-p ou la seed.",
    "I cover the course’s subjects, such as temperature, top-k, top-p or the seed.",
)
WHICH_READING = Text("### Comment lire vos nombres ?", "### How should I read your numbers?")
NONE_FITS = Text("Aucune ne convient ?", "None of them fits?")
LIST_TITLE = Text("### {count:sujet/sujets}, par section", "### {count:topic/topics}, by section")
LIST_HELP = Text(
    "Ouvrez une section, ou posez votre question avec vos mots.",
    "Open a section, or ask your question in your own words.",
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


def unsure_card(
    say: Speaker, inquiry: Inquiry, nearest: Titles, unknown_names: Sequence[str] = ()
) -> Card:
    if inquiry.numbers and nearest and nearest.keys() <= OWN_NUMBERS.keys():
        heading = md.lines(say(WHICH_READING), doubt_about(inquiry.numbers)[say.language])
        return _choice_card(say, inquiry, heading, None, nearest)
    names = ", ".join(md.typed(name, _LONGEST_NAME) for name in unknown_names[:_NAMES_SHOWN])
    why = say(NOTHING_ON, names=names) if names else None if nearest else say(WHAT_I_KNOW)
    heading = md.lines(say(UNSURE), _echo_of(inquiry))
    above = md.lines(why, say(BACKGROUND if names else NEAREST) if nearest else None)
    return _choice_card(say, inquiry, heading, above, nearest)


def rejected_card(say: Speaker, inquiry: Inquiry, others: Titles) -> Card:
    heading = md.lines(say(NOT_THAT if others else UNSURE), _echo_of(inquiry))
    return _choice_card(say, inquiry, heading, None, others)


def _choice_card(
    say: Speaker, inquiry: Inquiry, heading: str, above_list: str | None, titles: Titles
) -> Card:
    numbered = list(enumerate(list(titles)[:_NEAREST], 1))
    lines = [f"**{place}.** {titles[answer_id][say.language]}" for place, answer_id in numbered]
    buttons = [
        Button(str(place), Action.OPEN.id(answer_id, inquiry.id), "primary")
        for place, answer_id in numbered
    ]
    blocks: list[Block] = [
        heading,
        md.lines(above_list, *lines),
        Row(*buttons, _list_button(say, inquiry)),
    ]
    if inquiry.message_id:  # the question is a message in the channel already
        return Card(blocks)
    return Card([*blocks, Divider(), *_ways_out(say, inquiry, say(NONE_FITS) if titles else None)])


def _ways_out(say: Speaker, inquiry: Inquiry, lead: str | None) -> list[Block]:
    send = Action.SEND.id(inquiry.id) if inquiry.question else Action.WRITE.id()
    return [
        md.lines(lead, md.small(say(text.WHO_SEES))),
        Row(Button(say(text.ASK_CHANNEL), send, emoji="🙋"), next_question_button(say)),
    ]


def _echo_of(inquiry: Inquiry) -> str | None:
    return inquiry.question and echoed(inquiry.question)


def echoed(question: str) -> str:
    return md.quote(md.escaped(md.middle_cut(" ".join(question.split()), _LONGEST_ECHO)))


def wordless_card(say: Speaker, inquiry: Inquiry) -> Card:
    if inquiry.message_id:
        return notice(say(NO_WORDS_IN_MESSAGE), Row(_list_button(say, inquiry)))
    ask = Button(say(ASK), Link.ASK.id(), "primary")
    return notice(say(NO_WORDS), Row(ask, _list_button(say, inquiry)))


def list_card(
    say: Speaker, sections: Sequence[Sequence[Entry]], inquiry: Inquiry, number: int
) -> Card:
    entries = list(chain(*sections))
    several_lessons = len({entry.lesson.id for entry in entries}) > 1
    groups = [
        section[start : start + MOST_OPTIONS]
        for section in sections
        for start in range(0, len(section), MOST_OPTIONS)
    ]
    menus = [
        Menu(
            _section_name(say, group[0], several_lessons),
            Link.MENU.id("section", place),
            [option_for(say, it.answer.id, it.answer.title, inquiry) for it in group],
        )
        for place, group in enumerate(groups)
    ]
    page = Page(number, _MENUS_ON_A_PAGE, len(menus))
    more = Button(say(common.NEXT_PAGE), Action.LIST.id(inquiry.id, page.number + 1))
    # A typed question stays on the card, with the button that sends it to the channel.
    is_waiting = inquiry.question and not inquiry.sent
    ask = None if inquiry.message_id or is_waiting else Button(say(ASK), Link.ASK.id(), "primary")
    return Card(
        [
            md.lines(
                say(LIST_TITLE, count=len(entries)),
                say(PICK_FOR_MESSAGE if inquiry.message_id else LIST_HELP),
            ),
            *page.of(menus),
            Row(ask, more if page.total > 1 else None),
            *([Divider(), _echo_of(inquiry), *_ways_out(say, inquiry, None)] if is_waiting else []),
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
