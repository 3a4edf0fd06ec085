"""A learner's own list of numbers: reading it, and taking it through the sampler."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizzes.faq.number_lists import NumberList, list_in, with_settings_named
from quizzes.faq.settings_in_question import settings_in
from quizzes.faq.worked import work_through
from quizzes.wording import NO_BREAK


def worked(question, reading=None):
    question = with_settings_named(question)
    numbers = list_in(question)
    [reading] = [reading] if reading else numbers.readings()
    return work_through(numbers, reading, settings_in(question)).text.fr.replace(NO_BREAK, " ")


@pytest.mark.parametrize(
    "typed",
    [
        "[0.5, 0.3, 0.2]",
        "0,5 0,3 0,2",
        "0,5, 0,3 et 0,2",
        "0.5,0.3,0.2",
        "0,5,0,3,0,2",
        ".5 ; .3 ; .2",
        "50% 30% 20%",
        "50/30/20",
        "50-30-20",
        "50 pour cent, 30 pour cent, 20 pour cent",
        "A=0.5 B=0.3 C=0.2",
        '{"A": 0.5, "B": 0.3, "C": 0.2}',
        "A : 50 %\nB : 30 %\nC : 20 %",
        "50 % A, 30 % B et 20 % C",
    ],
)
@pytest.mark.parametrize("question", ["{} avec top-p 0,8 ?", "top_p=0.8 sur {}"])
def test_probabilities_are_read_however_they_are_typed(question, typed):
    assert "**Il reste 2 tokens sur 3 :** `A` 62,5 % · `B` 37,5 %." in worked(
        question.format(typed)
    )


@pytest.mark.parametrize(
    ("question", "result"),
    [
        ("[2, 1, 0] T=0,5", "`A` 86,7 % · `B` 11,7 % · `C` 1,6 %"),
        ("softmax de -1 -2 et -3", "`A` 66,5 % · `B` 24,5 % · `C` 9 %"),
        ("chien 0,2 / chat 0,8 en glouton", "1 token sur 2 :** `chat` 100 %"),
        ("les deux meilleurs de 60% 20% 15% 5%", "`A` 75 % · `B` 25 %"),
        ("0.6 0.4 0 à T=2", "`A` 55,1 % · `B` 44,9 %"),
        ("0.4 0.3 0.2 0.1, top-k 3 et top-p 0,75", "44,4 % · 77,8 % (parmi les survivants"),
        ("0.5 0.3 0.2 T=7", "T = 7 est hors limites"),
        ("0.5 0.3 0.2 top k 1.5", "nombre entier"),
        ("logits " + "1 " * 21, "au plus 20 nombres"),
    ],
)
def test_the_result_and_its_stages(question, result):
    assert result in worked(question)


def test_numbers_that_do_not_make_100_per_cent_have_several_readings():
    question = "chat 0,7 / chien 0,2 avec top-k 3"
    assert list_in(question).readings() == ["rescaled", "completed", "logits"]
    assert "`chat` 77,8 % · `chien` 22,2 %" in worked(question, "rescaled")
    assert "`chat` 70 % · `chien` 20 % · `…` 10 %" in worked(question, "completed")
    assert "`chat` 62,2 % · `chien` 37,8 %" in worked(question, "logits")


@pytest.mark.parametrize(
    "question",
    [
        "52 + 17 + 10, c'est moins que 100 à T=0,5",
        "à T=0,5 le favori passe de 24 % à 52 %",
        "T = 0,2, 0,5, 1, 2 : laquelle ?",
        "température 0.7 sur llama 3 et mistral 7",
        "48 et 52, ce n'est pas pareil",
    ],
)
def test_other_numbers_are_not_a_list(question):
    assert list_in(question) is None


@given(
    st.lists(st.floats(-1e4, 1e4), min_size=2, max_size=20),
    st.sampled_from([0, 1e-320, 0.001, 1, 2]),
    st.sampled_from([0, 0.5, 1]),
)
def test_any_list_fits_a_card(values, temperature, top_p):
    names = [f"{'x' * 18}{place}" for place in range(len(values))]
    numbers = NumberList(names, values, False, None)
    for reading in numbers.readings():
        text = work_through(numbers, reading, {"temperature": temperature, "top_p": top_p}).text
        assert len(text.fr) < 3000 and "nan" not in text.fr and "inf" not in text.fr
