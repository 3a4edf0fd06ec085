from random import Random

import pytest
from pydantic import ValidationError

from engine import Settings
from quizzes.grading import grade
from quizzes.lessons import question_from
from quizzes.live import Subject
from quizzes.loading import load_course
from quizzes.questions import Question

QUESTIONS = [
    question_from(source, Random(1), typed=typed)
    for lesson in load_course().course
    for source in lesson.sources
    for typed in (False, True)
]


def dumped(model):
    return model.model_dump(mode="json", exclude_defaults=True)


def test_every_question_comes_back_as_it_was_stored():
    for question in QUESTIONS:
        restored = Question.from_stored(dumped(question))
        assert restored == question
        assert dumped(restored) == dumped(question)


@pytest.mark.parametrize(
    "fields", [{"question": QUESTIONS[0]}, {"wheel": Settings(top_k=3, stop=("a", "b"))}]
)
def test_a_round_comes_back_as_it_was_stored(fields):
    subject = Subject(lesson_id="09", **fields)
    assert Subject.from_stored(dumped(subject)) == subject
    revote = Subject.from_stored(dumped(subject)).again({0: 2, 3: 1})
    assert Subject.from_stored(dumped(revote)) == subject.again({0: 2, 3: 1})


def test_a_question_that_authors_may_no_longer_write_is_still_shown_and_graded():
    same = {"fr": "a\tb", "en": "a\tb"}
    stored = {
        "id": "Old Id",
        "text": {"fr": "Pourquoi ?", "en": "T = 1"},
        "choices": [{"text": same}] * 11 + [{"text": same, "right": True}],
        "lab": {"view": "why", "settings": {"temperature": 5.0}},
    }
    with pytest.raises(ValidationError):
        Question.model_validate(stored)
    question = Subject.from_stored({"lesson_id": "09", "question": stored}).question
    assert dumped(question) == stored
    assert grade(question, "11").correct
