from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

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


def listing(*right, wrong=(), text="?"):
    choices = [{"text": it, "right": it in right} for it in (*right, *wrong)]
    return Question(id="q", text=text, kind="text", choices=choices)


@pytest.mark.parametrize(
    ("asked", "right", "wrong"),
    [
        (
            listing("perte", "loss"),
            ["La perte !", "« une perte ».", "the loss?", "a loss", "…perte", "(perte)",
             "c’est la perte", "la « perte »", "perte (loss)", "perte, ou loss", "perte/loss"],
            ["pas la perte", "non-perte", "not loss", "!perte", "≠ perte", "perte (non)", "la",
             "perte ou gain", "gain, perte", "perte gain", "perte (gain)", "()"],
        ),
        (listing("l’entropie croisée"), ["entropie-croisee", "lentropie croisée"], ["entropie"]),
        (listing("top-k"), ["top k", "topk", "le Top‑K", "top - k"], ["top-p", "top"]),
        (listing("taux de la perte"), ["le taux de perte"], ["taux"]),
        (listing("à Paris"), ["a paris"], ["à Lyon"]),
        (listing("C++"), ["le c++", "C++ !"], ["C", "C#", "C+"]),
        (listing("C"), ["c."], ["C#", "C++", "a c", "a, b, c"]),
        (listing("-5"), ["−5", "-5."], ["5"]),
        (listing("5"), ["5 tokens", "le 5", "5!"], ["-5", "- 5", ".5", "5 ou 6", "5,5", "5 mille"]),
        (listing("5 km", text="Combien de km ?"), ["5", "5km"], ["5 m", "6"]),
        (listing("14 juillet"), ["le 14 juillet"], ["14", "14 août"]),
        (listing("__init__"), ["`__init__`"], ["init"]),
        (listing("-x"), ["- x"], ["x"]),
        (listing("n-1"), ["n - 1"], ["n1", "n+1"]),
        (listing("n!"), ["n!", "n !"], ["n"]),
        (listing("k"), ["k!", "le k"], ["p"]),
        (listing("="), ["« = »"], ["≠", "!="]),
        (listing("?"), ["« ? »"], ["!", "."]),
        (listing("les"), ["Les"], ["le", "le la les"]),
        (listing("où", wrong=["ou"]), ["où", "OÙ !", "ou\u0300"], ["ou", "Ou.", "ou, où"]),
        (listing("la tour", wrong=["le tour"]), ["La tour !"], ["le tour", "tour", "un tour"]),
        (listing("l’eau", wrong=["eau"]), ["L'eau."], ["Eau !"]),
        (listing("Paris", wrong=["paris"]), ["Paris."], ["paris", "paris !"]),
        (listing("peut-être", wrong=["peut être"]), ["Peut-etre"], ["peut etre"]),
    ],
)  # fmt: skip
def test_typed_words(asked, right, wrong):
    assert [given for given in right + wrong if grade(asked, given).correct] == right


FIVE = question("number", {"value": 5, "right": True})


@pytest.mark.parametrize(
    "given",
    ["5 tokens", "5tokens.", "« 5 »", "5 !", "les 5 premiers", "k = 5", "5 pas", "5 km/h", "5,0 €"],
)
def test_a_number_may_come_with_its_unit(given):
    assert grade(FIVE, given).correct
    assert not grade(FIVE, given.replace("5", "6")).correct


def test_per_cent_in_words_is_no_mere_unit():
    assert grade(PLAIN, "50 pour cent").correct
    assert grade(HALF, "50 % des tokens").correct
    assert not grade(HALF, "0,5 percent").correct


@pytest.mark.parametrize(
    "given",
    ["pas 5", "5 ou 6", "5, 6", "5 6", "5-6", "5/6", "5 ou six", "5 non", "5 au moins", "> 5",
     "5 millions", "5k", "5½", "5 et demi", "k != 5", "5 tokens, 6 tokens",
     "5 M", "5B", "5 Mds"],
)  # fmt: skip
def test_a_denied_or_hedged_number_is_not_read(given):
    with pytest.raises(UnreadableAnswer):
        grade(FIVE, given)


@pytest.mark.parametrize(
    ("right", "wrong", "accepted", "refused"),
    [
        ((5, 2), (5, 0), ["4", "5,1"], ["5"]),
        ((10, 1), (11, 5), ["10,9"], ["12"]),
        ((5, 2), (8, 2), ["6,4", "6,5"], ["6,6"]),
    ],
)
def test_the_closest_number_wins(right, wrong, accepted, refused):
    choices = [{"value": v, "tolerance": t, "right": (v, t) == right} for v, t in (right, wrong)]
    for order in (choices, choices[::-1]):
        asked = question("number", *order)
        assert [it for it in accepted + refused if grade(asked, it).correct] == accepted


@given(st.text("5 ,.e-%()!'«la/ou²٣é", max_size=12), st.sampled_from([FIVE, HALF, WORD]))
def test_anything_typed_is_graded_or_refused(typed, asked):
    with suppress(UnreadableAnswer):
        verdict = grade(asked, typed)
        assert verdict.correct == any(choice.right for choice in verdict.matched)


@pytest.mark.parametrize(
    ("asked", "given"), [(HALF, "la moitié"), (HALF, "nan"), (WORD, " "), (SEVERAL, "3")]
)
def test_what_is_no_answer_is_not_graded(asked, given):
    with pytest.raises(UnreadableAnswer):
        grade(asked, given)


@pytest.mark.parametrize("given", ["le décodage « glouton »", "Décodage (glouton)"])
def test_a_word_may_be_quoted_inside_an_answer(given):
    assert grade(question("text", {"text": "décodage glouton", "right": True}), given).correct


@pytest.mark.parametrize("given", ["5 voire douze", "5 à douze", "5 to twelve"])
def test_a_hedge_is_no_unit(given):
    with pytest.raises(UnreadableAnswer):
        grade(FIVE, given)


@pytest.mark.parametrize(
    ("typed", "english", "french"),
    [
        ("1,500", 1500, 1.5),
        ("1,500.5", 1500.5, None),
        ("0,125", 0.125, 0.125),
        ("1,25", 1.25, 1.25),
    ],
)
def test_a_comma_before_three_digits_marks_thousands_in_english(typed, english, french):
    assert grade(question("number", {"value": english, "right": True}), typed, "en").correct
    if french:
        assert grade(question("number", {"value": french, "right": True}), typed, "fr").correct


@pytest.mark.parametrize("listed", ["1000", "1,000"])
def test_a_thousand_is_a_thousand_in_a_text_answer_too(listed):
    assert grade(question("text", {"text": listed, "right": True}), "1,000", "en").correct
