"""The shipped replies, as data."""

import re
from collections import Counter

import pytest

from quizzes.faq.checks import answer_problems
from quizzes.faq.replies import off_topic_examples, shipped_replies
from quizzes.loading import load_course

ANSWERS = {reply.answer.id: reply.answer for reply in shipped_replies()}
SPECIFIC = [reply.answer for reply in shipped_replies() if reply.answer.id != reply.topic]
LESSON = load_course().course.get("09")
CODE = re.compile(r"(?s)```.*?```|`[^`]*`")


def repeated(items):
    return [item for item, count in Counter(items).items() if count > 1]


def test_no_id_title_or_phrasing_is_listed_twice():
    assert repeated(reply.answer.id for reply in shipped_replies()) == []
    assert (
        repeated(it for answer in ANSWERS.values() for it in {*vars(answer.title).values()}) == []
    )
    phrasings = [it for answer in ANSWERS.values() for it in answer.phrasings]
    assert repeated([*phrasings, *off_topic_examples()]) == []


@pytest.mark.parametrize("answer", SPECIFIC, ids=lambda answer: answer.id)
def test_a_reply_is_sound_short_and_in_both_languages(answer):
    assert list(answer_problems(answer, LESSON, ANSWERS)) == []
    assert len(answer.phrasings) >= 8
    assert all(it.strip() for it in answer.phrasings)
    assert answer.text.fr != answer.text.en
    for text in (answer.text.fr, answer.text.en):
        assert len(CODE.sub("x", text)) <= (320 if answer.demo else 520)
        assert not re.match(r"\W*(Oui|Non|Yes|No)\b *[.,:!\u00a0]", text)
    for french in (answer.title.fr, answer.text.fr):
        assert not re.search(r"['\"]|(?<![\w.-])\d\.\d(?![\d.])", CODE.sub("", french))
