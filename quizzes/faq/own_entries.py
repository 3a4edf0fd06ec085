"""The `[[answers]]` of an author's files, and what is wrong with them."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from quizzes.faq.answers import Answer, shipped_answers
from quizzes.faq.checks import answer_problems
from quizzes.file_problems import Problem, labelled_entries, validated
from quizzes.lessons import Lesson

MAX_ANSWERS = 200  # per file


class OwnAnswers:
    """Collects own answers from every file first, since one may refer to another file's."""

    def __init__(self, problems: list[Problem]) -> None:
        self.by_file: dict[Path, tuple[Answer, ...]] = {}
        self._problems = problems
        self._ids: set[str] = set()  # includes faulty answers, so that one fault is reported once

    def take_from(self, path: Path, table: dict[str, Any]) -> None:
        entries = labelled_entries(table, "answers", path, self._problems)
        if len(entries) > MAX_ANSWERS:
            cause = f"it has {len(entries)} answers: keep a file to {MAX_ANSWERS}"
            self._problems.append(Problem(path, None, cause))
            return
        answers = []
        for label, entry in entries:
            found: list[Problem] = []
            answers.append(validated(Answer, entry, path, None, found))
            self._problems += [_problem(path, label, it.cause) for it in found]
            self._ids.add(label)
        self.by_file[path] = tuple(filter(None, answers))

    def problems_in(self, lessons: Mapping[Path, Lesson]) -> Iterator[Problem]:
        """The problems in each file's answers. `lessons` gives the lesson that they belong to."""
        for path, lesson in lessons.items():
            for answer in self.by_file.get(path, ()):
                ids = self._ids | {it.id for it in shipped_answers()}
                for cause in answer_problems(answer, lesson, ids):
                    yield _problem(path, answer.id, cause)

    def duplicates(self, files: list[Path]) -> Iterator[Problem]:
        """A problem for each id used twice, blamed on the later file."""
        holders: dict[str, Path] = {}
        for path in files:
            for answer in self.by_file.get(path, ()):
                if answer.id in holders:
                    cause = f"duplicate id: {holders[answer.id].name} has it already"
                    yield _problem(path, answer.id, cause)
                holders.setdefault(answer.id, path)


def _problem(path: Path, label: str, cause: str) -> Problem:
    return Problem(path, None, f"answer {label}: {cause}")
