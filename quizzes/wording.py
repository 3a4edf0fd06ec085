"""Text in the two languages, and numbers written the way each one writes them."""

import re
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from string import Formatter
from typing import Literal

Language = Literal["fr", "en"]
LANGUAGES: tuple[Language, ...] = ("fr", "en")

NO_BREAK = "\u00a0"
_CODE_OR_SIGN = r"(?s)(```.*?```|`[^`]*`)| (?=[=÷×≈] )|(?<= [=÷×≈]) "
_TIES = {
    "fr": re.compile(_CODE_OR_SIGN + r"| (?=[:;!?%»])|(?<=«) "),
    "en": re.compile(_CODE_OR_SIGN),
}


@dataclass(frozen=True)
class Text:
    """A text in French and English, held in one value so that neither can be forgotten.

    As a template it takes `{x}` (a string, a number or a Text), `{x:%}` (a share), `{x:.2}` (two
    decimals) and `{x:token/tokens}` (a count and its noun).
    """

    fr: str
    en: str

    @classmethod
    def same(cls, text: str) -> "Text":
        return cls(text, text)

    def __getitem__(self, language: Language) -> str:
        return self.fr if language == "fr" else self.en

    def render(self, language: Language, /, **values: object) -> str:
        return "".join(
            literal + ("" if name is None else _field(values[name], spec or "", language))
            for literal, name, spec, _ in _parsed(self[language], language)
        )

    def fill(self, **values: object) -> "Text":
        return Text(self.render("fr", **values), self.render("en", **values))

    def join(self, parts: "list[Text]") -> "Text":
        fr, en = (self.render(lang).join(part[lang] for part in parts) for lang in LANGUAGES)
        return Text(fr, en)


def typeset(text: str, language: Language) -> str:
    """Put no-break spaces in `T = 1` and around French punctuation, except inside code."""
    return _TIES[language].sub(lambda found: found[1] or NO_BREAK, text)


def number(value: float, language: Language, decimals: int | None = None) -> str:
    """Format a number. It is exact unless `decimals` is given, so a setting can be typed back."""
    if decimals is not None:
        written = f"{rounded(value, decimals) + 0:,}"
    else:
        written = f"{value:,}".removesuffix(".0")
    written = written.replace("-", "−", 1) if written.startswith("-") else written
    return written.replace(",", NO_BREAK).replace(".", ",") if language == "fr" else written


def percent(share: float, language: Language) -> str:
    """A share as a whole percentage, with a decimal if it would wrongly read 0 % or 100 %."""
    points, bound = share * 100, ""
    if 0 < points < 0.05 or 99.95 <= points < 100 - 1e-9:
        points, bound = (0.1, f"<{NO_BREAK}") if points < 1 else (99.9, f">{NO_BREAK}")
    decimals = int(0 < points < 0.95 or 99.5 <= points < 100 - 1e-9)
    sign = f"{NO_BREAK}%" if language == "fr" else "%"
    return f"{bound}{number(points, language, decimals)}{sign}"


def rounded(value: float, decimals: int = 0) -> Decimal:
    """Round halves up, as at school, rather than to even."""
    return Decimal(f"{value:.9f}").quantize(Decimal(10) ** -decimals, ROUND_HALF_UP)


@lru_cache(maxsize=4096)
def _parsed(
    template: str, language: Language
) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(typeset(template, language)))


def _field(value: object, spec: str, language: Language) -> str:
    if isinstance(value, Text):
        return value[language]
    if not isinstance(value, int | float):
        return str(value)
    if spec == "%":
        return percent(value, language)
    if "/" in spec:
        singular = value == 1 or (value == 0 and language == "fr")
        return f"{number(value, language)}{NO_BREAK}{spec.split('/')[not singular]}"
    return number(value, language, int(spec[1:]) if spec else None)
