"""The way into the views of a run, and the way back."""

from bot.text import Speaker
from bot.text import explore as text
from bot.ui.actions import Action
from bot.ui.cards import Button, Menu, Option
from engine import Generation

DEFAULT_BEAMS = 4


def explore_menu(say: Speaker, run_id: int, run: Generation, with_llm: bool = False) -> Menu:
    entries = {
        "why": ("🔍", Action.WHY.id(run_id, 0)),
        "decode": ("🎮", Action.DECODE.id(run_id, 0)),
        "spin": ("🎡", Action.SPIN.id(run_id, 0, 0)),
        "compare": ("⚖️", Action.COMPARE.id(run_id, 0)),
        "temperatures": ("🌡️", Action.SWEEP.id(run_id, "temperature")),
        "contexts": ("📏", Action.SWEEP.id(run_id, "context")),
        "faults": ("🔁", Action.FAULTS.id(run_id)),
        "beams": ("🔦", Action.BEAMS.id(run_id, DEFAULT_BEAMS)),
        "versus": ("🤖", Action.VERSUS.id(run_id)),
        "share": ("📣", Action.SHARE.id(run_id)),
        "code": ("💻", Action.CODE.id(run_id, "slash")),
    }
    offered = {"share", "code"} if run.settings.beams else set(entries)
    if not with_llm:
        offered -= {"versus"}
    if (
        run.model.max_context is None
    ):  # no context to vary, and hundreds of texts would take minutes
        offered -= {"contexts", "faults"}
    options = [
        Option(say(text.ENTRIES[name][0]), target, say(text.ENTRIES[name][1]), emoji)
        for name, (emoji, target) in entries.items()
        if name in offered
    ]
    return Menu(say(text.EXPLORE), Action.MENU.id("explore"), options)


def back_button(say: Speaker, run_id: int) -> Button:
    return Button(say(text.BACK_TO_TEXT), Action.OPEN.id(run_id), emoji="↩️")
