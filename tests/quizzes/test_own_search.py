"""Finding the author's own answers among the shipped ones."""

import re

import pytest
import tomli_w

from quizzes.faq.finding import Finder
from quizzes.faq.replies import off_topic_examples, shipped_replies
from quizzes.loading import load_course


def finder_with(tmp_path, answers):
    (tmp_path / "own.toml").write_text(tomli_w.dumps({"answers": answers}), "utf-8")
    loaded = load_course([tmp_path / "own.toml"])
    assert not loaded.problems
    return Finder(loaded.course)


ANSWERS = [
    {"id": key, "title": title, "text": text, "phrasings": phrasings}
    for key, title, text, phrasings in [
        ("gpu", "Qu’est-ce qu’un GPU ?", "Une puce.", ["c'est quoi un gpu", "à quoi sert le gpu"]),
        ("loss", "Qu’est-ce que la loss ?", "L’erreur.", ["c'est quoi la fonction de perte"]),
        ("rate", "Le taux d’apprentissage", "Un pas.", ["régler le learning rate"]),
        (
            "paper",
            "Y a-t-il un certificat à la fin du cours ?",
            "Ni certificat ni diplôme.",
            ["on a un diplôme ?"],
        ),
    ]
]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("un GPU ça sert à quoi exactement ?", "gpu"),
        ("c koi la loss", "loss"),
        ("quel learning rate choisir", "rate"),
        ("on aura un certificat ?", "paper"),
        ("le cours donne une certification ?", "paper"),
        ("c'est quoi la photosynthèse", None),
        ("y a-t-il un apéro à la fin du cours ?", None),
        ("à quoi sert le gpu dans vLLM", None),
        ("à quoi sert le permis bateau", None),
    ],
)
def test_a_few_phrasings_find_an_own_answer_and_nothing_else(tmp_path, question, expected):
    found = finder_with(tmp_path, ANSWERS).find(question)
    assert (found.nearest[0] if found.confident else None) == expected


def test_an_own_answer_wins_over_the_glossary_where_it_is_nearer(tmp_path):
    phrasings = ["comment fonctionne la température", "how does temperature work"]
    answer = {"id": "mine", "title": "Comment marche la température ?", "text": "Voici."}
    finder = finder_with(tmp_path, [answer | {"phrasings": phrasings}])
    for question in ("how does the temperature work", "la température ça marche comment"):
        assert finder.find(question).nearest[0] == "mine"
    assert finder.find("comment marche la seed").nearest[0] == "seed"


def test_a_way_of_asking_is_not_taken_for_an_own_answers_subject(tmp_path):
    phrasings = ["c'est quoi un llm", "llm ça veut dire quoi", "définition d'un llm"]
    answer = {"id": "llm", "title": "Qu’est-ce qu’un LLM ?", "text": "Un grand modèle de langage."}
    finder = finder_with(tmp_path, [answer | {"phrasings": phrasings}])
    for question in ("c'est quoi un {}", "{} ça veut dire quoi", "définition d'un {}"):
        assert finder.find(question.format("LLM")).nearest[0] == "llm"
        assert not finder.find(question.format("perceptron")).confident


def test_own_answers_change_only_the_questions_that_they_win(tmp_path):
    without, own = Finder(load_course().course), finder_with(tmp_path, ANSWERS)
    questions = [*off_topic_examples()[::4], *(it.answer.phrasings[0] for it in shipped_replies())]
    for question in questions:
        before, after = without.find(question), own.find(question)
        if own.catalogue.own.keys().isdisjoint(after.nearest):
            assert after == before
        elif after.confident:
            assert re.search("gpu|loss|perte|learning rate|certifi|dipl", question.lower())


def test_a_replacement_keeps_what_it_does_not_restate(tmp_path):
    own = {"id": "top-k", "title": "Top-k, selon moi", "text": "Voilà.", "related": ["seed"]}
    entry = finder_with(tmp_path, [own]).catalogue.entries["top-k"]
    assert (entry.answer.section, entry.answer.related, entry.answer.demo) == (5, ("seed",), None)
    assert "top-k-survivors" in entry.answer.practice and entry.section.fr == "top-k et top-p"


def test_an_own_phrasing_always_finds_its_answer(tmp_path):
    phrasings = ["softmax de 2, 1, 0 ?", "Que fait top-k ?"]
    own = {"id": "mine", "title": "Le devoir 3", "text": "Voyez le sujet.", "phrasings": phrasings}
    finder = finder_with(tmp_path, [own])
    assert [finder.find(it.upper()).nearest[0] for it in phrasings] == ["mine", "mine"]
