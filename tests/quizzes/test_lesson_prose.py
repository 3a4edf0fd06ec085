"""The tour's, the challenges' and the mistakes' files agree with the code that uses them."""

import subprocess
import sys
import tomllib
from random import Random
from string import Formatter

import pytest

from quizzes import challenges, shipped, tour
from quizzes.computed import FAMILIES
from quizzes.loading import load_course
from quizzes.mistakes import MISTAKES, Mistake
from quizzes.wording import LANGUAGES


def texts_in(name):
    """As written, because validation lets one language stand for both."""
    entries = tomllib.loads((shipped.SHIPPED / "09" / name).read_text("utf-8-sig"))
    for entry_id, entry in entries.items():
        for key, value in entry.items():
            for text in value if isinstance(value, list) else [value]:
                yield entry_id, key, text


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


@pytest.mark.parametrize("name", ["tour.toml", "challenges.toml", "mistakes.toml"])
def test_every_text_has_both_languages_and_only_placeholders_that_get_filled(verne, name):
    supplied = {
        ("tour.toml", step.id, "explanation"): set(step.experiment(verne).values)
        for step in tour.TOUR
    }
    texts = list(texts_in(name))
    assert texts
    for entry_id, key, text in texts:
        where = (name, entry_id, key)
        assert isinstance(text, dict), where
        assert set(text) == set(LANGUAGES), where
        assert placeholders(text["fr"]) == placeholders(text["en"]), where
        assert placeholders(text["fr"]) <= supplied.get(where, set()), where


def test_each_step_and_challenge_has_a_script_and_no_script_is_unused():
    assert sorted(tour.SCRIPTS) == sorted(step.id for step in tour.TOUR)
    assert sorted(challenges.SCRIPTS) == sorted(it.id for it in challenges.CHALLENGES)


def test_the_mistakes_described_are_those_that_questions_use():
    questions = [question for lesson in load_course().course for question in lesson.questions]
    used = {choice.mistake for question in questions for choice in question.choices}
    for name, family in FAMILIES.items():
        rng = Random(name)
        cases = filter(None, (family(rng) for _ in range(100)))
        used |= {answer.mistake for case in cases for answer in case.wrong}
    assert used - {None} == set(MISTAKES)


@pytest.mark.parametrize(
    ("written", "cause"),
    [('[a]\nname = "A"\ncorection = "B"', "corection"), ("[a]\nname = A", "line 2")],
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, monkeypatch, written, cause):
    monkeypatch.setattr(shipped, "SHIPPED", tmp_path)
    (tmp_path / "faulty.toml").write_text(written)
    with pytest.raises(ValueError, match=rf"(?s){cause}.*faulty\.toml"):
        shipped.read_shipped("faulty.toml", dict[str, Mistake])


def test_the_command_line_starts_without_reading_the_prose():
    program = "import sys, bot.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert "bot.cli" in loaded
    assert not {"quizzes.tour", "quizzes.challenges", "quizzes.mistakes"} & set(loaded)
