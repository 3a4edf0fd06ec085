import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpus.text import decode
from quizzes.gift.convert import import_gift
from quizzes.gift.syntax import blocks, parse
from quizzes.grading import grade
from quizzes.questions import Question

KINDS = {"MC": "choice", "TF": "true_false", "Short": "short", "Numerical": "numeric"}


def only(source):
    [question], skipped, _ = import_gift(source)
    assert skipped == []
    return Question.model_validate(question)


def texts(question):
    return [(choice.text.en, choice.right) for choice in question.choices]


def words(rich):
    text = rich["text"] if isinstance(rich, dict) else rich.text if rich else ""
    return "".join(text.split()).replace("\\\\", "\\")


def test_the_public_samples_parse_as_expected(public_data):
    files = sorted((public_data / "gift").glob("*.gift"))
    assert len(files) > 30
    for file in files:
        source = decode(file.read_bytes())
        expected = [
            it
            for it in json.loads(file.with_suffix(".json").read_bytes())
            if it["type"] != "Category"
        ]
        for block, wanted in zip(blocks(source), expected, strict=True):
            entry = parse(block)
            assert entry.kind == KINDS.get(wanted["type"], wanted["type"].lower()), file
            assert (block.title or None, words(entry.stem)) == (
                wanted["title"],
                words(wanted["stem"]),
            )
            assert words(entry.feedback) == words(wanted.get("globalFeedback"))
            if entry.kind == "true_false":
                assert bool(entry.answers[0].weight) == wanted["isTrue"]
            elif entry.kind in ("choice", "short"):
                assert [
                    (words(it.text), it.weight, words(it.feedback)) for it in entry.answers
                ] == [
                    (
                        words(it["text"]),
                        100 * it["isCorrect"] if it["weight"] is None else it["weight"],
                        words(it["feedback"]),
                    )
                    for it in wanted["choices"]
                ]
        questions, skipped, _ = import_gift(source)
        assert len(questions) == sum(it["type"] in KINDS for it in expected), skipped
        assert len(questions) + len(skipped) == len(expected)


@pytest.mark.parametrize(
    ("source", "text"),
    [
        (r"::T::T\=0 est glouton{T}", "T=0 est glouton"),
        ("Oui ?{V} // à revoir", "Oui ?"),
        ("Le token <eos> est <b>spécial</b>{Vrai.}", r"Le token \<eos> est **spécial**"),
        ("::K::Top-k : k = 3 ?{T}", "Top-k : k = 3 ?"),
        ("2 * 3 * 4 et <eos>\nsur deux lignes{VRAI}", r"2 \* 3 \* 4 et \<eos> sur deux lignes"),
        ("[html]<p>a &lt; <b>b </b>x<sup>2</sup></p><p>c</p>{T}", "a \\< **b** x^2\nc"),
    ],
)
def test_stems(source, text):
    question = only(source)
    assert (question.text.en.replace("\u00a0", " "), texts(question)) == (
        text,
        [("True", True), ("False", False)],
    )


@pytest.mark.parametrize(
    ("answer", "right", "wrong"),
    [
        ("0,5:0,1", ["0,4", "0.6"], ["0,61", "5"]),
        ("-5..-1", ["-5", "-1"], ["0"]),
        ("0", ["0"], ["1"]),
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
    "source", ["?{\n=environ ~50\n~10\n}", "?{=C# ~Java}", "?{t}", "Texte.\n\n?{T}"]
)
def test_a_doubtful_reading_is_mentioned(source):
    assert len(import_gift(source).notes) == 1
