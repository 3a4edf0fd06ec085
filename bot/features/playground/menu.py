"""The Explore menu that leads from a run to its views, and the button that leads back."""

from collections.abc import Callable
from typing import NamedTuple

from bot.chat.turn import Turn
from bot.ui.actions import Link
from bot.ui.cards import Button, Menu, Option
from bot.ui.speaker import Speaker
from engine import Generation, Model
from quizzes.wording import Text

EXPLORE = Text("Explorer ce texte…", "Explore this text…")
BACK_TO_TEXT = Text("Retour au texte", "Back to text")


class MenuEntry(NamedTuple):
    emoji: str
    label: Text
    description: Text
    target: Callable[[int], str]  # gives the entry's button id, from a run's id
    offered: Callable[[Turn, Model], bool] = lambda turn, model: True
    for_beams: bool = False  # whether it also suits a beam search, which has no draws


_entries: list[MenuEntry] = []


def add_to_menu(*entries: MenuEntry) -> None:
    _entries.extend(entries)


def explore_menu(turn: Turn, run_id: int, run: Generation) -> Menu:
    options = [
        Option(turn.say(it.label), it.target(run_id), turn.say(it.description), it.emoji)
        for it in _entries
        if (it.for_beams or not run.settings.beams) and it.offered(turn, run.model)
    ]
    return Menu(turn.say(EXPLORE), Link.MENU.id("explore"), options)


def back_button(say: Speaker, run_id: int) -> Button:
    return Button(say(BACK_TO_TEXT), Link.OPEN.id(run_id), emoji="↩️")
