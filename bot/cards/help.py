"""/help and /language."""

from bot.text import Speaker
from bot.text import help as text
from bot.text import progress as progress_text
from bot.text import tour as tour_text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Button, Card, Divider, Row

_FIRST = ("lab", "generate", "temperature", "quiz")
_THEN = ("progress", "restore", "language")
_TEACHERS = ("live", "course report", "course export", "course preview", "course reload")


def help_card(say: Speaker, teacher: bool) -> Card:
    return Card(
        [
            say(text.HELP),
            md.lines(*(f"`/{name}` {say(text.COMMANDS[name])}" for name in _FIRST)),
            md.small(
                *(f"`/{name}` {say(text.COMMANDS[name])}" for name in _THEN + _TEACHERS * teacher)
            ),
            Divider(),
            md.small(say(text.STORED_IN_SHORT)),
            # Last, where a phone's screen is after a long card.
            Row(
                Button(say(tour_text.START), Action.LAB.id(), "primary"),
                Button(say(progress_text.MY_DATA), Action.MY_DATA.id()),
            ),
        ]
    )


def language_card(say: Speaker) -> Card:
    buttons = [
        Button(name, Action.LANGUAGE.id(language), emoji="✔️" if language == say.language else None)
        for language, name in text.LANGUAGE_NAMES.items()
    ]
    return Card([md.lines(say(text.SPEAKING), md.small(say(text.CORPUS_STAYS))), Row(*buttons)])
