import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine import Settings
from quizzes.faq.settings_in_question import in_range, settings_in
from quizzes.faq.spelling import words_of


def allowed_in(question):
    found = settings_in(question)
    return {name: value for name, value in found.items() if in_range(name, value) is not None}


def test_a_value_out_of_range_is_kept_so_that_it_can_be_named():
    assert settings_in("T=-1 et top-p 90") == {"temperature": -1, "top_p": 90}


def test_the_t_of_a_contraction_is_no_temperature():
    assert settings_in("why can't 2 tokens tie") == {}
    assert "temperature" not in words_of("why can't 2 tokens tie")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("top k 5", {"top_k": 5}),
        ("T=1,3", {"temperature": 1.3}),
        ("et avec la temp à 0.2 ?", {"temperature": 0.2}),
        ("un top-p de 90\u202f%", {"top_p": 0.9}),
        ("seed 7, max_tokens 20, contexte 2.", {"seed": 7, "max_tokens": 20, "context": 2}),
        ("k=3,p=.5", {"top_k": 3, "top_p": 0.5}),
        ("TOPK5", {"top_k": 5}),
        ("Température réglée sur **1,5**", {"temperature": 1.5}),
        ('{"temperature": 0.7, "top_p": 1}', {"temperature": 0.7, "top_p": 1.0}),
        ("temperature is set to 2", {"temperature": 2.0}),
        ("à température zéro", {"temperature": 0.0}),
        ("un contexte d’un caractère", {"context": 1}),
        ("min p = 0,1", {"min_p": 0.1}),
        ("pénalité de présence à −0,5", {"presence_penalty": -0.5}),
        ("graine 12 345", {"seed": 12345}),
        ("0,7 de température et 20 tokens max", {"temperature": 0.7, "max_tokens": 20}),
        ("T=5 ou T=0,5 ou T=1", {"temperature": 0.5}),
        ("max_tokens 1,000 and T=1,000", {"max_tokens": 1000, "temperature": 1.0}),
        ("top-p 0,5 garde 4 tokens, 56 %", {"top_p": 0.5}),
    ],
)
def test_settings_are_read_from_a_question(question, expected):
    found = allowed_in(question)
    assert found == expected
    assert all(type(found[name]) is type(value) for name, value in expected.items())


@pytest.mark.parametrize(
    "question",
    [
        "température 3",
        "T=-1",
        "top k 2,5",
        "top k 10 %",
        "top-p 90",
        "contexte 8k",
        "une température de 0 à 2",
        "une température de 0,5 à 1,5",
        "une température 2 fois plus haute",
        "une température de 1 °C",
        "j'ai mis la seed 3 fois",
        "la température fait passer 24 % à 52 %",
        "il faut 2 essais, voir p 1",
        "it isn't 1",
        "mon top 5",
        "1) à quoi sert la température 2) et la seed",
        "seed " + "9" * 1990,
    ],
    ids=lambda question: question[:40],
)
def test_other_numbers_are_not_settings(question):
    assert allowed_in(question) == {}


@settings(max_examples=150)
@given(st.lists(st.sampled_from(["T", "top k", "top-p", "seed", *"= ,.-%e0129"]), max_size=12))
def test_what_is_read_is_always_accepted_by_the_engine(pieces):
    found = allowed_in("".join(pieces))
    assert found.items() <= vars(Settings(**found)).items()
