"""Comparing texts without their accents, and measuring them as Discord does."""

import re
import unicodedata

_LIGATURES = str.maketrans({"œ": "oe", "Œ": "OE", "æ": "ae", "Æ": "AE"})
# The combining marks, except the stroke that turns = into ≠, which is not an accent.
_ACCENTS = re.compile("[\u0300-\u0337\u0339-\u036f]")


def without_accents(text: str) -> str:
    """`Cœur brûlé` gives `Coeur brule`. Case and signs such as ² stay as they are."""
    return _ACCENTS.sub("", unicodedata.normalize("NFD", text)).translate(_LIGATURES)


def utf16_length(text: str) -> int:
    """The length in UTF-16 units, the stricter of Discord's two counts. Most emoji take two."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def cut_to_fit(text: str, limit: int) -> str:
    """The text, cut with an ellipsis if its UTF-16 length is over `limit`."""
    if utf16_length(text) <= limit:
        return text
    kept = text[: limit - 1]
    while utf16_length(kept) >= limit:
        kept = kept[:-1]
    return kept + "…"
