from random import Random

import pytest
from pydantic import ValidationError

from quizzes.computed import FAMILIES, TITLES
from quizzes.grading import grade, picks
from quizzes.labels import Labels, number_label, plain_text
from quizzes.lessons import Lesson
from quizzes.questions import Question
from quizzes.stored_mistakes import slip_to_report, slips_in


def numeric(percent=False, **choice):
    choices = [choice | {"right": True}]
    return Question(id="n", kind="number", text="**Combien** ?", percent=percent, choices=choices)


def lesson_with(question):
    return Lesson(id="a", slot=1, title="A", questions=[question])


def slip(question, given):
    return slip_to_report(question, given, grade(question, given))


def read(text):
    return tuple(it.replace("\u00a0", " ") for it in (text.fr, text.en))


def labels(question, stored, language="fr"):
    lesson = lesson_with(question)
    found = map(Labels(lesson, language).slip, slips_in(lesson, stored))
    return [label.replace("\u00a0", " ") for label in found]


SEVERAL = Question(
    id="m",
    kind="multiple",
    text={"fr": "Que règle `top_k` ?", "en": "What does `top_k` set?"},
    choices=[
        {"text": {"fr": "Le **filtre**", "en": "The **filter**"}, "right": True},
        {"text": "k", "right": True},
        {"text": "*T*"},
        {"text": "p", "mistake": "k-for-p"},
    ],
)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        (numeric(value=2017), ("2017", "2017")),
        (numeric(value=1000), ("1000", "1000")),
        (numeric(value=50257), ("50 257", "50,257")),
        (numeric(value=-0.5), ("−0,5", "−0.5")),
        (numeric(range=[1914, 1918]), ("de 1914 à 1918", "1914 to 1918")),
        (numeric(range=[0.1, 0.2]), ("de 0,1 à 0,2", "0.1 to 0.2")),
        (numeric(value=0.3, tolerance=0.1), ("0,3 (de 0,2 à 0,4)", "0.3 (0.2 to 0.4)")),
        (
            numeric(True, value=25, tolerance=0.5),
            ("25 % (de 24,5 à 25,5 %)", "25% (24.5 to 25.5%)"),
        ),
    ],
)
def test_a_number_reads_as_people_write_it(question, expected):
    stored = Question.from_stored(question.model_dump(mode="json", exclude_defaults=True))
    assert read(number_label(stored, stored.choices[0])) == expected


def test_a_range_includes_its_ends():
    question = numeric(range=[0.1, 0.2])
    assert [it for it in ("0,09", "0,1", "0,2", "0,21") if grade(question, it).correct] == [
        "0,1",
        "0,2",
    ]


@pytest.mark.parametrize(
    "ends", [[2, 1], [1], "1..2", [True, 2], [0, float("nan")], [0, 10**400]], ids=range(6)
)
def test_a_range_is_two_numbers_in_order(ends):
    with pytest.raises(ValidationError, match="range"):
        numeric(range=ends)


@pytest.mark.parametrize(("percent", "shown"), [(True, "30 %"), (False, "0,3")])
def test_one_number_is_one_mistake_however_it_was_typed_or_stored(percent, shown):
    question = numeric(percent, value=75 if percent else 0.75)
    forms = ("0,3", "0.3", "30 %", "0,30")
    lesson = lesson_with(question)
    [stored] = {slip(question, given) for given in forms}
    assert all(slips_in(lesson, f"n: {given}") == slips_in(lesson, stored) for given in forms)
    assert labels(question, stored) == [f"Combien ? → « {shown} »"]


def test_omitted_choices_are_reported_with_the_wrong_ones():
    stored = slip(SEVERAL, "1")
    assert labels(SEVERAL, stored) == ["Que règle top_k ? → oubli de « Le filtre »"]
    assert labels(SEVERAL, stored, "en") == ["What does top_k set? → left out “The filter”"]
    assert slip(SEVERAL, "0,2,3") == "k-for-p\nm omits: k\nm: *T*"
    assert slip(SEVERAL, "0,1") is None


def test_the_order_of_the_choices_does_not_change_the_mistake():
    stored = set()
    for question in (SEVERAL.shuffled(Random(seed)) for seed in range(10)):
        wrong = [str(n) for n, choice in enumerate(question.choices) if not choice.right]
        stored.add(slip(question, picks(wrong)))
    assert len(stored) == 1


@pytest.mark.parametrize(
    ("stored", "label"),
    [
        ("m: *T*", "Que règle top_k ? → « T »"),
        ("gone: Un `mot` **coupé", "gone → « Un mot coupé »"),
        ("top-k-share: 12", "Une chance après top-k → « 12 »"),
        ("bans-token", "Logit remis à zéro"),
        ("my-own", "my-own"),
    ],
)
def test_any_stored_mistake_has_a_label(stored, label):
    assert labels(SEVERAL, stored) == [label]


START = "Le modèle calcule une distribution sur tout le vocabulaire, puis la stratégie de décodage "


def starting_alike(*texts):
    choices = [{"text": text, "right": place == 0} for place, text in enumerate(texts)]
    return Question(id="q", text="Alors ?", choices=choices)


def test_choices_that_start_alike_are_told_apart():
    question = starting_alike(START + "choisit", START + "apprend", START + "oublie")
    assert [labels(question, slip(question, pick)) for pick in "12"] == [
        ["Alors ? → « n° 2 · Le modèle calcule une… décodage apprend »"],
        ["Alors ? → « n° 3 · Le modèle calcule une… décodage oublie »"],
    ]


def test_choices_that_differ_only_by_their_layout_are_told_apart():
    question = starting_alike(*(f"```\nif a:{gap}b\n```" for gap in ("\n  ", "\n", " ")))
    assert [labels(question, slip(question, pick)) for pick in "12"] == [
        [f"Alors ? → « n° {place} · if a: b »"] for place in (2, 3)
    ]


def test_an_answer_that_was_stored_cut_is_named_only_if_one_wrong_choice_fits():
    stored = f"q: {START[:60]}"
    [label] = labels(starting_alike(START + "choisit", START + "apprend", "Rien"), stored)
    assert label.endswith("décodage apprend »")
    for question in (
        starting_alike(START + "choisit", START + "apprend", START + "oublie"),
        starting_alike(START + "choisit", "Un choix réécrit depuis"),
        Question(id="q", text="Alors ?", kind="text", choices=[{"text": "a", "right": True}]),
    ):
        [label] = labels(question, stored)
        assert label.endswith("… » (réponse incertaine : seul son début a été enregistré)")


def test_a_long_question_is_cut_between_words_and_every_family_has_a_title():
    question = Question(id="q", text="pourquoi " * 30, answer=True)
    assert Labels(lesson_with(question), "fr").question("q") == " ".join(["pourquoi"] * 8) + "…"
    assert TITLES.keys() == FAMILIES.keys()


@pytest.mark.parametrize(
    ("markdown", "words"),
    [
        ("# Un **mot**\n> *de* __plus__ ~~ici~~", "Un mot de plus ici"),
        ("`__init__` et top_k ou top_p", "__init__ et top_k ou top_p"),
        (r"2 * 3 \* 4 \<eos>", "2 * 3 * 4 <eos>"),
        ("[la *page*](https://example.org) ```py\na**b\n```", "la page a**b"),
    ],
)
def test_markdown_loses_its_marks_and_keeps_its_words(markdown, words):
    assert plain_text(markdown) == words
