"""The settings that a question holds, such as « top k 5 » or « T=1,3 »."""

import re
from collections.abc import Iterator
from contextlib import suppress

from engine.parsing import read_number, read_setting
from engine.settings import SettingError
from quizzes.faq.spelling import folded

_NAMES = {
    "temperature": r"temperatures?|tempe?|t°?",
    "top_k": r"top[ _-]?k|k(?= ?= ?| a | de )",
    "top_p": r"top[ _-]?p|nucleus|p(?= ?= ?| a | de )",
    "min_p": r"min[ _-]?p",
    "frequency_penalty": r"frequency[ _-]?penalty|penalite de frequence",
    "presence_penalty": r"presence[ _-]?penalty|penalite de presence",
    "seed": r"seed|graine",
    "max_tokens": r"max[ _-]?(?:new[ _-])?tokens?|tokens max",
    "context": r"contexte?",
    "beams": r"(?:num_)?beams|largeur (?:de|du) faisceau",
}
_NAMES_AFTER_A_VALUE = {
    "temperature": r"(?:de|en) (?:temperature|temp)",
    "top_k": r"(?:de|en) top[ _-]?k",
    "top_p": r"(?:de|en) top[ _-]?p",
    "max_tokens": r"tokens (?:au )?max(?:imum|i)?",
    "context": r"(?:caracteres?|lettres?) de contexte|characters? of context",
    "beams": r"beams|faisceaux",
}
_IN_WORDS = {"zero": "0", "nulle": "0", "un caractere": "1", "one character": "1"}

_LINK = (
    r"(?: (?:est|is|vaut|(?:regle|fixe|mise?|egale?)e?|set|equals?)){0,2}"
    r"(?: ?[=:]| (?:a|de|sur|of|at|to)| d['’])? ?"
)
_NUMBER = r"[-−]?(?:\d{1,3}(?: \d{3}){1,5}|\d*[.,]\d+|\d+)(?:e-?\d+)?(?: ?%)?"
# What shows that a number is only the start of something, counts something else, or opens a range.
_NOT_A_VALUE = (
    r"\w|[.,/-]\d| \d{3}\b| ?[%°]| (?:a|to) [.,]?\d"
    r"| (?:fois|times|degres?|degrees?|minutes?|heures?|hours?|jours?|days?|ans)\b"
)
_VALUE = rf"(?P<value>{_NUMBER}|{'|'.join(_IN_WORDS)})"
# In one pattern, so that the p of « min p = 0,1 » is not read a second time as top-p.
_NAME_FIRST = re.compile(
    rf"(?<![\w'’])(?:{'|'.join(f'(?P<{key}>{name})' for key, name in _NAMES.items())})"
    rf"{_LINK}{_VALUE}(?!{_NOT_A_VALUE})"
)
_VALUE_FIRST = re.compile(
    rf"(?<![\w.,/-]){_VALUE} "
    rf"(?:{'|'.join(f'(?P<{key}>{name})' for key, name in _NAMES_AFTER_A_VALUE.items())})\b"
)
_QUOTES_AND_MARKDOWN = re.compile(r'[*`"«»“”()]')
_LARGEST_ECHOED = 10**15


def settings_in(question: str) -> dict[str, float | int]:
    """Values by the name of their field in `Settings`. Of several, the first in range counts."""
    settings: dict[str, float | int] = {}
    for name, typed in _mentions(question):
        with suppress(SettingError):
            settings.setdefault(name, read_setting(name, typed))
    return settings


def values_in(question: str) -> dict[str, float | int]:
    """As `settings_in`, with those out of range too, to say that they were not used."""
    values = settings_in(question)
    for name, typed in _mentions(question):
        if (number := read_number(typed)) and abs(number.value) < _LARGEST_ECHOED:
            values.setdefault(name, float(number.value / 100 if number.percent else number.value))
    return values


def _mentions(question: str) -> Iterator[tuple[str, str]]:
    text = " ".join(_QUOTES_AND_MARKDOWN.sub(" ", folded(question)).split())
    for found in (*_NAME_FIRST.finditer(text), *_VALUE_FIRST.finditer(_NAME_FIRST.sub(";", text))):
        name = next(key for key, typed in found.groupdict().items() if typed and key != "value")
        yield name, _IN_WORDS.get(found["value"], found["value"])
