"""`minilab ask`."""

import json
import re
import sys
import textwrap
from argparse import Namespace
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from bot.cli.verbs import AddParser, verb
from bot.config import load_config

if TYPE_CHECKING:
    from quizzes.faq.answers import Answer
    from quizzes.faq.catalogue import Catalogue
    from quizzes.faq.finding import Finding
    from quizzes.wording import Language

_NEAREST = 3
_RANKED = 5
_WIDTH = 88
_TOKENS_SHOWN = 5
_NO_WORDS = 'There is no question in that. Write it in a few words: minilab ask "what is a logit?"'


def add_verbs(add_parser: AddParser) -> None:
    parser = verb(add_parser, "ask", ask, "answer a question on the lesson, as /ask does")
    parser.add_argument("question", nargs="+", help="in French or English")
    parser.add_argument(
        "--language", choices=["fr", "en"], help="of the answer (default: MINILAB_LANGUAGE)"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def ask(arguments: Namespace) -> None:
    from quizzes.faq.finding import Finder
    from quizzes.faq.spelling import words_of
    from quizzes.loading import load_folder

    config, question = load_config(), " ".join(arguments.question)
    language = arguments.language or config.language
    loaded = load_folder(config.lessons_dir)
    if loaded.problems:
        print(*loaded.problems, "Those files are left out.", sep="\n", file=sys.stderr)
    finder = Finder(loaded.course)
    finding = finder.find(question)
    if arguments.json:
        print(json.dumps(_as_json(finder.catalogue, finding, language), ensure_ascii=False))
    elif words_of(question):
        print(*map(_wrapped, as_paragraphs(finder.catalogue, finding, language)), sep="\n\n")
    else:
        print(_NO_WORDS)


def as_paragraphs(catalogue: "Catalogue", finding: "Finding", language: "Language") -> list[str]:
    """The text of the card that /ask would show, as paragraphs."""
    from quizzes.faq.finding import UNANSWERED
    from quizzes.faq.worked import doubt_about

    def listed(heading: str, answer_ids: "tuple[str, ...]") -> list[str]:
        titles = catalogue.titles(answer_ids[:_NEAREST])
        lines = [f"  {title[language]} [{answer_id}]" for answer_id, title in titles.items()]
        return ["\n".join([heading, *lines])] if lines else []

    if answer := _answer_found(catalogue, finding):
        paragraphs = [f"{answer.title[language]} [{answer.id}]", answer.text[language]]
        paragraphs.append("\n".join(_demo_lines(answer, finding.settings, language)))
        paragraphs += listed(
            "For your other question:", tuple(it for it in finding.parts if it != answer.id)
        )
        if UNANSWERED in finding.parts:
            paragraphs.append("No answer surely fits your other question.")
        return [*filter(None, paragraphs), *listed("Next nearest:", finding.nearest[1:])]
    if finding.numbers:
        doubt, may_be_logits = doubt_about(finding.numbers), "numbers.logits" in finding.nearest
        fix = "Make them add up to 100%" + (", or call them logits." if may_be_logits else ".")
        return [doubt[language], *([] if finding.numbers.unread else [fix])]
    names = f" None deals with {', '.join(finding.unknown_names)}." if finding.unknown_names else ""
    return [f"No answer surely fits.{names}", *listed("The nearest:", finding.nearest)]


def _as_json(catalogue: "Catalogue", finding: "Finding", language: "Language") -> dict[str, object]:
    topics = dict(list(finding.topics.items())[:_RANKED])
    answers = [
        {"id": topic, "title": title[language], "score": round(topics[topic], 4)}
        for topic, title in catalogue.titles(topics).items()
    ]
    found = _answer_found(catalogue, finding)
    reply = found and {"id": found.id, "title": found.title[language], "text": found.text[language]}
    return {"confident": finding.confident, "answers": answers, "reply": reply}


def _answer_found(catalogue: "Catalogue", finding: "Finding") -> "Answer | None":
    if not finding.confident:
        return None
    entry = catalogue.get(finding.nearest[0], finding.numbers, finding.settings)
    return entry and entry.answer


def _demo_lines(
    answer: "Answer", asked: Mapping[str, float], language: "Language"
) -> Iterator[str]:
    from bot.ui.markdown import visible
    from engine import Generation
    from quizzes.faq.demos import demonstrate
    from quizzes.wording import percent

    shown = demonstrate(answer, asked)
    if shown.heading:
        yield shown.heading[language]
    for panel in shown.panels:
        result = panel.result
        if isinstance(result, Generation):
            outcome = result.prompt + result.text
        else:
            shares = result.distribution.final[: min(result.distribution.kept, _TOKENS_SHOWN)]
            outcome = " · ".join(
                f"“{visible(result.spell(rank))}” {percent(float(share), language)}"
                for rank, share in enumerate(shares)
            )
        yield from (panel.label[language], f"  {outcome}")
    yield from (text[language] for text in (shown.caption, shown.note) if text)
    if unused := shown.unused(asked):
        yield f"Not used: {', '.join(f'{name} {it:g}' for name, it in unused.items())}"


def _wrapped(markdown: str) -> str:
    """Remove Discord's markers for bold and small print, and wrap the lines for a terminal."""
    plain = re.sub(r"(?m)(`[^`]*`)|\*\*|^-# ", lambda found: found[1] or "", markdown)
    return "\n".join(textwrap.fill(line, _WIDTH) for line in plain.split("\n"))
