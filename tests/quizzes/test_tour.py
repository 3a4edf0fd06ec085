from dataclasses import replace

import pytest

from quizzes.challenges import CHALLENGES
from quizzes.tour import TOUR

WHAT_THE_EXPLANATIONS_SAY = {
    "loop": "Worked out anew",
    "greedy": "A loop",
    "wheel": "About 240",
    "temperature": "About 50%",
    "top-k": "About 50%",
    "top-p": "4 tokens",
    "stopping": "length",
    "beside-greedy": "No",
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
