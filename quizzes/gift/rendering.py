"""HTML as Discord's Markdown, which has underlining but no exponents and no lettered lists."""

import re
from dataclasses import dataclass
from html.parser import HTMLParser
from itertools import groupby
from string import ascii_lowercase
from typing import NamedTuple

from quizzes.escaping import INVISIBLE, escaped
from quizzes.gift.maths import scripted
from quizzes.gift.syntax import GiftError

_MAX_DEPTH = 100
_CODE, _HIDDEN = "`", "hidden"
_MARKERS = ("~~", "__", "**", "*")  # from the outermost to the innermost
# For each effect, the HTML tags and the CSS pattern that ask for it.
_EFFECTS = {
    "**": ("b strong h1 h2 h3 h4 h5 h6 dt mark", r"font-weight:(bold|[6-9]00)"),
    "*": ("i em cite dfn", r"font-style:italic"),
    "__": ("u ins", r"text-decoration[\w-]*:[^;]*underline"),
    "~~": ("s strike del", r"text-decoration[\w-]*:[^;]*line-through"),
    "^": ("sup", r"vertical-align:super"),
    "_": ("sub", r"vertical-align:sub"),
    _CODE: ("code kbd samp tt", r"font-family:[^;]*monospace"),
    _HIDDEN: ("style script head table svg math", r"display:none|visibility:hidden"),
}
_BLOCKS = set(re.findall(r"\w+", "p div li ul ol pre blockquote dl dt dd hr h1 h2 h3 h4 h5 h6"))
VOID_TAGS = {"br", "hr", "img", "wbr", "meta", "source"}
TAGS = {
    *_BLOCKS,
    *VOID_TAGS,
    *(tag for tags, _ in _EFFECTS.values() for tag in tags.split()),
    *re.findall(
        r"\w+",
        "a q span font small big var abbr center html body section article figure figcaption "
        "label nolink thead tbody tr td th audio video object iframe",
    ),
}
_LIST_TYPES = {
    "lower-alpha": "a",
    "lower-latin": "a",
    "upper-alpha": "A",
    "upper-latin": "A",
    "lower-roman": "i",
    "upper-roman": "I",
}
_ROMAN_UNITS = ("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix")


class _Run(NamedTuple):
    text: str
    effects: frozenset[str] | None = None  # None if the text is already Markdown


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str]
    effects: set[str]
    start: int  # the index of its first run of text
    last_number: int | None = None  # in a numbered list


def render(source: str, format: str, notes: list[str]) -> str:
    """Convert HTML to Markdown. `format` is that of the text between the tags."""
    reader = _Reader(format, notes)
    reader.feed(source)
    reader.close()
    written = ""
    for effects, runs in groupby(reader.runs, key=lambda run: run.effects):
        text = "".join(run.text for run in runs)
        if effects is not None:
            text = _styled(text, effects, is_markdown=format == "markdown")
        markers_touch = text[:1] in ("*", "_", "~", "`") and written.endswith(text[0])
        written += INVISIBLE + text if markers_touch else text
    return "\n".join(line.rstrip() for line in written.expandtabs(4).split("\n")).strip()


def _styled(text: str, effects: frozenset[str], *, is_markdown: bool) -> str:
    opening = "".join(marker for marker in _MARKERS if marker in effects)

    def wrap(line: re.Match[str]) -> str:
        inner = line[0]
        if _CODE in effects:
            inner = f"`` {inner} ``" if "`" in inner else f"`{inner}`"
        return opening + inner + opening[::-1]

    inert = text if is_markdown or _CODE in effects else escaped(text)
    return re.sub(r"\S(?:[^\n]*\S)?", wrap, inert)


