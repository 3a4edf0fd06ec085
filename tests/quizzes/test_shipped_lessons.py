from collections import Counter

import pytest

from quizzes.loading import load_course
from tests.quizzes.test_grading import assert_outcomes

COURSE = load_course().course
LESSON = COURSE.get("09")


def test_the_shipped_files_have_no_problem():
    assert load_course().problems == []


def test_lesson_09_covers_its_eight_sections():
    assert (LESSON.number, LESSON.slot, LESSON.channel) == (9, 9, "questions-generation")
    check = [question for question in LESSON.questions if question.check]
    assert len(check) >= 18
    assert {question.section for question in check} == set(range(1, 9))
    assert {(question.kind, len(question.choices)) for question in check} == {("single", 4)}


def test_every_question_is_explained_in_both_languages():
    for question in (question for lesson in COURSE for question in lesson.questions):
        assert question.text.fr != question.text.en
        assert question.explanation.fr != question.explanation.en


@pytest.mark.parametrize("language", ["fr", "en"])
@pytest.mark.parametrize("extreme", [max, min])
@pytest.mark.parametrize("lesson", list(COURSE), ids=lambda lesson: lesson.id)
def test_length_does_not_give_the_answer_away(lesson, extreme, language):
    wins = Counter()
    for question in (question for question in lesson.questions if question.kind == "single"):
        lengths = [len(choice.text[language]) for choice in question.choices]
        tied = [c for c, n in zip(question.choices, lengths, strict=True) if n == extreme(lengths)]
        wins.update(won=sum(choice.right for choice in tied) / len(tied), asked=1)
    assert wins["won"] / wins["asked"] < 0.36


@pytest.mark.parametrize(
    ("question_id", "right", "wrong", "unsure"),
    [
        (
            "sampling-name",
            ["le seed", "La graine aléatoire", "seed!", "random seed", "la seed (graine)",
             "la graine du générateur aléatoire", "graine du générateur", "la seed aléatoire"],
            ["température", "pas la seed"],
            ["la sead", "seed ou température"],
        ),
        (
            "greedy-name",
            ["décodage greedy", "Décodage glouton (greedy decoding)", "l'argmax", "arg max",
             "décodeur glouton", "décodage gourmand", "argmax decoding"],
            ["décodage", "beam search", "non glouton"],
            ["decodage gloutton", "glouton, beam search", "glouton (sampling)"],
        ),
        (
            "loop-name",
            ["auto-régressif", "Auto régressive.", "auto-regressive", "dite autorégressive",
             "Elle est dite autorégressive", "elle est autorégressive"],
            ["régressive", "non autorégressive"],
            ["auto regresif"],
        ),
    ],
)  # fmt: skip
def test_typed_questions_take_their_natural_answers(question_id, right, wrong, unsure):
    assert_outcomes(LESSON.question(question_id), right, wrong, unsure)
