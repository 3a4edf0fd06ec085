"""The class's results as a CSV file that Excel opens as it is meant."""

import codecs
import csv
import io
import re
import time
import zipfile
from collections.abc import Iterable, Sequence
from functools import cache
from typing import IO

from bot.features.teaching import wording as text
from bot.features.teaching.difficulties import Counted, Difficulties
from bot.store.reports import Named, Results, Standing, Work, Wrong
from bot.ui.cards import Attachment
from bot.ui.speaker import Speaker
from quizzes.labels import plain_text
from quizzes.lessons import Lesson
from quizzes.wording import Text

# A file ends with the learner who takes it past these. Discord takes 10 MiB, and Excel 2²⁰ rows.
FULL_BYTES = 8 * 2**20
FULL_ROWS = 1_000_000
_LISTED_IN_A_CELL = 20
_QUICK_COMPRESSION = 2

# What a spreadsheet would run as a formula, or turn into a number or a date.
_NOT_PLAIN_TEXT = re.compile(r"[\s=+\-@＝＋－＠]|[\d\W]*\d(e\d+)?[\d\W]*\Z", re.IGNORECASE)
_NO_WORK = Work(0, False, 0, 0, None, 0, 0)

COLUMNS = Text(
    "Nom|Compte Discord|Leçon|Titre|État|Tentatives|Réponses|Réponses justes|Dernière "
    "tentative (UTC)|Réponses à l’entraînement|Réponses justes à l’entraînement"
    "|Compétences manquées|Erreurs",
    "Name|Discord account|Lesson|Title|Status|Attempts|Answers|Right answers|Last attempt (UTC)"
    "|Practice answers|Right practice answers|Missed skills|Mistakes",
)


class Spreadsheet:
    """One file to upload, filled a few learners at a time. It is zipped once it grows large."""

    def __init__(self, say: Speaker, lessons: Iterable[Lesson], name: str) -> None:
        self._name, self._file = name, io.BytesIO()
        self._zipped: tuple[zipfile.ZipFile, IO[bytes]] | None = None
        self._rows = _Rows(say, lessons)
        self.learners = 0
        self._file.write(codecs.BOM_UTF8 + self._rows.header.encode())

    @property
    def full(self) -> bool:
        rows = self.learners * len(self._rows.lessons)
        return self._file.tell() >= FULL_BYTES or rows >= FULL_ROWS

    def add(self, learners: Iterable[Named], results: Results) -> None:
        """As many of them as there is room for."""
        for learner in learners:
            if self.full:
                return
            output = self._zipped[1] if self._zipped else self._file
            output.write(self._rows.of(learner, results).encode())
            self.learners += 1
            if not self._zipped and self._file.tell() >= FULL_BYTES:
                self._start_zipping()

    def finish(self) -> Attachment:
        for opened in reversed(self._zipped or ()):
            opened.close()
        return Attachment(
            f"{self._name}.zip" if self._zipped else self._name, self._file.getvalue()
        )

    def _start_zipping(self) -> None:
        so_far, self._file = self._file.getbuffer(), io.BytesIO()
        archive = zipfile.ZipFile(
            self._file, "w", zipfile.ZIP_DEFLATED, compresslevel=_QUICK_COMPRESSION
        )
        self._zipped = archive, archive.open(self._name, "w")
        self._zipped[1].write(so_far)


class _Echo:
    """With this for a file, `writerow` returns its line."""

    def write(self, line: str) -> str:
        return line


class _Rows:
    """Lines of CSV. Most of each line is the same as in many others, and is written once."""

    def __init__(self, say: Speaker, lessons: Iterable[Lesson]) -> None:
        self._comma = ";" if say.language == "fr" else ","
        self._line = csv.writer(_Echo(), delimiter=self._comma).writerow
        self._states = {state: say(name) for state, name in text.STATES.items()}
        self._untouched = cache(self._without_work)
        self.header: str = self._line(say(COLUMNS).split("|"))
        self.lessons = [
            (
                it.id,
                self._start(_as_text(it.id), _as_text(plain_text(it.title[say.language]))),
                Difficulties(it, say.language),
            )
            for it in lessons
        ]

    def of(self, learner: Named, results: Results) -> str:
        learner_id, name = learner
        # As a number, Excel would round the id to 15 digits.
        who, pieces = self._start(_as_text(name), f"<@{learner_id}>"), list[str]()
        for lesson_id, about, difficulties in self.lessons:
            key = learner_id, lesson_id
            work, restored = results.work.get(key), key in results.restored
            if work is None:
                pieces += who, about, self._untouched(restored)
            else:
                wrong = results.wrong.get(key, ())
                pieces += who, about, self._with_work(work, restored, wrong, difficulties)
        return "".join(pieces)

    def _start(self, *cells: str) -> str:
        line: str = self._line(cells)
        return line.removesuffix("\r\n") + self._comma

    def _without_work(self, restored: bool) -> str:
        return self._end(Standing(False, 0, False, restored), _NO_WORK, "", "")

    def _with_work(
        self, work: Work, restored: bool, wrong: Sequence[Wrong], difficulties: Difficulties
    ) -> str:
        skills, slips = map(_listed, difficulties.of_learner(wrong)) if wrong else ("", "")
        return self._end(Standing(True, work.checks, work.earned, restored), work, skills, slips)

    def _end(self, standing: Standing, work: Work, skills: str, slips: str) -> str:
        checks, _, answers, right, last_check_at, *practice = work
        when = time.strftime("%Y-%m-%d %H:%M", time.gmtime(last_check_at)) if last_check_at else ""
        state = self._states[standing.state]
        line: str = self._line((state, checks, answers, right, when, *practice, skills, slips))
        return line


def _listed(counted: Counted) -> str:
    items = [f"{label} ({count})" for label, count in counted[:_LISTED_IN_A_CELL]]
    if len(counted) > _LISTED_IN_A_CELL:
        items.append("…")
    return _as_text(" | ".join(items))


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_PLAIN_TEXT.match(cell) else cell
