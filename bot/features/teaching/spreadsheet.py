"""The class's results as a CSV file that Excel opens correctly."""

import csv
import io
import re
import time
import zipfile
from collections.abc import Iterable, Iterator

from bot.features.teaching import wording as text
from bot.features.teaching.difficulties import Counted, Difficulties
from bot.store.reports import Named, Standing
from bot.store.results import Results, Work
from bot.ui.cards import Attachment
from bot.ui.speaker import Speaker
from quizzes.labels import plain_text
from quizzes.lessons import Course
from quizzes.wording import Text

# A file ends once it passes either limit. Discord allows 10 MiB, and Excel 2²⁰ rows.
FULL_BYTES = 8 * 2**20
FULL_ROWS = 1_000_000
_LISTED_IN_A_CELL = 20

# What a spreadsheet would run as a formula, or turn into a number or a date.
_NOT_PLAIN_TEXT = re.compile(r"[\s=+\-@＝＋－＠]|[\d\W]*\d(e\d+)?[\d\W]*\Z", re.IGNORECASE)

COLUMNS = Text(
    "Nom|Compte Discord|Leçon|Titre|État|Tentatives|Réponses|Réponses justes|Dernière "
    "tentative (UTC)|Réponses à l’entraînement|Réponses justes à l’entraînement"
    "|Compétences manquées|Erreurs",
    "Name|Discord account|Lesson|Title|Status|Attempts|Answers|Right answers|Last attempt (UTC)"
    "|Practice answers|Right practice answers|Missed skills|Mistakes",
)


class Spreadsheet:
    """One file to upload, filled a few learners at a time.

    It is zipped as it is written, which keeps a large class within memory. A small file is
    unzipped again at the end.
    """

    def __init__(self, say: Speaker, lessons: Course, name: str) -> None:
        self._name, self.learners = name, 0
        self._states = {state: say(words) for state, words in text.STATES.items()}
        self._lessons = [
            (it, _as_text(plain_text(it.title[say.language])), Difficulties(it, say.language))
            for it in lessons
        ]
        self._zipped = io.BytesIO()
        self._archive = zipfile.ZipFile(self._zipped, "w", zipfile.ZIP_DEFLATED)
        self._file = io.TextIOWrapper(self._archive.open(name, "w"), "utf-8-sig", newline="")
        self._writer = csv.writer(self._file, delimiter=";" if say.language == "fr" else ",")
        self._writer.writerow(say(COLUMNS).split("|"))

    @property
    def full(self) -> bool:
        return self._zipped.tell() >= FULL_BYTES or self.learners * len(self._lessons) >= FULL_ROWS

    def add(self, learners: Iterable[Named], results: Results) -> None:
        """Write as many of these learners as there is room for."""
        for learner in learners:
            if self.full:
                return
            self._writer.writerows(self._rows(learner, results))
            self.learners += 1

    def finish(self) -> Attachment:
        self._file.close()
        with self._archive as archive:
            if archive.getinfo(self._name).file_size < FULL_BYTES:
                return Attachment(self._name, archive.read(self._name))
        return Attachment(f"{self._name}.zip", self._zipped.getvalue())

    def _rows(self, learner: Named, results: Results) -> Iterator[list[object]]:
        learner_id, name = learner
        for lesson, title, difficulties in self._lessons:
            key = learner_id, lesson.record_id
            work, wrong = results.work.get(key, Work()), results.wrong.get(key)
            standing = Standing(
                key in results.work, work.checks, work.passes > 0, key in results.restored
            )
            yield [
                _as_text(name),
                f"<@{learner_id}>",  # as a number, Excel would round the id to 15 digits
                _as_text(lesson.id),
                title,
                self._states[standing.state],
                work.checks,
                work.answers,
                work.right_answers,
                _date(work.last_check_at) if work.last_check_at else "",
                work.practice_answers,
                work.right_practice_answers,
                _as_list(difficulties.missed_skills(wrong)) if wrong else "",
                _as_list(difficulties.of_learner(wrong)) if wrong else "",
            ]


def _date(seconds: int) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.gmtime(seconds))


def _as_list(counted: Counted) -> str:
    labels = [f"{label} ({count})" if count > 1 else label for label, count in counted]
    if len(labels) > _LISTED_IN_A_CELL:
        labels[_LISTED_IN_A_CELL:] = ["…"]
    return _as_text(" | ".join(labels))


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_PLAIN_TEXT.match(cell) else cell
