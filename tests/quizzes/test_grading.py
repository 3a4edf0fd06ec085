import pytest

from quizzes.grading import UnreadableAnswer, grade
from quizzes.questions import Question


def question(kind, *choices, **fields):
    return Question(id="q", text="?", kind=kind, choices=choices, **fields)


HALF = question("number", {"value": 50, "tolerance": 1, "right": True}, percent=True)
PLAIN = question("number", {"value": 0.5, "tolerance": 0.1, "right": True})
WORD = question("text", {"text": {"fr": "l’échantillonnage", "en": "sampling"}, "right": True})
SEVERAL = question(
    "multiple", {"text": "a", "right": True}, {"text": "b"}, {"text": "c", "right": True}
)


@pytest.mark.parametrize(
    ("asked", "right", "wrong"),
    [
        (HALF, ["50", "50 %", "0,5", ".5", " 49,2% ", "51", "0.49"], ["0,5 %", "52", "5", "-50"]),
        (PLAIN, ["0,5", "0.4", "0,6", "50 %"], ["50", "0,39"]),
        (WORD, ["L'ECHANTILLONNAGE", "l echantillonnage.", "« Sampling »"], ["glouton", "samp"]),
        (SEVERAL, ["0,2"], ["0", "0,1,2", "1"]),
        (question("text", {"text": ".", "right": True}), [".", " . "], ["'", "!"]),
    ],
)
def test_grading(asked, right, wrong):
    assert [given for given in right + wrong if grade(asked, given).correct] == right


@pytest.mark.parametrize(
    ("asked", "given"), [(HALF, "la moitié"), (HALF, "nan"), (WORD, " "), (SEVERAL, "3")]
)
def test_what_is_no_answer_is_not_graded(asked, given):
    with pytest.raises(UnreadableAnswer):
        grade(asked, given)
