"""/generate and /temperature."""

from bot.features.lab import generate, temperature
from bot.features.lab.forms import refused_card, settings_fields
from bot.features.lab.menu import back_button
from bot.features.lab.options import suggesters, typed_options
from bot.features.lab.runs import fitted, load, load_draft, load_text, named_model, save
from bot.features.lab.showing import picked_note, show

__all__ = [
    "COMMANDS",
    "back_button",
    "fitted",
    "load",
    "load_draft",
    "load_text",
    "named_model",
    "picked_note",
    "refused_card",
    "save",
    "settings_fields",
    "show",
    "suggesters",
    "typed_options",
]

COMMANDS = [generate.COMMAND, temperature.COMMAND]