class _Reader(HTMLParser):
    def __init__(self, format: str, notes: list[str]) -> None:
        super().__init__()
        self.runs: list[_Run] = []
        self._format, self._notes = format, notes
        self._open: list[_Element] = []
        self._line_is_empty = True  # not counting a list's marker
        self._after_marker = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag in ("li", "p") and self._open and self._open[-1].tag == tag:
            self._close_last()
        if tag in _BLOCKS:
            self._end_line()
        if tag == "br":
            self._write("\n")
        if tag in VOID_TAGS:
            return
        if len(self._open) == _MAX_DEPTH:
            raise GiftError(f"its HTML is nested over {_MAX_DEPTH} deep")
        attributes = {name: value or "" for name, value in attrs}
        css = attributes["style"] = "".join(attributes.get("style", "").lower().split())
        effects = {
            effect
            for effect, (tags, rule) in _EFFECTS.items()
            if tag in tags.split() or re.search(rule, css)
        }
        if "color" in attributes or re.search(r"color:(?!#000+\b|black|inherit|transparent)", css):
            self._notes.append("its colours were left out; check that it does not rely on them")
        if "multilang" in attributes.get("class", ""):
            self._notes.append("its languages now follow one another; split them into fr and en")
        if tag == "li":
            self._start_item(attributes)
        self._open.append(_Element(tag, attributes, effects, len(self.runs)))
        if tag in ("q", "blockquote"):
            self._write("“")

    def handle_endtag(self, tag: str) -> None:
        if any(element.tag == tag for element in self._open):
            while self._close_last() != tag:
                pass

    def handle_data(self, data: str) -> None:
        if not any(element.tag == "pre" for element in self._open):
            # Editors scatter no-break spaces, which would keep a line from wrapping on a phone.
            data = re.sub(r"(?<!\u00a0)\u00a0(?!\u00a0)", " ", data)
            if self._format == "html":
                data = re.sub(r"[ \t\n]+", " ", data)
                if self._line_is_empty or self.runs[-1].text.endswith(" "):
                    data = data.lstrip(" ")
            elif self._line_is_empty and data.isspace():
                return
            elif self._line_is_empty:  # a tag has just ended the line
                data = data.removeprefix("\n")
        self._write(data)

    def close(self) -> None:
        super().close()
        while self._open:
            self._close_last()

    def _write(self, text: str) -> None:
        effects = {effect for element in self._open for effect in element.effects}
        if text and _HIDDEN not in effects:
            self.runs.append(_Run(text, frozenset(effects - {"^", "_"})))
            self._line_is_empty, self._after_marker = text.endswith("\n"), False

    def _end_line(self) -> None:
        if not self._line_is_empty:
            self.runs.append(_Run("\n"))
            self._line_is_empty = True

    def _take_text(self, element: _Element) -> str:
        taken, self.runs = self.runs[element.start :], self.runs[: element.start]
        return "".join(run.text for run in taken)

    def _close_last(self) -> str:
        element = self._open.pop()
        if element.tag == "pre":
            code = self._take_text(element).strip("\n").replace("``", f"`{INVISIBLE}`{INVISIBLE}")
            self.runs.append(_Run(f"```\n{code}\n```" if code else ""))
            self._line_is_empty = False
        elif signs := element.effects & {"^", "_"}:
            self._write(scripted(self._take_text(element), min(signs)))
        elif element.tag in ("q", "blockquote"):
            self._write("”")
        elif address := element.attributes.get("href"):
            if re.fullmatch(r"https?://[^\s<>]+", address):
                self.runs.append(_Run(f" (<{address}>)"))
                self._line_is_empty = False
            else:
                self._notes.append(f"its link to {address[:40]} was left out")
        if element.tag in _BLOCKS:
            self._end_line()
        return element.tag

    def _start_item(self, attributes: dict[str, str]) -> None:
        lists = [element for element in self._open if element.tag in ("ol", "ul")]
        marker = "-"
        if lists and lists[-1].tag == "ol":
            marker = self._next_number(lists[-1], attributes)
        if self._after_marker:  # the item before was empty
            self.runs.append(_Run("\n"))
        self.runs.append(_Run(f"{'   ' * len(lists[1:])}{marker} "))
        self._after_marker = True

    def _next_number(self, ol: _Element, item: dict[str, str]) -> str:
        if "reversed" in ol.attributes:
            self._notes.append("its list counted down, and now counts up")
        stated = item.get("value", ol.attributes.get("start", "") if ol.last_number is None else "")
        number = int(stated) if re.fullmatch(r"\d{1,6}", stated) else (ol.last_number or 0) + 1
        ol.last_number = number
        styled = (kind for name, kind in _LIST_TYPES.items() if name in ol.attributes["style"])
        label = _label(number, next(styled, ol.attributes.get("type", "1")))
        # Discord would renumber a list that skips.
        return f"{label}\\." if "value" in item else f"{label}."


def _label(number: int, kind: str) -> str:
    if kind in ("a", "A") and 0 < number <= len(ascii_lowercase):
        label = ascii_lowercase[number - 1]
    elif kind in ("i", "I") and 0 < number < 40:
        label = "x" * (number // 10) + _ROMAN_UNITS[number % 10]
    else:
        label = str(number)
    return label.upper() if kind.isupper() else label
