"""Each kind of question is imported, or skipped with its cause."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from quizzes.gift.convert import import_gift
from quizzes.gift.syntax import blocks
from quizzes.grading import grade
from tests.quizzes.gift.importing import only, texts


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("0,5:0,1", ["0,4", "0.6"], ["0,61", "5"]),
        ("-5..-1", ["-5", "-1"], ["0"]),
        ("0", ["0"], ["1"]),
        ("=%0%5:0 =%100%5:2", ["4", "6"], ["5"]),
        ("=1822:0 =%50%1822:2", ["1822"], ["1821"]),
    ],
)
def test_numbers(answer, right, wrong):
    question = only(f"Combien ?{{#{answer}}}")
    assert [given for given in right + wrong if grade(question, given).correct] == right


def test_the_first_true_false_feedback_is_for_the_wrong_answer():
    question = only("Oui ?{T#Raté#Bravo}")
    assert [choice.feedback.fr for choice in question.choices] == ["Bravo", "Raté"]


def test_shared_marks_make_a_several_right_question():
    question = only("?{~%50%a ~%50%b ~%-100%c}")
    assert (question.kind, texts(question)) == (
        "multiple",
        [("a", True), ("b", True), ("c", False)],
    )


def test_a_catch_all_is_feedback():
    assert only("?{=oui =%0%*#Non.}").otherwise.fr == "Non."


def test_a_blank_line_among_the_answers_splits_nothing():
    assert texts(only("?{\n=a\n\n~b\n\n}")) == [("a", True), ("b", False)]


def test_an_unescaped_equals_sign_is_kept_and_mentioned():
    source = "?{=T=0 ~k = 2}"
    assert [text.replace("\u00a0", " ") for text, _ in texts(only(source))] == ["T=0", "k = 2"]
    assert "read as text" in import_gift(source).notes[0]


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("a{=x -> y =z -> t}", "matching"),
        ("a{}", "essay"),
        ("a", "description"),
        ("a{T}\nb{F}", "blank line between"),
        ("a{=x", "one pair"),
        ("a{~x ~y}", "no right choice"),
        ("a{#1.000}", "a thousand or a one"),
        ("a{= ~x}", "is empty"),
        ("a{#dix}", "not a number"),
        ("a{=gl*}", "wildcard"),
        ('[html]<img src\\="a.png">{T}', "picture"),
    ],
)
def test_what_is_skipped_is_named(source, cause):
    questions, [skipped], _ = import_gift(f"ok{{T}}\n\n::Titre::{source}\n\nok{{F}}")
    assert [question["text"] for question in questions] == ["ok", "ok"]
    assert skipped.startswith("line 3, “Titre”")
    assert cause in skipped


@given(
    st.lists(
        st.sampled_from(
            [
                *"{}=~#:\\%\n aT1.<>",
                "::",
                "####",
                "\n\n",
                "%50%",
                "[html]",
                "..",
                "->",
                "<![",
                "1e999",
                *["<ol>", "<li>", "</ol>", "<pre>", "</pre>", "<sup>", "</sup>", "<!--", "-->"],
                *["$$", "^", r"\frac", "&", "[markdown]"],
            ]
        ),
        max_size=25,
    ).map("".join)
)
def test_every_block_is_imported_or_named(source):
    for text in (source, f"q{{{source}}}"):
        questions, skipped, _ = import_gift(text)
        assert len(questions) + len(skipped) == len(list(blocks(text)))


@pytest.mark.parametrize("source", ["Combien, en % ?{#25:1}", "Combien ?{#25%:1}"])
def test_percentages(source):
    assert all(grade(only(source), given).correct for given in ("25", "25 %", "0,25"))


@pytest.mark.parametrize(
    "source",
    ["?{\n=environ ~50\n~10\n}", "?{=C# ~Java}", "?{t}", "Texte.\n\n?{T}", "x\n// y\nz{T}"],
)
def test_a_doubtful_reading_is_mentioned(source):
    assert len(import_gift(source).notes) == 1


def test_a_comma_that_may_group_thousands_is_mentioned():
    [note] = import_gift("How many?{#50,257}\n\nCombien ?{#0,125:0,05}\n\nAnd?{#3.142}").notes
    assert "line 1" in note and "50.257" in note and "50257" in note


def test_files_joined_end_to_end_read_as_one():
    first, second = "// question: 1\n::Un::a{T}\n\n", "// question: 2\n::Deux::b{F}\n"
    assert import_gift(f"{first}\ufeff{second}") == import_gift(first + second)


def test_a_numeric_entity_starts_no_feedback():
    assert texts(only("?{=l&#39;un ~deux}")) == [("l'un", True), ("deux", False)]


def test_a_range_stays_a_range():
    [imported] = import_gift("Quand ? {#1918..1914}").questions
    assert imported["choices"] == [{"range": [1914, 1918], "right": True}]
