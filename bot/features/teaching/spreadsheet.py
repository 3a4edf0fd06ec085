"""The class's results as a CSV file that Excel opens as it is meant."""

import codecs
import csv
import io
import re
import time
import zipfile
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from itertools import chain
from typing import IO

from bot.features.teaching import wording as text
from bot.features.teaching.difficulties import Difficulties, ranked
from bot.store.reports import Named, Standing
from bot.store.results import Results, Work, Wrong
from bot.ui.cards import Attachment
from bot.ui.speaker import Speaker
from quizzes.labels import plain_text
from quizzes.lessons import Course
from quizzes.wording import Text

# A file ends with the learner who takes it past these. Discord takes 10 MiB, and Excel 2²⁰ rows.
FULL_BYTES = 8 * 2**20
FULL_ROWS = 1_000_000
_LISTED_IN_A_CELL = 20
_CELLS_KEPT = 10_000
_QUICK_COMPRESSION = 1

# What a spreadsheet would run as a formula, or turn into a number or a date.
_NOT_PLAIN_TEXT = re.compile(r"[\s=+\-@＝＋－＠]|[\d\W]*\d(e\d+)?[\d\W]*\Z", re.IGNORECASE)
_LINE_END = "\r\n"
_NOBODY = -1

_Missed = tuple[tuple[str, ...], tuple[str, ...]]  # a label for each skill missed, and each slip
_NONE: _Missed = (), ()

COLUMNS = Text(
    "Nom|Compte Discord|Leçon|Titre|État|Tentatives|Réponses|Réponses justes|Dernière "
    "tentative (UTC)|Réponses à l’entraînement|Réponses justes à l’entraînement"
    "|Compétences manquées|Erreurs",
    "Name|Discord account|Lesson|Title|Status|Attempts|Answers|Right answers|Last attempt (UTC)"
    "|Practice answers|Right practice answers|Missed skills|Mistakes",
)


class Spreadsheet:
    """One file to upload, filled a few learners at a time. It is zipped once it grows large."""

    def __init__(self, say: Speaker, lessons: Course, name: str) -> None:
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


class _Rows:
    """Lines of CSV, put together from cells that are kept, since a class repeats most of them."""

    def __init__(self, say: Speaker, lessons: Course) -> None:
        self._say, self._comma = say, ";" if say.language == "fr" else ","
        self._writer = csv.writer(_Echo(), delimiter=self._comma)
        keep = lru_cache(_CELLS_KEPT)
        self._cells, self._list = keep(self._as_cells), keep(self._as_list)
        self._standing, self._labels = keep(self._as_standing), keep(self._labels_of)

        self.header = self._as_cells(*say(COLUMNS).split("|")) + _LINE_END
        self.lessons = {it.id: Difficulties(it, say.language) for it in lessons}
        self._about = {
            it.id: self._as_cells(_as_text(it.id), _as_text(plain_text(it.title[say.language])))
            for it in lessons
        }
        self._not_started = {it: self._line(_no_work(it), False, _NONE) for it in self.lessons}

    def of(self, learner: Named, results: Results) -> str:
        learner_id, name = learner
        missed: dict[str, _Missed] = {}
        for lesson_id, skill, slips in map(self._labels, results.wrong.get(learner_id, ())):
            skills_so_far, slips_so_far = missed.get(lesson_id, _NONE)
            missed[lesson_id] = skills_so_far + skill, slips_so_far + slips
        lines, restored = self._not_started.copy(), results.restored.get(learner_id, [])
        for work in chain(map(_no_work, restored), results.work.get(learner_id, ())):
            if (lesson_id := work.lesson_id) in lines:
                lines[lesson_id] = self._line(
                    work, lesson_id in restored, missed.get(lesson_id, _NONE)
                )
        # As a number, Excel would round the id to 15 digits.
        who = self._as_cells(_as_text(name), f"<@{learner_id}>", "")
        return who + who.join(lines.values())

    def _line(self, work: Work, restored: bool, missed: _Missed) -> str:
        """From the lesson's id on."""
        learner_id, lesson_id, checks, passes, answers, right, last_check_at, *practice = work
        cells = (
            self._about[lesson_id],
            self._standing(learner_id != _NOBODY, checks, passes > 0, restored),
            self._cells(answers, right),
            time.strftime("%Y-%m-%d %H:%M", time.gmtime(last_check_at)) if last_check_at else "",
            self._cells(*practice),
            self._list(missed[0]),
            self._list(missed[1]),
        )
        return self._comma.join(cells) + _LINE_END

    def _labels_of(self, packed: str) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
        lesson_id, question_id, skill, mistake = Wrong.unpacked(packed)
        if (labels := self.lessons.get(lesson_id)) is None:
            return lesson_id, (), ()
        return lesson_id, (labels.skill(question_id, skill),), tuple(labels.slips(mistake))

    def _as_standing(self, started: bool, checks: int, earned: bool, restored: bool) -> str:
        state = Standing(started, checks, earned, restored).state
        return self._as_cells(self._say(text.STATES[state]), checks)

    def _as_list(self, labels: tuple[str, ...]) -> str:
        """Quoted here, as the csv module would go through it a character at a time."""
        distinct = sorted(set(labels))
        if len(distinct) < len(labels):
            counted = ranked(Counter(labels))
            distinct = [f"{label} ({count})" if count > 1 else label for label, count in counted]
        if len(distinct) > _LISTED_IN_A_CELL:
            distinct[_LISTED_IN_A_CELL:] = ["…"]
        listed = _as_text(" | ".join(distinct)).replace('"', '""')
        return f'"{listed}"' if listed else ""

    def _as_cells(self, *values: object) -> str:
        line: str = self._writer.writerow(values)
        return line.removesuffix(_LINE_END)


class _Echo:
    """With this for a file, `writerow` returns its line."""

    def write(self, line: str) -> str:
        return line


def _no_work(lesson_id: str) -> Work:
    return Work(_NOBODY, lesson_id, 0, 0, 0, 0, None, 0, 0)


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_PLAIN_TEXT.match(cell) else cell
