"""Parsing an author's TOML, with a hint that fits each error."""

import re
import tomllib
from typing import Any

from corpus.text import TextError

# tomllib's memory grows with the square of a dotted key's length. Ours have three parts at most.
_LONG_KEY = re.compile(
    r"""(?:^|[\[{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.){16}""",
    re.MULTILINE,
)
_POSITION = re.compile(r"\(at line (\d+), column (\d+)\)")
_CONTEXT = 200  # characters looked at on each side of an error
_HERE = "\0"

_UNCLOSED_TEXT = 'Close the text with a straight quote, ". Text on several lines goes in """'
_UNCLOSED_LIST = "Put a comma between items, and close the list with ]"
# Hints by tomllib's error message. They are the most reliable, so they are tried first.
_BY_MESSAGE = {
    "Cannot declare": "This table is given twice. Merge the two, or write [[questions]] with two "
    "brackets",
    "Cannot overwrite|Duplicate|Cannot mutate|Cannot redefine": "This key is given twice. Remove "
    "one, or start the next question with [[questions]]",
    "Unescaped|hex value|Escaped character": "Put text with a backslash in 'single quotes'",
    r"Illegal character '\\n'|invalid character '\\n'|Unterminated|Expected \"'": _UNCLOSED_TEXT,
    "Expected ']": "Close the heading, as in [skills] or [[questions]]",
}
# Hints by the text of the line, in which `_HERE` marks the error's position.
_BY_LINE = {
    r"\0[“”«»‘’„]": 'Use straight quotes, ", around the text',
    r"\0[\u00a0\u202f]": "Replace the no-break space there with a plain one",
    r"\d\0,\d|\d,\d+ *\0": "Write decimals with a dot, as in 0.5",
    r"\d *\0%": "Write the number without %, and set percent = true",
    r"(?i)= *\0(?:true|false|vrai|faux|yes|no|oui|non) *(?:[,}#]|$)": "Write true or false, in "
    "lower case",
    r"= *0\0\d": 'Put an id in quotes, as in "09", and write a number without its leading 0',
    r", *\0}": "Remove the comma before }",
    r"^ *(?:\[\[?\0|\0\[\[)\w": "Close the list above with ]",
    r"^ *\0{": "Put a comma after the item above",
    r"[\"'] *\0[\w.]+ *=": "Put a comma between the keys in { }",
    r"'\0\w": 'Put text with an apostrophe in "double quotes"',
    r"\" *\0[^\s,\]}].*\"": 'Inside a text, write « » or \\" in place of a straight quote',
    r"= *\0(?:#|$)": "Give a value after =",
    r"[=\[] *(?:\0[^\W\d]|\d+ *\0[^\W\d])|, *\0[^\W\d][^=]*$": 'Put the text in "quotes"',
}
_OTHERWISE = {
    "Unclosed array|end of document": _UNCLOSED_LIST,
    "inline table": "Keep { … } on one line, with commas between its keys, and close it with }",
    "Expected '='|Invalid statement|for a key part": 'Write each line as key = "value", with no '
    "accent or space in the key. A comment starts with #",
}


def parse_toml(text: str) -> dict[str, Any]:
    if long_key := _LONG_KEY.search(text):
        line = text.count("\n", 0, long_key.end()) + 1
        raise TextError(f"line {line}: this key has too many dots. Write it as in `text.fr`")
    try:
        return tomllib.loads(text)
    except RecursionError:
        raise TextError("brackets are nested too deeply. Remove the extra [ or {") from None
    except tomllib.TOMLDecodeError as error:
        raise TextError(f"not valid TOML: {error}. {_hint(text, str(error))}".strip()) from None


def _hint(text: str, message: str) -> str:
    marked = ""
    if position := _POSITION.search(message):
        line, column = text.split("\n")[int(position[1]) - 1].rstrip("\r"), int(position[2]) - 1
        marked = line[:column][-_CONTEXT:] + _HERE + line[column:][:_CONTEXT]
    for hints, searched in ((_BY_MESSAGE, message), (_BY_LINE, marked), (_OTHERWISE, message)):
        for pattern, hint in hints.items():
            if re.search(pattern, searched):
                return hint
    return ""
