import re
from dataclasses import replace

import pytest

from quizzes.challenges import CHALLENGES
from quizzes.tour import TOUR

WHAT_THE_EXPLANATIONS_SAY = {
    "loop": "Recomputed",
    "greedy": "A loop",
    "wheel": "About 240",
    "temperature": "About 50%",
    "top-k": "About 50%",
    "top-p": "4 tokens",
    "stopping": "length",
    "beside-greedy": "No loop",
    "seeds": "Like the first",
    "hot": "More",
    "frozen": "The greedy text",
    "greyed": "Never",
    "limits": "Fewer",
}
SOLUTIONS = {
    "favourite": {"temperature": 0.2},
    "four-tokens": {"top_p": 0.5},
    "length": {"max_tokens": 10},
    "stop": {"stop": "la"},
    "break-loop": {"frequency_penalty": 0.3},
    "hot-greedy": {"top_k": 1},
    "invent": {"temperature": 2, "top_p": 1},
    "sober": {"context": 5},
}


def test_the_engine_bears_out_every_explanation(verne):
    found = {step.id: step.script.predictions[step.experiment(verne).right].en for step in TOUR}
    assert found == WHAT_THE_EXPLANATIONS_SAY
    assert {step.section for step in TOUR} == set(range(1, 9))


@pytest.mark.parametrize("challenge", CHALLENGES, ids=lambda challenge: challenge.id)
def test_a_challenge_starts_unmet_and_can_be_met(verne, challenge):
    assert not challenge.met(challenge.outcome(verne, challenge.start))
    assert challenge.met(
        challenge.outcome(verne, replace(challenge.start, **SOLUTIONS[challenge.id]))
    )


def test_a_setting_that_is_not_free_cannot_help(verne):
    [challenge] = [it for it in CHALLENGES if it.id == "break-loop"]
    assert not challenge.met(challenge.outcome(verne, replace(challenge.start, temperature=1)))


@pytest.mark.parametrize(
    ("challenge_id", "changes"),
    [("break-loop", {"context": 5}), ("sober", {"context": 5, "top_k": 1})],
)
def test_a_loop_that_the_limit_cut_short_still_counts(verne, challenge_id, changes):
    [challenge] = [it for it in CHALLENGES if it.id == challenge_id]
    run = challenge.outcome(verne, replace(challenge.start, **changes))
    assert run.text.endswith("de la pagode de la pag")
    assert not challenge.met(run)


def test_the_hint_of_break_loop_gives_a_penalty_that_works(verne):
    [challenge] = [it for it in CHALLENGES if it.id == "break-loop"]
    [french] = re.findall(r"\d,\d+", challenge.hint.fr)
    [english] = re.findall(r"\d\.\d+", challenge.hint.en)
    assert french.replace(",", ".") == english
    settings = replace(challenge.start, frequency_penalty=float(english))
    assert challenge.met(challenge.outcome(verne, settings))
