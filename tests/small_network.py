"""A subword network with no torch in it. It favours one sentence, over a long tail."""

import threading
import time
from collections import Counter

import numpy as np

from engine.llm.model import Description

SENTENCE = [b" dit", b" :", b" \xc3", b"\x87a", b" va", b"<|end|>"]


class SmallNetwork:
    def __init__(self):
        self.calls, self.delay = Counter(), 0
        self.running = threading.Event()  # a test clears it to keep the network waiting
        self.running.set()

    def describe(self):
        tail = [f" m{number}".encode() for number in range(3000)]
        return Description([*SENTENCE, *tail], frozenset([len(SENTENCE) - 1]), 1024, "small")

    def encode(self, prompt):
        return tuple(prompt.encode()) or (0,)

    def logits(self, state, exact):
        self.calls["exact" if exact else "quick"] += 1
        self.running.wait(30)
        time.sleep(self.delay)
        logits = np.random.default_rng(state.generated or 0).normal(size=3006).astype(np.float32)
        logits[len(state.generated) % len(SENTENCE)] = 9
        return logits
