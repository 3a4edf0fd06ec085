"""The way into the views of a run, and the way back."""

from bot.features.lab.actions import Action
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Button, Menu, Option
from bot.ui.speaker import Speaker
from engine import Generation
from quizzes.wording import Text

DEFAULT_BEAMS = 4

EXPLORE = Text("Explorer ce texte…", "Explore this text…")
BACK_TO_TEXT = Text("Retour au texte", "Back to the text")


def explore_menu(say: Speaker, run_id: int, run: Generation, with_llm: bool = False) -> Menu:
    entries = {
        "why": ("🔍", Link.WHY.id(run_id, 0)),
        "decode": ("🎮", Link.DECODE.id(run_id, 0)),
        "spin": ("🎡", Link.SPIN.id(run_id, 0, 0)),
        "compare": ("⚖️", Link.COMPARE.id(run_id, 0)),
        "temperatures": ("🌡️", Link.SWEEP.id(run_id, "temperature")),
        "contexts": ("📏", Link.SWEEP.id(run_id, "context")),
        "faults": ("🔁", Link.FAULTS.id(run_id)),
        "beams": ("🔦", Action.BEAMS.id(run_id, DEFAULT_BEAMS)),
        "versus": ("🤖", Link.VERSUS.id(run_id)),
        "share": ("📣", Link.SHARE.id(run_id)),
        "code": ("💻", Link.CODE.id(run_id, "slash")),
    }
    offered = {"share", "code"} if run.settings.beams else set(entries)
    if not with_llm:
        offered -= {"versus"}
    if (
        run.model.max_context is None
    ):  # no context to vary, and hundreds of texts would take minutes
        offered -= {"contexts", "faults"}
    options = [
        Option(say(common.ENTRIES[name][0]), target, say(common.ENTRIES[name][1]), emoji)
        for name, (emoji, target) in entries.items()
        if name in offered
    ]
    return Menu(say(EXPLORE), Link.MENU.id("explore"), options)


def back_button(say: Speaker, run_id: int) -> Button:
    return Button(say(BACK_TO_TEXT), Link.OPEN.id(run_id), emoji="↩️")
