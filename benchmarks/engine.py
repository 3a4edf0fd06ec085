"""Generating and counting, beside markovify and a plain numpy pipeline."""

import os
from pathlib import Path

import markovify
import numpy as np

from benchmarks.timing import duration, faster, in_turn, row
from corpus import verne
from corpus.counts import count_text
from corpus.own_texts import read_text
from engine import Settings, generate, generate_many, load_model
from engine.analysis import fault_rates

PROMPT, LENGTH = "Phileas Fogg ", 80
TEMPERATURES, SEEDS = [step / 4 for step in range(9)], range(50)


def novel_file():
    folder = os.environ.get("MINILAB_TEST_DATA")
    return folder and Path(folder) / "800-8.txt"


def markovify_chain(text):
    return markovify.Chain([list(text)], 3).compile(inplace=True)


def markovify_text(chain):
    walk = chain.gen(tuple(PROMPT[-3:]))
    return "".join([character for _, character in zip(range(LENGTH), walk, strict=False)])


class PlainPipeline:
    """The same stages, written the obvious way, on logits that it has looked up in advance."""

    def __init__(self, model):
        self.model, self.logits = model, {}

    def text(self, temperature, penalty, seed):
        rng, text = np.random.default_rng(seed), PROMPT
        repeats = np.zeros(len(self.model.pieces))
        for _ in range(LENGTH):
            if text[-3:] not in self.logits:
                candidates = self.model.predict(text[-3:]).candidates
                self.logits[text[-3:]] = candidates.tokens, candidates.logits
            tokens, logits = self.logits[text[-3:]]
            if penalty:
                logits = logits - repeats[tokens] * penalty
            order = np.argsort(-logits, kind="stable")
            weights = np.exp((logits[order] - logits.max()) / temperature)
            shares = weights / weights.sum()
            kept = shares[: np.searchsorted(np.cumsum(shares), 0.9) + 1]
            token = tokens[order[rng.choice(len(kept), p=kept / kept.sum())]]
            repeats[token] += 1
            text += self.model.counts.alphabet[token]
        return text


async def rows():
    model, plain = load_model(), PlainPipeline(load_model())
    for name, penalty, target in (("settings never used before", 0, 2), ("with penalties", 0.3, 1)):

        def ours(n, penalty=penalty):
            settings = Settings(
                temperature=0.8 + n / 1e5, frequency_penalty=penalty, seed=n, stop=()
            )
            generate(model, PROMPT, settings)

        times = in_turn(ours, lambda n, penalty=penalty: plain.text(0.8, penalty, n), 300)
        yield faster(f"One text, {name}", times, "plain numpy", target)

    largest = {"context": 5, "top_p": 1, "frequency_penalty": 0.1}
    for name, prompt, changes in (("default", PROMPT, {}), ("largest", PROMPT * 153, largest)):
        settings = Settings(stop=(), **changes)
        times = in_turn(
            lambda n, asked=(prompt, settings): fault_rates(model, *asked, TEMPERATURES, SEEDS),
            lambda n, penalty=settings.frequency_penalty: [
                plain.text(0.8, penalty, seed) for seed in range(450)
            ],
            3,
        )
        spent, baseline = map(duration, times)
        yield row(
            f"The faults chart's 450 texts, {name} inputs",
            spent,
            f"plain numpy: {baseline}",
            f"{times[1] / times[0]:.0f}× its speed",
        )

    if not (file := novel_file()):
        yield row("Rows beside markovify", "skipped: MINILAB_TEST_DATA has no 800-8.txt")
        return
    chain, settings = markovify_chain(verne.excerpt(file.read_bytes())), Settings(stop=())

    def theirs(n):
        return [markovify_text(chain) for _ in range(1000)]

    def many(n):
        settings = Settings(temperature=0.8 + n / 1e5, stop=())
        return generate_many(model, PROMPT, settings, range(1000 * n, 1000 * n + 1000))

    yield faster(
        "1,000 texts, settings never used before", in_turn(many, theirs, 21), "markovify", 2
    )
    novel = read_text(file)
    times = in_turn(lambda n: count_text(novel, 3), lambda n: markovify_chain(novel), 7)
    yield faster("Counting the novel, context 3", times, "markovify", 5)
