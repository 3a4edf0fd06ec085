"""The settings that a question holds, such as « top k 5 » or « T=1,3 »."""

import re
import unicodedata
from collections.abc import Iterator

from engine.parsing import read_number
from engine.settings import RANGES, SETTINGS, SettingError, checked
from quizzes.faq.spelling import CHARACTERS_READ, folded

# Every setting is known by its own name. These are the other ways in which people name them.
_OTHER_NAMES = {
    "temperature": r"temperatures?|tempe?|t°?",
    "top_k": r"k(?= ?= ?| a | de | vaut | is )",
    "top_p": r"nucleus|p(?= ?= ?| a | de | vaut | is )",
    "frequency_penalty": r"penalite de frequence",
    "presence_penalty": r"penalite de presence",
    "seed": r"graine",
    "max_tokens": r"max[ _-]?(?:new[ _-]|completion[ _-])?tokens?|tokens max|num_predict",
    "context": r"contexte",
    "beams": r"num_beams|largeur (?:de|du) faisceau",
}
_NAMES = {
    name: "|".join(filter(None, [_OTHER_NAMES.get(name), name.replace("_", "[ _-]?")]))
    for name in RANGES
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
_NUMBER = r"[-−]?(?:[1-9]\d{0,2}(?:[ ,]\d{3}){1,5}|\d*[.,]\d+|\d+)(?:e-?\d+)?(?: ?%)?"
# What follows a number that only starts something, counts something else, or opens a range.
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
_QUOTES_AND_MARKDOWN = re.compile(r"""[*`"«»“”()]|(?<!\w)'|'(?!\w)""")
# In « 1) à quoi sert la température 2) … », the 2 is not a temperature.
_FIRST_OF_TWO_QUESTIONS = re.compile(r"(?<!\S)1\) ")
_SECOND_QUESTION = re.compile(r" [23]\) (?=\D)")
_LARGEST_ECHOED = 10**15
SETTING_MARK = "¦"


def settings_in(question: str) -> dict[str, float]:
    """The question's settings, by field name. Of several values, the first in range counts.

    A value out of range is kept too, so that the reply can say why it was not used.
    """
    found = list(every_setting_in(question))
    allowed = [(name, value) for name, value in found if in_range(name, value) is not None]
    return dict(reversed(found)) | dict(reversed(allowed))


def every_setting_in(question: str) -> Iterator[tuple[str, float]]:
    for found in _matches(folded(_tidied(question))):
        name = next(key for key, typed in found.groupdict().items() if typed and key != "value")
        if (value := value_for(name, _IN_WORDS.get(found["value"], found["value"]))) is not None:
            yield name, value


def without_settings(question: str) -> str:
    """The question on one line, with `SETTING_MARK` in place of each setting and its value."""
    text = _tidied(question)
    # Folding one character at a time keeps the matches' positions valid in `text`.
    aligned = text.translate({ord(it): folded(it)[:1] or " " for it in set(text)})
    for found in sorted(_matches(aligned), key=re.Match.start, reverse=True):
        text = f"{text[: found.start()]} {SETTING_MARK} {text[found.end() :]}"
    return text


def value_for(name: str, typed: str) -> float | None:
    """A typed number as a value of that setting, in range or not."""
    # A setting that has no decimals can only mean a thousand by "1,000".
    number = read_number(typed, decimal_comma=not RANGES[name].whole)
    if number is None or abs(number.value) >= _LARGEST_ECHOED:
        return None
    if number.percent and not SETTINGS[name].share:
        return None
    value = float(number.value / 100 if number.percent else number.value)
    return int(value) if RANGES[name].whole and value.is_integer() else value


def in_range(name: str, value: float) -> float | None:
    """The value as the engine takes it, or None if the engine refuses it."""
    try:
        return checked(name, int(value) if RANGES[name].whole and value % 1 == 0 else value)
    except SettingError:
        return None


def _tidied(question: str) -> str:
    text = unicodedata.normalize("NFKC", question[:CHARACTERS_READ])[:CHARACTERS_READ]
    if _FIRST_OF_TWO_QUESTIONS.search(text):
        text = _SECOND_QUESTION.sub(" ; ", text)
    return " ".join(_QUOTES_AND_MARKDOWN.sub(" ", text).replace("\n", " ; ").split())


def _matches(text: str) -> list[re.Match[str]]:
    rest = _NAME_FIRST.sub(lambda found: ";" * len(found[0]), text)
    return [*_NAME_FIRST.finditer(text), *_VALUE_FIRST.finditer(rest)]
