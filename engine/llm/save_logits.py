"""`python -m engine.llm.save_logits` records the logits that `engine.recorded` ships."""

import hashlib
from pathlib import Path

import numpy as np

from engine.llm import load_llm
from engine.llm.model import LlmModel
from engine.model import ModelError
from engine.recorded import FILE, PROMPTS, SOURCE, STEPS_PER_LOGIT


def save_logits(model: LlmModel, path: Path) -> None:
    states = [model.begin(prompt, 0) for prompt in PROMPTS]
    logits = np.empty((len(states), len(model.pieces)))
    for row, state in zip(logits, states, strict=True):
        candidates = model.predict(state).candidates
        row[candidates.tokens] = candidates.logits
    steps = np.rint(logits * STEPS_PER_LOGIT)
    if np.abs(steps).max() > np.iinfo(np.int16).max:
        raise ModelError("a logit does not fit in 16 bits. Lower STEPS_PER_LOGIT.")
    stored = steps.astype("<i2")
    np.savez_compressed(
        path,
        allow_pickle=False,
        fingerprint=np.array(hashlib.sha256(stored.tobytes()).hexdigest()[:16]),
        prompts=np.array(PROMPTS),
        prompt_tokens=np.concatenate([state.prompt for state in states]),
        prompt_lengths=np.array([len(state.prompt) for state in states]),
        pieces=np.frombuffer(b"".join(model.pieces), dtype=np.uint8),
        piece_lengths=np.array([len(piece) for piece in model.pieces], dtype=np.uint16),
        end_tokens=np.array(sorted(model.end_tokens)),
        logits=stored,
    )


if __name__ == "__main__":
    save_logits(load_llm(SOURCE), FILE)
    print(f"{FILE}: {len(PROMPTS)} prompts, {FILE.stat().st_size:,} bytes")
