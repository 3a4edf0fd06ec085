"""Converting GIFT's text formats to Discord's Markdown, by way of HTML."""

import html
import re

from quizzes.escaping import escaped
from quizzes.gift.maths import from_latex
from quizzes.gift.rendering import TAGS, VOID_TAGS, render
from quizzes.gift.syntax import BREAK_OR_COMMAND, GiftError, Rich

_MAX_LENGTH = 100_000  # far more than a card holds, even in Word's verbose HTML

_MEDIA = re.compile(
    r"<(img|audio|video|object|embed|iframe|svg|math|table)\b|!\[[^\[\]]*\]\("
    r"|^[ |]*:?-{3,}:? *\|[-:| ]*$",
    re.IGNORECASE | re.MULTILINE,
)
_MARKDOWN_CODE = r"```.*?(?:```|\Z)|`[^`\n]+`"
_HTML_CODE = r"<(?P<element>pre|code)\b.*?(?:</(?P=element)>|\Z)"
_FORMULA = (
    r"\\\((.{1,500}?)\\\)|\\\[(.{1,500}?)\\\]|\$\$(.{1,500}?)\$\$|\[tex\](.{1,500}?)\[/tex\]"
    # Text between single $ signs must look like maths, as $ is more often money or shell code.
    r"|(?<!\w)\$([a-z]|(?=[^$]{0,500}[\\^_])[^$]{1,500})\$(?![\w{(])"
)
_CODE_OR_FORMULA = re.compile(f"(?is)(?P<code>{_MARKDOWN_CODE}|{_HTML_CODE})|{_FORMULA}")
_LATEX_LEFT = re.compile(r"\\(?:begin\b|d?frac\b|sqrt\b|sum\b|times\b|[(\[])|\$\$")
_OPENING = re.compile(r"<!--|<(?P<end>/?)(?P<tag>[a-zA-Z][\w:]*)(?=[\s/>])[^<>]*>|<")
_NO_ENTITY = re.compile(r"&(?!#?\w+;)")
_WORD_SECTION = re.compile(r"<!\[[^<>]*\]>|<\?xml[^<>]*>|<!DOCTYPE[^<>]*>", re.IGNORECASE)


def has_media(rich: Rich) -> bool:
    return rich.format != "plain" and bool(_MEDIA.search(rich.text))


def as_markdown(rich: Rich, notes: list[str]) -> str:
    """The text as Discord's Markdown. Whatever is lost is described in `notes`."""
    if len(rich.text) > _MAX_LENGTH and not has_media(rich):
        raise GiftError("it is too long for Discord")
    source = rich.text[:_MAX_LENGTH]
    if rich.format == "plain":
        source = html.escape(source, quote=False)
    elif rich.format == "markdown":
        source = re.sub(
            f"(?s)({_MARKDOWN_CODE})|(?<!_)_{{5}}(?!_)",
            lambda found: html.escape(found[1]) if found[1] else escaped(found[0]),
            source,
        )
    source = _CODE_OR_FORMULA.sub(lambda found: _formula(found, rich.format, notes), source)
    source = source.replace(BREAK_OR_COMMAND, "\n")
    if _LATEX_LEFT.search(_CODE_OR_FORMULA.sub("", source)):
        notes.append("it seems to hold LaTeX, which a card shows as it is written")
    return render(_with_text_quoted(source, rich.format), rich.format, notes)


def _formula(found: re.Match[str], format: str, notes: list[str]) -> str:
    if found["code"]:
        return found[0]
    source = re.sub(r"<br ?/?>|\n", " ", found[found.lastindex or 0])
    latex = html.unescape(source).replace(BREAK_OR_COMMAND, r"\n")
    if text := from_latex(latex):
        return html.escape(escaped(text) if format == "markdown" else text)
    notes.append(f"the formula {' '.join(latex.split())[:40]} stays in LaTeX. Rewrite it as text")
    return f"<code>{html.escape(latex)}</code>"


def _with_text_quoted(source: str, format: str) -> str:
    """Escape each `<` that starts no real HTML tag, as in `<eos>` or an unclosed `<s>`."""
    tags = [(it["tag"].lower(), it["end"]) for it in _OPENING.finditer(source) if it["tag"]]
    paired = {tag for tag, end in tags if end} & {tag for tag, end in tags if not end}
    unclosed = {*VOID_TAGS, "p", "li"} if format == "html" or paired & TAGS else {"br", "hr"}

    def quoted(found: re.Match[str]) -> str:
        tag = (found["tag"] or "").lower()
        is_word_tag = re.fullmatch(r"\w+:\w+", tag)
        is_comment = found[0] == "<!--" and "-->" in source
        if is_word_tag or is_comment or tag in unclosed or (tag in TAGS and tag in paired):
            return found[0]
        return found[0].replace("<", "&lt;")

    return _OPENING.sub(quoted, _NO_ENTITY.sub("&amp;", _WORD_SECTION.sub("", source)))
