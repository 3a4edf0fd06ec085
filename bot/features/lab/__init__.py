"""/generate and /temperature."""

from bot.features.lab import generate, temperature
from bot.features.lab.channel_copy import allow_showing, post_once, show_button, show_option
from bot.features.lab.entry_points import first_card, open_case, start_id
from bot.features.lab.forms import refused_card, settings_fields
from bot.features.lab.menu import MenuEntry, add_to_menu, back_button
from bot.features.lab.options import setting_options
from bot.features.lab.runs import fitted, load, load_draft, load_text, named_model, save
from bot.features.lab.showing import picked_note, show
from bot.features.lab.text_card import whole_texts

__all__ = [
    "COMMANDS",
    "MenuEntry",
    "add_to_menu",
    "allow_showing",
    "back_button",
    "first_card",
    "fitted",
    "load",
    "load_draft",
    "load_text",
    "named_model",
    "open_case",
    "picked_note",
    "post_once",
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
