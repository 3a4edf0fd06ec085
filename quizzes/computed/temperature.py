"""Questions on what temperature does to a distribution, alone and before a filter."""

from random import Random

from engine import Distribution
from quizzes.computed.assemble import Answer, Case, valued
from quizzes.computed.distributions import (
    MAX_TERMS,
    Table,
    as_token,
    grid,
    made_up,
    nucleus,
    per_cent,
)
from quizzes.computed.filters import THRESHOLDS, count_of, nucleus_mistakes, nucleus_working
from quizzes.questions import LabCase
from quizzes.wording import Text, rounded

_RESHAPED = Text(
    "{table}Ces chances sont celles de T = 1. Sans calculer : "
    "lesquelles peuvent être celles de T = {t}, dans le même ordre ?",
    "{table}These are the chances at T = 1. Without calculating: "
    "what could they become at T = {t}, in the same order?",
)
_RESHAPED_WORKING = Text(
    "T = {t} {effect} les écarts : le favori passe de {before} % à **{after} %**. "
    "L’ordre ne change pas, et le total reste à 100 %.",
    "T = {t} {effect} the gaps: the favourite goes from {before}% to **{after}%**. "
    "The order holds, and the total stays at 100%.",
)
_WIDENS, _NARROWS = Text("creuse", "widens"), Text("réduit", "narrows")
_AT_ZERO = Text(
    "{table}À T = 1, le tirage a donné {drawn}. On recommence avec la même seed, à T = 0. "
    "Quel token est écrit ?",
    "{table}At T = 1, the draw gave {drawn}. We start again with the same seed, at T = 0. "
    "Which token is written?",
)
_AT_ZERO_WORKING = Text(
    "T = 0, c’est le glouton : sans rien tirer, on prend le favori, {token}, à {points} %.",
    "T = 0 is greedy: we draw nothing and take the favourite, {token}, at {points}%.",
)
_ERROR = Text("Aucun : le calcul échoue", "None: the calculation fails")
_ORDER = Text(
    "Voici les chances des mêmes tokens à deux températures :\n{table}Dans le laboratoire, "
    "on règle top-p = {p} et T = {t}. Combien de tokens restent ?",
    "Here are the chances of the same tokens at two temperatures:\n{table}In the lab, "
    "we set top-p = {p} and T = {t}. How many tokens remain?",
)
_ORDER_WORKING = Text(
    "La température passe avant le filtre : on lit la colonne T = {t}. {working}",
    "Temperature comes before the filter, so we read the column for T = {t}. {working}",
)


def reshaped(rng: Random) -> Case | None:
    table, temperature = made_up(rng, 3), rng.choice((0.5, 2))
    right = _points(table.shaped(temperature=temperature))
    if not 45 <= table.points[0] <= 70 or right[-1] < 2 or sum(right) != 100:
        return None
    mistakes = {
        "multiplies-by-t": _points(table.shaped(temperature=1 / temperature)),
        "ignores-t": tuple(table.points),
        "divides-probabilities": tuple(points / temperature for points in table.points),
        "scales-probabilities": tuple(points * temperature for points in table.points),
        "reverses-order": tuple(table.points[::-1]) if temperature > 1 else None,
        "cold-is-greedy": (100, 0, 0) if temperature < 1 else None,
        "hot-is-uniform": (33, 33, 33) if temperature > 1 else None,
    }

    def wording() -> tuple[Text, Text, LabCase]:
        effect = _WIDENS if temperature < 1 else _NARROWS
        return (
            _RESHAPED.fill(table=table.shown(), t=temperature),
            _RESHAPED_WORKING.fill(
                t=temperature, effect=effect, before=table.points[0], after=right[0]
            ),
            table.lab(temperature=temperature),
        )

    wrong = [Answer(answer, answer[0], mistake) for mistake, answer in mistakes.items() if answer]
    return Case(
        Answer(right, right[0]),
        wrong,
        lambda it: Text.same(" · ").join(list(map(per_cent, it))),
        wording,
        gap=3,
    )


def at_zero(rng: Random) -> Case | None:
    table, drawn = made_up(rng, 5), rng.randint(1, 3)
    order = rng.sample(range(5), 5)

    def token(rank: int, mistake: str | None = None) -> Answer:
        return Answer(table.tokens[rank], order.index(rank), mistake)

    def wording() -> tuple[Text, Text, LabCase]:
        return (
            _AT_ZERO.fill(table=table.shown(order), drawn=as_token(table.tokens[drawn])),
            _AT_ZERO_WORKING.fill(token=as_token(table.tokens[0]), points=table.points[0]),
            table.lab(temperature=0),
        )

    wrong = [
        token(drawn, "draws-at-zero"),
        token(4, "zero-flips"),
        token(order[0], "first-listed"),
        Answer(None, 5, "zero-fails"),
    ]
    return Case(
        token(0),
        wrong,
        lambda it: as_token(it) if it else _ERROR,
        wording,
        essential="draws-at-zero",
    )


def then_filtered(rng: Random) -> Case | None:
    table, temperature = made_up(rng, 6), rng.choice((0.5, 2))
    threshold = rng.choice(THRESHOLDS[2:])
    tempered = Table(table.tokens, _points(table.shaped(temperature=temperature)))
    kept, too_early = nucleus(tempered.running, threshold), nucleus(table.running, threshold)
    if not kept or not too_early or tempered.running[-1] != 100 or not tempered.points[-1]:
        return None
    if (
        kept > MAX_TERMS
        or kept != table.shaped(temperature=temperature, top_p=threshold / 100).kept
    ):
        return None

    def wording() -> tuple[Text, Text, LabCase]:
        header = [Text.same(""), Text.same("T=1"), Text.same("T={t}").fill(t=temperature)]
        rows = [
            [Text.same(token), per_cent(before), per_cent(after)]
            for token, before, after in zip(
                table.tokens, table.points, tempered.points, strict=True
            )
        ]
        return (
            _ORDER.fill(table=grid([header, *rows]), p=threshold / 100, t=temperature),
            _ORDER_WORKING.fill(t=temperature, working=nucleus_working(tempered, threshold, kept)),
            table.lab(temperature=temperature, top_p=threshold / 100),
        )

    wrong = [valued(too_early, "filter-first"), *nucleus_mistakes(tempered, threshold, kept)]
    return Case(valued(kept), wrong, count_of, wording, unit="number", essential="filter-first")


def _points(distribution: Distribution) -> tuple[int, ...]:
    return tuple(int(rounded(100 * share)) for share in distribution.final)
