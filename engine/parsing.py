"""Numbers as people type them."""

import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

from engine.settings import RANGES, SETTINGS, SettingError, checked

_NUMBER = re.compile(
    r"(?P<digits>[+-]?(?:\d{1,3}(?: \d{3})+|\d+|(?=\.\d))(?:\.\d*)?(?:[eE][+-]?\d{1,3})?)"
    r" ?(?P<percent>%)?",
    re.ASCII,
)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d*)? ?%?", re.ASCII)
_SIGNS = str.maketrans({"−": "-", "–": "-"})


class Number(NamedTuple):
    value: Decimal  # as written: 90 for "90 %"
    percent: bool


def read_number(typed: str, decimal_comma: bool = True) -> Number | None:
    """Read `0,8`, `.8`, `1 000`, `1e-4` or `90 %`. Anything else, `nan` included, gives None.

    Without `decimal_comma`, as in English, `1,000` is a thousand. `0,8` is still 0.8.
    """
    plain = unicodedata.normalize("NFKC", typed).translate(_SIGNS).strip()
    separates_thousands = not decimal_comma and _THOUSANDS.fullmatch(plain)
    found = _NUMBER.fullmatch(plain.replace(",", "" if separates_thousands else "."))
    if found is None:
        return None
    return Number(Decimal(found["digits"].replace(" ", "")), bool(found["percent"]))


def read_setting(name: str, typed: str, decimal_comma: bool = True) -> float:
    """The value of a numeric setting, or a `SettingError` that quotes what was typed."""
    allowed = RANGES[name]
    refusal = SettingError(name, "range", typed, allowed)
    number = read_number(typed, decimal_comma)
    if number is None or (number.percent and not SETTINGS[name].share):
        raise refusal
    value = number.value / 100 if number.percent else number.value
    # "1,000" reads as 1 with a decimal comma, but may mean a thousand, so it is refused.
    if allowed.whole and int(value.as_tuple().exponent) < 0:
        raise refusal
    try:
        return checked(name, int(value) if allowed.whole else float(value))
    except SettingError:
        raise refusal from None
