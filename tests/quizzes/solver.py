"""Answers a computed question from its English card alone, in exact fractions, with no engine."""

import re
from fractions import Fraction
from itertools import accumulate

NUMBER = r"(-?\d+(?:\.\d+)?)"


def plain(text):
    return text.en.replace("\u00a0", " ").replace("−", "-")


def numbers(text):
    return [Fraction(found) for found in re.findall(NUMBER, text)]


def value(text, before):
    return Fraction(re.search(re.escape(before) + NUMBER, text)[1])


def column(text, index=0):
    """{token: figure}, from the table in the question."""
    rows = [line.split() for line in text.split("```")[1].strip("\n").split("\n")]
    rows = [row for row in rows if re.fullmatch(NUMBER + "%?", row[-1]) and row[0] != "others"]
    return {row[0]: Fraction(row[1 + index].rstrip("%")) for row in rows}


def ranked(table):
    assert len(set(table.values())) == len(table), "a tie"
    return sorted(table, key=table.get, reverse=True)


def count_to(shares, threshold):
    totals = list(accumulate(shares))
    assert min(abs(total - threshold) for total in totals) >= 2, "on a boundary"
    return next(place for place, total in enumerate(totals, 1) if total > threshold)


def nucleus(text, index=0):
    return count_to(column(text, index).values(), 100 * value(text, "top-p = "))


def share(text):
    table = column(text)
    kept = int(value(text, "top-k = ")) if "top-k" in text else nucleus(text)
    token = re.search(r"does `(.)` have", text)[1]
    exact = 100 * table[token] / sum(table[it] for it in ranked(table)[:kept])
    assert abs(exact - round(exact)) <= Fraction(3, 10), "hard to round"
    return lambda choice: numbers(choice) == [round(exact)]


def reshaped(text):
    power = float(1 / value(text, "become at T = "))
    weights = [float(share) ** power for share in column(text).values()]
    expected = [100 * weight / sum(weights) for weight in weights]
    return lambda choice: all(
        abs(a - b) <= 0.5 + 1e-9 for a, b in zip(numbers(choice), expected, strict=True)
    )


def survivors(text):
    kept = set(ranked(column(text))[: int(value(text, "top-k = "))])
    return lambda choice: set(re.findall("`(.)`", choice)) == kept


def replays(choice):
    seed, temperature, other_seed, other_temperature = numbers(choice)
    return temperature == other_temperature and (seed == other_seed or temperature == 0)


def returned(text):
    whole = "".join(text.split("```")[1].split())
    written = whole[: int(value(text, "`max_tokens` = "))]
    before, found, _ = written.partition(re.search("stop sequence `(.)`", text)[1])
    return f"`{before}` and {'stop' if found else 'length'}".__eq__


def penalised(text):
    logit, _, written, frequency, *presence = numbers(text)
    return is_number(logit - written * frequency - sum(presence))


def min_p(text):
    shares = column(text).values()
    threshold = value(text, "min-p = ") * max(shares)
    assert min(abs(share - threshold) for share in shares) >= 1, "on a boundary"
    return is_number(sum(share > threshold for share in shares))


def is_number(*expected):
    return lambda choice: numbers(choice) == list(expected)


def is_token(token):
    return f"`{token}`".__eq__


SOLVERS = {
    "greedy-choice": lambda text: is_token(ranked(column(text))[0]),
    "temperature-logit": lambda text: is_number(
        column(text)[re.search("logit of `(.)`", text)[1]] / value(text, "T = ")
    ),
    "temperature-shape": reshaped,
    "temperature-zero": lambda text: is_token(ranked(column(text))[0]),
    "top-k-survivors": survivors,
    "top-k-share": share,
    "nucleus-size": lambda text: is_number(nucleus(text)),
    "nucleus-share": share,
    "nucleus-adapts": lambda text: is_number(nucleus(text, 0), nucleus(text, 1)),
    "stage-order": lambda text: is_number(nucleus(text, 1)),
    "draw-lands": lambda text: is_token(
        list(column(text))[count_to(column(text).values(), value(text, "draw is ")) - 1]
    ),
    "seed-replays": lambda text: replays,
    "finish-reason": returned,
    "frequency-penalty": penalised,
    "both-penalties": penalised,
    "min-p-size": min_p,
}
