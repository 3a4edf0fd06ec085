import json

import pytest


def test_an_answer_is_readable_and_uses_the_questions_setting(minilab):
    code, out, err = minilab("ask", "what", "is", "top k 5", "--language", "en")
    assert (code, err) == (0, "")
    assert out.startswith("What does top-k do? [top-k]\n")
    assert "leaves 5\u00a0tokens" in out and "**" not in out


@pytest.mark.parametrize(
    ("question", "confident"),
    [
        ("c quoi un logit", True),
        ("une recette de crêpes", False),
        ("", False),
        ("🦆" * 2000, False),
    ],
    ids=["on the lesson", "off it", "empty", "emoji"],
)
def test_json_always_ranks_at_least_three(minilab, question, confident):
    code, out, _ = minilab("ask", question, "--json")
    found = json.loads(out)
    assert code == 0 and found["confident"] is confident
    assert len({it["id"] for it in found["answers"] if it["title"]}) >= 3


def test_it_declines_in_words(minilab):
    assert minilab("ask", "une recette de crêpes")[1].startswith("No answer surely fits.")
    assert minilab("ask", "🦆")[1].startswith("There is no question in that.")
