"""From a file's bytes to the running text that gets counted."""

import re
import unicodedata

_LOOK_ALIKES = str.maketrans({"’": "'", "‘": "'", "ʼ": "'", "\u00a0": " ", "\u202f": " "})
_NEVER_IN_TEXT = re.compile(r"[\x00-\x06\x0e-\x19]")
_WORD = re.compile(r"[^\W\d_]+")


class TextError(ValueError):
    """A file that cannot be used. The message names the cause and the fix."""


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or Windows text, with `\\n` line ends."""
    from charset_normalizer import from_bytes  # slow to import, and generating never needs it

    # The encodings are limited, because with a free choice the library misreads short French files.
    readings = from_bytes(
        data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1, preemptive_behaviour=False
    )
    # The library can rank UTF-8 second when scripts are mixed, but valid UTF-8 is no accident.
    match = max(readings, key=lambda it: "utf_8" in it.could_be_from_charset, default=None)
    if match is None or _NEVER_IN_TEXT.search(str(match)):
        raise TextError("this is not a text file. Save it as plain text, in UTF-8.")
    return str(match).replace("\r\n", "\n").replace("\r", "\n")


def plain_forms(text: str) -> str:
    """Normalise to NFC, straight apostrophes and ordinary spaces, as every corpus is."""
    return unicodedata.normalize("NFC", text).translate(_LOOK_ALIKES)


def clean(text: str) -> str:
    """Apply `plain_forms`, and turn each run of spaces or line breaks into one space."""
    return " ".join(plain_forms(text).split())


def clean_gutenberg(text: str) -> str:
    """`clean`, and without Project Gutenberg's conventions: `_italics_`, and `--` for a dash."""
    return clean(plain_forms(text).replace("_", "").replace("--", "—"))


def find_words(text: str, start: int) -> list[re.Match[str]]:
    return list(_WORD.finditer(text, start))


def is_letter(character: str) -> bool:
    return bool(_WORD.match(character))
