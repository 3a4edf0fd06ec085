"""/generate and /temperature."""

from bot.features.playground import generate, temperature
from bot.features.playground.channel_copy import allow_showing, show_button, show_option
from bot.features.playground.entry_points import open_case, start_id
from bot.features.playground.forms import refused_card, settings_fields
from bot.features.playground.menu import MenuEntry, add_to_menu, back_button
from bot.features.playground.options import setting_options
from bot.features.playground.recipe_card import picked_note, show
from bot.features.playground.runs import fitted, load, load_draft, load_text, named_model, save
from bot.features.playground.text_card import whole_texts

__all__ = [
    "COMMANDS",
    "MenuEntry",
    "add_to_menu",
    "allow_showing",
    "back_button",
    "fitted",
    "load",
    "load_draft",
    "load_text",
    "named_model",
    "open_case",
    "picked_note",
    "refused_card",
    "save",
    "setting_options",
    "settings_fields",
    "show",
    "show_button",
    "show_option",
    "start_id",
    "whole_texts",
]

COMMANDS = [generate.COMMAND, temperature.COMMAND]
