"""`minilab ask`."""

import json
import re
import sys
import textwrap
from argparse import Namespace
from typing import TYPE_CHECKING

from bot.cli.verbs import AddParser, verb
from bot.config import load_config

if TYPE_CHECKING:
    from quizzes.faq.answers import Answer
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
    from quizzes.faq.catalogue import Catalogue
    from quizzes.faq.settings_in_question import values_in
    from quizzes.faq.spelling import words_of
    from quizzes.loading import lesson_files, load_course

    config, question = load_config(), " ".join(arguments.question)
    language = arguments.language or config.language
    course, problems, _ = load_course(lesson_files(config.lessons_dir))
    if problems:
        print(*problems, "Those files are left out.", sep="\n", file=sys.stderr)
    catalogue = Catalogue(course)
    ranking = catalogue.search(question)
    answers = catalogue.known(ranking.ids[:_RANKED])
    if arguments.json:
        ranked = [
            {"id": answer.id, "title": answer.title[language], "score": round(score, 4)}
            for answer, score in zip(answers, ranking.scores, strict=False)
        ]
        print(json.dumps({"confident": ranking.confident, "answers": ranked}, ensure_ascii=False))
        return
    if not words_of(question):
        print(_NO_WORDS)
        return
    if ranking.confident:
        _print_answer(answers.pop(0), values_in(question), language)
    print("Next nearest:" if ranking.confident else "No answer surely fits. The nearest:")
    for answer in answers[:_NEAREST]:
        print(f"  {_plain(answer.title[language])} [{answer.id}]")


def _print_answer(answer: "Answer", asked: dict[str, float], language: "Language") -> None:
    from bot.ui.markdown import visible
    from engine import Generation
    from quizzes.faq.demos import demonstrate
    from quizzes.wording import percent

    shown = demonstrate(answer, asked)
    demo = [shown.heading[language]] if shown.heading else []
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
        demo += [panel.label[language], f"  {outcome}"]
    demo += [text[language] for text in (shown.caption, shown.note) if text]
    if unused := shown.unused(asked):
        demo.append(f"Not used: {', '.join(f'{name} {it:g}' for name, it in unused.items())}")
    title = f"{answer.title[language]} [{answer.id}]"
    for paragraph in filter(None, [title, shown.text[language], "\n".join(demo)]):
        lines = _plain(paragraph).split("\n")
        print(*(textwrap.fill(line, _WIDTH) for line in lines), "", sep="\n")


def _plain(markdown: str) -> str:
    return re.sub(r"(`[^`]*`)|\*\*", lambda found: found[1] or "", markdown)
