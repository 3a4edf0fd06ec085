"""Imported questions keep their ids when the rest of the bank is edited."""

import pytest

from quizzes.gift.convert import import_gift


def ids(*questions):
    return [question["id"] for question in import_gift("\n\n".join(questions)).questions]


def test_an_id_depends_on_its_own_question_only():
    long = "Chapitre 9, le décodage et ses réglages, question"
    bank = [
        f"::{long} 1::a{{T}}",
        f"::{long} 2::a{{T}}",
        "::Même::a{T}",
        "::Même::b{T}",
        "Laquelle ?{=a ~b}",
        "// [id:Q 1]\nc{T}",
        "Laquelle ?{=c ~d}",
        "// [id:q-1]\nc{T}",
        "::猫::a{T}",
    ]
    assert ids(*bank) == [ids(question)[0] for question in bank]
    assert len(set(ids(*bank))) == len(bank)


def test_what_an_id_outlasts():
    assert ids("::Un::a b{=y ~x}") == ids("::Un::a\n b {~x#Non =y ####Voilà}") == ["un-af911609"]
    assert ids("// [id:12]\n::Un::a{T}") == ids("::Deux::b{=x}\n// [tag:a] [id:12]") == ["12"]


@pytest.mark.parametrize("twins", ["a{T}\n\na{T}", "// [id:1]\na{T}\n\n// [id:1]\nb{T}"])
def test_a_repeat_is_named(twins):
    [_], [skipped], _ = import_gift(twins)
    assert "it has the same" in skipped
