"""Exponents, indices and simple LaTeX on one line of text, which is all that a card can show."""

import re
import unicodedata
from collections import deque

_RAISED = dict(
    zip(
        "0123456789+-−=()abcdeèfghijklmnoprstuvwxyzT ",
        "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ᵃᵇᶜᵈᵉᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᵀ ",
        strict=True,
    )
)
_LOWERED = dict(zip("0123456789+-−=()ijknt ", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ᵢⱼₖₙₜ ", strict=True))
_GREEK = "alpha beta gamma delta epsilon eta theta lambda mu nu pi rho sigma tau phi chi psi omega"
_SYMBOLS: dict[str, str] = {
    **dict(
        re.findall(
            r"(\w+):(\S)",
            "times:× cdot:· div:÷ pm:± le:≤ leq:≤ ge:≥ geq:≥ lt:< gt:> ne:≠ neq:≠ approx:≈ sim:∼ "
            "propto:∝ infty:∞ to:→ rightarrow:→ Rightarrow:⇒ in:∈ notin:∉ mid:| sum:∑ prod:∏ "
            "partial:∂ nabla:∇ dots:… ldots:… cdots:…",
        )
    ),
    **{
        spelt: unicodedata.lookup(f"GREEK {size} LETTER {name.replace('lambda', 'lamda')}")
        for name in _GREEK.split()
        for spelt, size in ((name, "SMALL"), (name.title(), "CAPITAL"))
    },
    **{name: f" {name} " for name in ("exp", "log", "ln", "max", "min", "sin", "cos", "tan")},
    **{sign: sign for sign in "%{}_$"},
    **dict.fromkeys([",", ";", " ", "quad"], " "),
    **dict.fromkeys(["left", "right", "displaystyle", "!"], ""),
}
_UPRIGHT = ("text", "mathrm", "operatorname")
_TOKEN = re.compile(r"\\(?:[a-zA-Z]+|.)|.", re.DOTALL)


class _TooRich(ValueError):
    """LaTeX that one line of text cannot show faithfully."""


def scripted(text: str, sign: str) -> str:
    """`text` as a superscript for `^` or a subscript for `_`, or else as `^(text)`."""
    small, core = _RAISED if sign == "^" else _LOWERED, text.strip()
    if set(core) <= set(small):
        return "".join(small.get(it, it) for it in text)
    return text.replace(core, f"{sign}({core})")


def from_latex(formula: str) -> str | None:
    """The formula as plain text, or None if any part of it is not understood."""
    tokens = deque(_TOKEN.findall(formula))
    try:
        text = _sequence(tokens)
    except (_TooRich, IndexError, RecursionError):
        return None
    return None if tokens else re.sub(r"(?<=\() |(?<=[a-z]) (?=\()", "", " ".join(text.split()))


def _sequence(tokens: deque[str]) -> str:
    text = ""
    while tokens and tokens[0] != "}":
        if tokens[0] in ("^", "_"):
            sign = tokens.popleft()
            text = text.rstrip() + scripted(_argument(tokens), sign)
        elif tokens[0] in (r"\frac", r"\dfrac"):
            tokens.popleft()
            fraction = f"{_as_one(_argument(tokens))}/{_as_one(_argument(tokens))}"
            in_figures = text[-1:].isdigit() and fraction.replace("/", "").isdigit()
            if in_figures and _stands_apart("", tokens):
                text += f" {fraction}"  # a mixed number, which brackets would turn into a product
            else:
                text += fraction if _stands_apart(text, tokens) else f"({fraction})"
        elif tokens[0] == "{":
            group = _term(tokens)
            text += _as_one(group) if tokens and tokens[0] in "^_" else group
        else:
            text += _term(tokens)
    return text


def _term(tokens: deque[str]) -> str:
    token = tokens.popleft()
    if token == "{":
        group = _sequence(tokens)
        tokens.popleft()
        return group
    if token in "&}^_":
        raise _TooRich
    if not token.startswith("\\"):
        return token.replace("~", " ")
    if token[1:] in _UPRIGHT:
        return _argument(tokens)
    if token == r"\sqrt" and tokens[0] != "[":
        return f"√({_argument(tokens)})"
    if token[1:] not in _SYMBOLS:
        raise _TooRich
    return _SYMBOLS[token[1:]]


def _argument(tokens: deque[str]) -> str:
    while tokens[0].isspace():
        tokens.popleft()
    return _term(tokens)


def _as_one(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\d.,]+|.", text) else f"({text})"


def _stands_apart(before: str, after: deque[str]) -> bool:
    """Whether a fraction can go without brackets here. In x(1/2) or (1/2)x, it cannot."""
    following = next((token for token in after if not token.isspace()), "")
    return before.rstrip()[-1:] in "=+-(<>≈≤≥" and following in "=+-)<>}"
