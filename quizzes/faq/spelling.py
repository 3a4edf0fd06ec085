"""The words of a question, in one spelling, however a beginner typed them."""

import re
import unicodedata
from collections.abc import Sequence

from quizzes.characters import without_accents

CHARACTERS_READ = 2000
# Links, and Discord's mentions and custom emoji.
_MARKUP = re.compile(r"https?://\S+|<(?:[@#][!&]?|a?:\w+:)\d+>|(?<!\w)@\w+")
_WORD = re.compile(r"\d+(?:[.,]\d+)?|[^\W\d_]+|[%÷␣]")
_SENTENCE_END = re.compile(r"[.?!]\s|\n")
# Only as a capital: a lone t is also « t’es », or the t of « reste-t-il ».
_T_ALONE = re.compile(r"(?<![\w'’-])T(?![\w'’-]| (?:IL|ELLE|ON)\b)")

# Names of several words, or of one letter, that become one word.
_NAMES = [
    (re.compile(pattern), name)
    for pattern, name in {
        r"\btop[\s_-]*k(?![a-z])|\bk(?= ?[=:] ?\d)": " topk ",
        r"\bmin[\s_-]*p(?![a-z])": " minp ",
        r"\btop[\s_-]*p(?![a-z])|\bp(?= ?[=:] ?\d)": " topp ",
        r"\bmax[\s_-]*(?:new[\s_-]*)?tokens?": " maxtokens ",
        r"\bsoft[\s-]max": " softmax ",
        r"\barg[\s-]max": " argmax ",
        r"\bchat[\s-]gpt": " chatgpt ",
        r"(?<![\w'’-])t(?=°| ?[=:]| ?\d| a \d)": " temperature ",
        r"\bc['’ ]est\b": " cest ",
        r"n['’]t\b": " not ",
        r"\bwhat['’]s\b": " whats ",
        r"['’]ve\b": " have ",
        r"\beli ?5\b": " explain simply ",
    }.items()
]
_COURTESIES = re.compile(
    r"\b(?:(?:bonjour|bonsoir|salut|coucou|hello|hey|hi|bjr|slt)(?: a tous| tout le monde)?"
    r"|merci(?: d.?avance| beaucoup)?|thanks(?: in advance)?|s.?il (?:vous|te) plait|svp|stp"
    r"|please|pls|desolee?|dsl|sorry|mdr|ptdr|(?:petite|quick) question|question bete)\b"
)

_SHORTHAND = {
    "pourquoi": "pk pq pkoi pquoi prk prq pourkoi pourqoi",
    "quoi": "koi kwa qoi",
    "c est": "c cest",
    "c est quoi": "kesako kezako quesako quezako quesaco keskecest ckoi cquoi",
    "what is": "whats wats",
    "est ce que": "eske esk",
    "que est ce que": "keske kesk",
    "comment": "cmt cmnt koman comen",
    "combien": "cb cmb cbn",
    "que": "ke qu",
    "qui": "ki",
    "qu il": "kil quil",
    "qu on": "kon quon",
    "quel": "kel kelle quelle quels quelles",
    "quand": "qd kan qand",
    "quelqu un": "qqn qq1 kelkun quelquun",
    "ca": "sa cela",
    "pas": "pa",
    "plus": "plu",
    "pour": "pr",
    "avec": "avc",
    "dans": "ds",
    "donc": "dc",
    "fait": "fe",
    "faut": "fo",
    "veut": "ve veu",
    "sert": "ser",
    "meme": "mm",
    "temps": "tps",
    "tout": "tt",
    "toujours": "tjr tjrs tjs",
    "jamais": "jms",
    "beaucoup": "bcp",
    "probleme": "pb",
    "nombre": "nb",
    "j ai": "g jai",
    "il y a": "ya",
    "n importe": "nimp nimporte",
    "premier": "er",
    "comprends": "pige capte comprend compren",
    "je comprends": "jcomprends jcomprend jpige jcapte",
    "difference": "diff dif",
    "probabilite": "proba probas",
    "temperature": "temp tempe",
    "divise": "÷",
    "espace final": "␣",
}
_IN_FULL = {short: full for full, shorts in _SHORTHAND.items() for short in shorts.split()}

# Shorter words are not corrected, since one typo turns them into another word.
_MENDABLE_LENGTHS = range(5, 25)
_STEM_LENGTH = 5
_COMPLETIONS = 3


def sentences_of(text: str) -> list[list[str]]:
    """The words of each sentence: « Salut, pk top-p = 0,5 ? » has pourquoi, topp and 0.5."""
    text = _COURTESIES.sub(" ", folded(_T_ALONE.sub("temperature", text[:CHARACTERS_READ])))
    for pattern, name in _NAMES:
        text = pattern.sub(name, text)
    typed = filter(None, map(_WORD.findall, _SENTENCE_END.split(text)))
    return [" ".join(map(_in_full, words)).split() for words in typed]


def words_of(text: str) -> list[str]:
    return [word for sentence in sentences_of(text) for word in sentence]


def folded(text: str) -> str:
    """The text's start, in lower case, without accents, links or Discord's markup."""
    letters = unicodedata.normalize("NFKD", without_markup(text[:CHARACTERS_READ])).casefold()
    # Cut again, since one character can decompose into eighteen.
    return without_accents(letters)[:CHARACTERS_READ]


def without_markup(text: str) -> str:
    return _MARKUP.sub(" ", text)


def _in_full(word: str) -> str:
    return _IN_FULL.get(word) or word.replace(",", ".")


def stem(word: str) -> str:
    return word[:_STEM_LENGTH]


class Speller:
    """Finds the common word behind a typo or a half-typed word."""

    def __init__(self, common_words: Sequence[str]) -> None:
        """`common_words` lists the most used first."""
        self._words = common_words
        self._by_slip = {slip: word for word in reversed(common_words) for slip in _slips(word)}

    def mended(self, word: str) -> str:
        # A typo is rarely in the first letter, and without this « apéro » would become « taper ».
        close = filter(None, map(self._by_slip.get, _slips(word)))
        return next((it for it in close if it[0] == word[0]), word)

    def completions(self, start: str) -> list[str]:
        """The few words, with different stems, that someone who typed `start` may be typing."""
        by_stem: dict[str, str] = {}
        for word in self._words:
            if word == start:
                break  # the remaining words are rarer than the one already typed
            if word.startswith(start):
                by_stem.setdefault(stem(word), word)
        return list(by_stem.values())[:_COMPLETIONS]


def _slips(word: str) -> list[str]:
    """The word, and the word less each letter. Two words one typo apart share one of these."""
    if len(word) not in _MENDABLE_LENGTHS:
        return []
    return [word, *(word[:place] + word[place + 1 :] for place in range(len(word)))]
