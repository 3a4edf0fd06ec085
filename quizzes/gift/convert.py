"""Converting GIFT questions to those of a lesson file, with a note on anything that is lost."""

import re
from decimal import Decimal
from itertools import islice
from typing import Any, NamedTuple

from pydantic import ValidationError

from engine.parsing import read_number
from quizzes.file_problems import causes_of
from quizzes.gift.ids import question_id
from quizzes.gift.markup import as_markdown, has_media
from quizzes.gift.order import giveaway_place, may_cite_choices, right_place
from quizzes.gift.syntax import Answer, Entry, GiftError, blocks, parse
from quizzes.questions import FALSE, TRUE, Question

_UNSUPPORTED = {
    "matching": "a matching question",
    "essay": "an essay",
    "description": "a description",
}
_FULL_MARKS = 100
# About what a lesson file can hold. Counting is quick, whereas converting them takes seconds.
MAX_QUESTIONS = 10_000


class Imported(NamedTuple):
    questions: list[dict[str, Any]]
    skipped: list[str]
    notes: list[str]


def import_gift(source: str) -> Imported:
    found = list(islice(blocks(source), MAX_QUESTIONS + 1))
    if len(found) > MAX_QUESTIONS:
        raise GiftError(f"it has over {MAX_QUESTIONS:,} questions. Split it.")
    imported, lines_by_id = Imported([], [], []), dict[str, int]()
    with_choices = {}  # the choice questions, by their place in the file
    for previous, block in zip([None, *found], found, strict=False):
        after_text = previous is not None and "{" not in previous.body
        where = f"line {block.line}, “{block.label}”"
        try:
            entry = parse(block)
            question = {"id": question_id(block, entry)} | _question(entry)
            Question.model_validate(question)
            if (first := lines_by_id.setdefault(question["id"], block.line)) != block.line:
                shared = "[id:…]" if block.id_number else "title, text and answers"
                raise GiftError(f"it has the same {shared} as line {first}")
        except GiftError as error:
            imported.skipped.append(f"{where}: {error}")
        except ValidationError as invalid:
            imported.skipped.append(f"{where}: {'; '.join(causes_of(invalid))}")
        else:
            if after_text and not block.title:
                entry.notes.append("if the text skipped above belongs to it, remove the blank line")
            imported.questions.append(question)
            imported.notes.extend(f"{where}: {note}" for note in dict.fromkeys(entry.notes))
            if entry.kind == "choice":
                with_choices[where] = question
    _keep_orders(with_choices, imported.notes)
    return imported


def _keep_orders(questions: dict[str, dict[str, Any]], notes: list[str]) -> None:
    giveaway = giveaway_place(list(questions.values()))
    for where, question in questions.items():
        if right_place(question) != giveaway:
            question["shuffle"] = False
        elif may_cite_choices(question):
            question["shuffle"] = False
            notes.append(f"{where}: it may refer to its own choices, so they stay in order")


def _question(entry: Entry) -> dict[str, Any]:
    if entry.kind in _UNSUPPORTED:
        raise GiftError(f"it is {_UNSUPPORTED[entry.kind]}, which the bot cannot grade")
    if any(map(has_media, [entry.stem, *(answer.text for answer in entry.answers)])):
        raise GiftError("it relies on a picture, a table or other media, which a card cannot show")
    if any(map(has_media, [entry.feedback, *(answer.feedback for answer in entry.answers)])):
        entry.notes.append("a picture or table in its feedback was left out")

    answers, otherwise = entry.answers, ""
    if (
        entry.kind in ("short", "numeric")
        and answers[-1].text.text in ("", "*")
        and answers[-1].weight <= 0
    ):
        answers, otherwise = answers[:-1], as_markdown(answers[-1].feedback, entry.notes)
    best = max((answer.weight for answer in answers), default=0)
    shared_marks = entry.kind == "choice" and best < _FULL_MARKS
    right = [it.weight > 0 if shared_marks else it.weight >= _FULL_MARKS for it in answers]
    if any(it.weight > 0 and not ok for it, ok in zip(answers, right, strict=True)):
        entry.notes.append("answers worth partial credit count as wrong")
    kind = {"short": "text", "numeric": "number", "true_false": "true_false"}.get(
        entry.kind, "single"
    )
    if entry.kind == "choice" and sum(right) > 1:
        kind = "multiple"
        if not shared_marks:
            entry.notes.append("it has several right choices, and all of them must now be ticked")

    choices = [
        _given(
            _content(entry, answer)
            | {"right": ok, "feedback": as_markdown(answer.feedback, entry.notes)}
        )
        for answer, ok in zip(answers, right, strict=True)
    ]
    wording = {
        "text": as_markdown(entry.stem, entry.notes),
        "explanation": as_markdown(entry.feedback, entry.notes),
    }
    in_percent = kind == "number" and any("%" in it.text.text for it in answers)
    if not all(choice.get("text") or choice.keys() & {"value", "range"} for choice in choices):
        raise GiftError("one of its answers is empty")
    return _given(
        {
            "kind": kind,
            "percent": in_percent,
            **wording,
            "otherwise": otherwise,
            "choices": choices,
        }
    )


def _content(entry: Entry, answer: Answer) -> dict[str, Any]:
    text = answer.text.text
    if entry.kind == "true_false":
        return {"text": vars(TRUE if text == "True" else FALSE)}
    if entry.kind == "numeric":
        if re.search(r"(?<![\d.,])[1-9]\d{0,2}[.,]000(?!\d)", text):
            raise GiftError(f"{text!r} could hold a thousand or a one. Write 1000, or 1")
        for whole, rest in re.findall(r"(?<![\d.,])([1-9]\d{0,2}),(\d{3})(?!\d)", text):
            entry.notes.append(
                f"{whole},{rest} was read as {whole}.{rest}; for thousands, write {whole}{rest}"
            )
        low, _, high = text.partition("..")
        value, _, tolerance = text.partition(":")
        if high:
            return {"range": sorted([float(_number(low)), float(_number(high))])}
        return {"value": float(_number(value)), "tolerance": float(_number(tolerance or "0"))}
    if entry.kind == "short" and re.search(r"(?<!\\)\*", text):
        raise GiftError("a * wildcard in an answer is not supported. List the accepted answers")
    if entry.kind == "short":
        return {"text": " ".join(text.replace("\\*", "*").split())}
    return {"text": as_markdown(answer.text, entry.notes)}


def _number(text: str) -> Decimal:
    number = read_number(text)
    if number is None:
        raise GiftError(f"{text.strip()!r} is not a number")
    return number.value


def _given(fields: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in fields.items() if value or key == "value"}
