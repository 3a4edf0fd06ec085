"""GIFT's text formats as Discord's Markdown."""

import re
from html.parser import HTMLParser

from quizzes.escaping import escaped
from quizzes.gift.syntax import Rich

_STYLES = {"b": "**", "strong": "**", "i": "*", "em": "*", "code": "`"}
_BREAKS = ("p", "div", "br", "li", "tr", "pre", "h1", "h2", "h3", "h4")
_HTML = {
    *_STYLES,
    *_BREAKS,
    *re.findall(
        r"\w+",
        "a span u s sub sup ul ol font small big var style script img hr blockquote table tbody "
        "thead td th h5 h6",
    ),
}
_MEDIA = re.compile(r"<(img|audio|video|object|iframe|svg|table)\b|!\[[^\]]*\]\(", re.IGNORECASE)
# Moodle's default format takes HTML too, but `<eos>` in it is more likely to be meant as text.
_COMMON_TAG = re.compile(
    r"</(p|div|span|b|i|u|em|strong|code|a|li|su[bp])>|<br\s*/?>", re.IGNORECASE
)


def has_media(rich: Rich) -> bool:
    return rich.format != "plain" and bool(_MEDIA.search(rich.text))


def as_markdown(rich: Rich) -> str:
    if rich.format == "markdown":
        return rich.text
    if rich.format == "html" or (rich.format == "moodle" and _COMMON_TAG.search(rich.text)):
        converter = _Converter()
        converter.feed(rich.text.replace("<![", "<!-["))  # HTMLParser raises on Word's sections
        converter.close()
        lines = (" ".join(line.split()) for line in converter.written.split("\n"))
        return "\n".join(line for line in lines if line)
    return escaped(rich.text)


class _Converter(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.written = ""
        self._open: list[tuple[str, int]] = []
        self._link: str | None = None

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.written += "\n" * (tag in _BREAKS) + {"li": "- ", "sup": "^", "sub": "\\_"}.get(
            tag, ""
        )
        if tag in _STYLES or tag in ("style", "script", "pre"):
            self._open.append((tag, len(self.written)))
        if tag not in _HTML and ":" not in tag:  # `<eos>`, say. Word's own tags have a colon.
            self.written += escaped(self.get_starttag_text() or "")
        if tag == "a":
            self._link = dict(attrs).get("href")

    def handle_endtag(self, tag: str) -> None:
        if self._open and self._open[-1][0] == tag:
            start = self._open.pop()[1]
            inner = "" if tag in ("style", "script") else self.written[start:]
            if marker := _STYLES.get(tag):
                inner = re.sub(r"\S(?:[^\n]*\S)?", lambda run: marker + run[0] + marker, inner)
            self.written = self.written[:start] + inner
        if tag == "a" and re.fullmatch(r"https?://[^\s<>]+", self._link or ""):
            self.written += f" (<{self._link}>)"
        self.written += "\n" * (tag in _BREAKS)

    def handle_data(self, data: str) -> None:
        inside = {tag for tag, _ in self._open}
        flat = data if "pre" in inside else re.sub(r"\s+", " ", data)
        self.written += flat.replace("`", "'") if "code" in inside else escaped(flat)
