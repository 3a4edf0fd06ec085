"""Choices are shuffled only where their order means nothing."""

import pytest

from quizzes.gift.convert import import_gift
from tests.quizzes.gift.importing import only


@pytest.mark.parametrize(
    ("choice", "shuffled"),
    [
        ("Toutes les réponses ci-dessus", False),
        ("Aucune des réponses précédentes", False),
        ("Les deux premières", False),
        ("None of the above", False),
        ("A et B", False),
        ("Ni a ni b", False),
        ("Les réponses 1 et 2", False),
        ("c) trois", False),
        ("1 et 2", False),
        ("I et II", False),
        ("Les deux", False),
        ("Toutes ces réponses", False),
        ("Tout ce qui précède", False),
        ("Ni l’un ni l’autre", False),
        ("Both", False),
        ("B seulement", False),
        ("Les précédentes sont vraies", False),
        ("Comme la première, mais en plus lent", False),
        ("Celle du dessus", False),
        ("Rien de ce qui précède", False),
        ("Une combinaison des deux premières", False),
        ("Seule la B est vraie", False),
        ("Même chose que A", False),
        ("C est fausse", False),
        ("The former, not the latter", False),
        ("Any of the above is fine", False),
        ("L’inverse", False),
        ("C’est exactement le contraire.", False),
        ("Rien de tout cela", False),
        ("Pareil, mais plus lentement", False),
        ("The other way round", False),
        ("The opposite", False),
        ("Any of these", False),
        ("L’inverse de la température", True),
        ("Cela augmente le hasard", True),
        ("Calculer la première étape du décodage", True),
        ("1,5 et 2,5", True),
        ("Deux tokens", True),
        ("trois#Non, c’est la réponse B.", False),
        ("Le token précédent", True),
        ("Les tokens au-dessus du seuil", True),
        ("Tokens above the threshold", True),
        ("La réponse a changé", True),
    ],
)
def test_choices_cited_by_place_stay_in_order(choice, shuffled):
    assert only(f"?{{=un ~deux ~{choice}}}").shuffle == shuffled


def shuffled(*answers):
    source = "\n\n".join(f"Question {n} ?{{{it}}}" for n, it in enumerate(answers))
    return [question.get("shuffle", True) for question in import_gift(source).questions]


def test_choices_stay_in_order_whatever_their_words_unless_that_gives_the_answers_away():
    first, second, last = "=x ~y ~z", "~x =y ~z", "~x ~y =z"
    assert shuffled("~x ~y =Peu importe laquelle") == [False]
    assert shuffled("=x ~y ~Sowohl als auch", second, last) == [False, False, False]
    assert shuffled(first, first, "~x ~y =Chacune convient") == [True, True, False]
    assert shuffled(second, second, second, first) == [True, True, True, False]
    assert shuffled(last, last, last, "~x ~y =Les deux") == [True, True, True, False]
