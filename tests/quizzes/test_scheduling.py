from collections import Counter
from random import Random

from hypothesis import given
from hypothesis import strategies as st

from quizzes.check import draw_check
from quizzes.computed import FAMILIES
from quizzes.history import Past, mastery_by_topic
from quizzes.lessons import Lesson
from quizzes.loading import load_course
from quizzes.practice import draw_practice

COURSE = load_course().course
LESSON = COURSE.get("09")


def past(skill, correct, day=0):
    return Past(f"about-{skill}", skill, correct, False, day)


@given(
    st.sampled_from(list(COURSE)),
    st.integers(0, 999),
    st.lists(st.booleans(), min_size=9, max_size=9),
)
def test_a_check_has_three_skills_and_a_retry_returns_to_those_missed(lesson, seed, outcomes):
    rng, history, missed, before = Random(seed), [], set(), []
    for attempt in range(3):
        questions = draw_check(lesson, history, rng)
        skills = {question.skill for question in questions}
        assert len(questions) == len(skills) == 3
        assert missed <= skills
        assert {question.id in FAMILIES for question in questions} == {True, False}
        assert not [
            q
            for q in questions
            for old in before
            if (q.text, q.explanation) == (old.text, old.explanation)
            and set(q.choices) == set(old.choices)
        ]
        results = list(zip(questions, outcomes[3 * attempt :], strict=False))
        history += [Past(q.id, q.skill, correct, True, 0) for q, correct in results]
        missed, before = {q.skill for q, correct in results if not correct}, questions


def test_a_lesson_with_one_skill_or_none_still_gets_three_questions():
    for skill in ("only", None):
        questions = [{"id": f"q{n}", "text": "?", "answer": True, "skill": skill} for n in range(6)]
        lesson = Lesson(id="a", slot=1, title="A", questions=questions)
        first = draw_check(lesson, [], Random(1))
        second = draw_check(lesson, [Past(q.id, skill, False, True, 0) for q in first], Random(1))
        assert len({question.id for question in first + second}) == 6


def test_the_right_letter_is_spread_evenly():
    rng = Random(1)
    drawn = [question for _ in range(300) for question in draw_check(LESSON, [], rng)]
    letters = Counter([choice.right for choice in q.choices].index(True) for q in drawn)
    assert max(letters.values()) / len(drawn) < 0.3


def test_practice_starts_with_the_weakest_skill_but_not_twice_in_a_row():
    history = [
        past("top-p", False),
        *(past(skill, True) for skill in LESSON.skills if skill != "top-p"),
    ]
    assert draw_practice(LESSON, history, 0, Random(1)).skill == "top-p"
    assert draw_practice(LESSON, [*history, past("top-p", False)], 0, Random(1)).skill != "top-p"


def test_a_missed_skill_comes_back_after_one_three_and_seven_days():
    history = [past("top-k", False), *[past("top-k", True)] * 5, past("loop", True)]
    assert draw_practice(LESSON, history, 0, Random(1)).skill != "top-k"
    days = []
    for day in range(1, 30):
        if mastery_by_topic(history)["skill:top-k"].due(day):
            assert draw_practice(LESSON, history, day, Random(day)).skill == "top-k"
            history.append(past("top-k", True, day))
            days.append(day)
    assert days == [1, 4, 11]


def test_practice_reaches_every_skill_and_kind_even_when_two_skills_keep_failing():
    rng, history, kinds = Random(2), [], set()
    for _ in range(200):
        question = draw_practice(LESSON, history, 0, rng)
        history.append(
            Past(question.id, question.skill, question.skill not in ("loop", "top-p"), False, 0)
        )
        kinds.add(question.kind)
    assert {it.skill for it in history[100:]} == set(LESSON.skills)
    assert kinds == {"single", "multiple", "true_false", "number", "text"}
