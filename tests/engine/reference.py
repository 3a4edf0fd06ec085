"""The rules of docs/engine.md in plain Python, sharing nothing with the engine's sampler."""

import math

import numpy as np


def followers(model, text, context):
    for length in range(min(context, len(text)), -1, -1):
        if found := model.counts.followers(text[len(text) - length :]):
            return {model.counts.alphabet[t]: int(n) for t, n in zip(*found, strict=True)}
    raise AssertionError("the empty context always has followers")


def normalised(pairs):
    total = sum(weight for _, weight in pairs)
    return [(token, weight / total) for token, weight in pairs]


def wheel(counts, generated, settings):
    logits = {
        token: float(np.log(count))
        - generated.count(token) * settings.frequency_penalty
        - (token in generated) * settings.presence_penalty
        for token, count in counts.items()
    }
    ranked = sorted(logits, key=lambda token: (-logits[token], token))
    if settings.temperature == 0:
        return [(ranked[0], 1.0)]
    best = logits[ranked[0]]
    pairs = [(token, math.exp((logits[token] - best) / settings.temperature)) for token in ranked]
    pairs = normalised(pairs[: settings.top_k or None])
    if settings.top_p < 1:
        size = 1
        while sum(share for _, share in pairs[:size]) < settings.top_p - 1e-9:
            size += 1
        pairs = normalised(pairs[:size])
    return normalised([pair for pair in pairs if pair[1] >= settings.min_p * pairs[0][1] - 1e-9])


def reference_run(model, prompt, settings):
    generated = ""
    for raw in np.random.PCG64(settings.seed).random_raw(settings.max_tokens).tolist():
        left = (raw >> 11) / 2**53
        counts = followers(model, prompt + generated, settings.context)
        for token, share in wheel(counts, generated, settings):  # noqa: B007
            left -= share
            if left < 0:
                break
        generated += token
        if starts := [generated.index(stop) for stop in settings.stop if stop in generated]:
            return generated[: min(starts)], "stop"
    return generated, "length"
