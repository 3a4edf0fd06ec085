"""/course export: a CSV file that Excel opens as it is meant."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from bot.store.reports import Standing
from bot.text import Speaker
from bot.text import teaching as text
from quizzes.lessons import Lesson

# What a spreadsheet would run as a formula, or turn into a number or a date.
_NOT_PLAIN_TEXT = re.compile(r"[\s=+\-@＝＋－＠]|[\d\W]*\d(e\d+)?[\d\W]*\Z", re.IGNORECASE)


def class_csv(say: Speaker, results: Iterable[tuple[Lesson, Sequence[Standing]]]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";" if say.language == "fr" else ",")
    writer.writerow(say(text.COLUMNS).split("|"))
    states = {state: say(name) for state, name in text.STATES.items()}
    for lesson, standings in results:
        about = [_as_text(lesson.id), _as_text(lesson.title[say.language])]
        writer.writerows(
            [
                _as_text(it.name),
                f"<@{it.learner_id}>",  # as a number, Excel would round it to 15 digits
                *about,
                states[it.state],
                it.checks,
                it.answers,
                it.right_answers,
                f"{datetime.fromtimestamp(it.last_check_at, UTC):%Y-%m-%d %H:%M}"
                if it.last_check_at
                else "",
                it.practice_answers,
                it.right_practice_answers,
            ]
            for it in sorted(standings, key=lambda it: it.name.casefold())
        )
    return file.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_PLAIN_TEXT.match(cell) else cell
