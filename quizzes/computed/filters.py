"""Questions on top-k, top-p and min-p."""

from dataclasses import replace
from random import Random
from typing import Literal

from quizzes.computed.assemble import Answer, Case, valued
from quizzes.computed.distributions import (
    MARGIN,
    MAX_TERMS,
    TOKENS,
    Table,
    added,
    any_table,
    as_token,
    grid,
    made_up,
    nucleus,
    per_cent,
)
from quizzes.questions import LabCase
from quizzes.wording import Text, rounded

THRESHOLDS = (30, 40, 50, 60, 70, 80, 90)

_SURVIVORS = Text(
    "{table}Avec top-k = {k}, quels tokens peuvent encore sortir ?",
    "{table}With top-k = {k}, which tokens can still come out?",
)
_SURVIVORS_WORKING = Text(
    "Du plus au moins probable : {ranked}. On garde les {k} premiers.",
    "From most to least probable: {ranked}. We keep the first {k}.",
)
_SHARE = Text(
    "{table}On applique {filter} = {value}. Quelle chance a maintenant {token}, en % ?",
    "{table}We apply {filter} = {value}. What chance does {token} have now, in %?",
)
_SHARE_WORKING = Text(
    "On garde {kept:token/tokens} : {sum} %. Puis on renormalise : "
    "{points} ÷ {mass} = **{share} %**.",
    "We keep {kept:token/tokens}: {sum}%. Then we renormalise: {points} ÷ {mass} = **{share}%**.",
)
_SIZE = Text(
    "{table}Combien de tokens garde {filter} = {value} ?",
    "{table}How many tokens does {filter} = {value} keep?",
)
_NUCLEUS_WORKING = Text(
    "{before} %, c’est sous {threshold} %. Avec le suivant, on atteint {after} % : "
    "**{kept:token/tokens}**.",
    "{before}% is under {threshold}%. With the next one we reach {after}%: "
    "**{kept:token/tokens}**.",
)
_ALONE_WORKING = Text(
    "Le favori, à {after} %, atteint déjà {threshold} % : **1 token**.",
    "The favourite, at {after}%, already reaches {threshold}%: **1 token**.",
)
_ADAPTS = Text(
    "Voici deux étapes, X et Y, d’une même génération :\n{table}Combien de tokens garde top-p = "
    "{p} à chaque étape ?",
    "Here are two steps, X and Y, of one generation:\n{table}How many tokens does top-p = "
    "{p} keep at each step?",
)
_PAIR = Text("{x} pour X, {y} pour Y", "{x} for X, {y} for Y")
_MIN_P_WORKING = Text(
    "Le seuil vaut {p} × {best} % = {threshold} %. Au-dessus, favori compris : "
    "**{kept:token/tokens}**.",
    "The threshold is {p} × {best}% = {threshold}%. Above it, the favourite included: "
    "**{kept:token/tokens}**.",
)


def top_k_survivors(rng: Random) -> Case:
    table = made_up(rng, rng.choice((5, 6, 7)))
    size, k = len(table.tokens), rng.randint(2, 4)
    order = rng.sample(range(size), size)

    def keeping(ranks: range | list[int], mistake: str | None = None) -> Answer:
        # In the table's order, so that the choices do not give the ranking away.
        return Answer(
            tuple(table.tokens[rank] for rank in order if rank in ranks), len(ranks), mistake
        )

    def wording() -> tuple[Text, Text, LabCase]:
        ranked = Text.same(", ").join([as_token(token) for token in table.tokens])
        return (
            _SURVIVORS.fill(table=table.shown(order), k=k),
            _SURVIVORS_WORKING.fill(ranked=ranked, k=k),
            table.lab(top_k=k),
        )

    wrong = [
        keeping(order[:k], "first-listed"),
        keeping(range(size - k), "removes-k"),
        keeping(range(k + 1), "one-too-many"),
        keeping(range(k - 1), "one-too-few"),
        keeping(range(table.shaped(top_p=k / 10).kept), "k-for-p"),
        keeping(range(size - k, size), "keeps-worst"),
        keeping(range(size), "keeps-all"),
        keeping(range(1), "always-favourite"),
    ]
    right = keeping(range(table.shaped(top_k=k).kept))
    return Case(
        right, wrong, lambda tokens: Text.same(" ").join(list(map(as_token, tokens))), wording
    )


def share_after(name: Literal["top_k", "top_p"], rng: Random) -> Case | None:
    table = any_table(rng)
    easy = [
        (kept, rank)
        for kept in range(2, MAX_TERMS + 1)
        for rank in range(kept)
        if _is_easy_division(table.points[rank], table.running[kept - 1])
    ]
    if not easy:
        return None
    kept, rank = rng.choice(easy)
    value: float = kept
    if name == "top_p":
        thresholds = [it for it in THRESHOLDS if nucleus(table.running, it) == kept]
        if not thresholds:
            return None
        value = rng.choice(thresholds) / 100
    points, mass = table.points[rank], table.running[kept - 1]
    share = 100 * points // mass
    if rounded(100 * table.shaped(**{name: value}).final[rank]) != share:
        return None

    def among(count: int) -> float:
        return 100 * points / table.running[count - 1] if rank < count else 0

    fewer, more = (
        ("one-too-few", "one-too-many") if name == "top_k" else ("stops-early", "stops-late")
    )
    mistakes = {
        "no-renormalisation": points,
        fewer: among(kept - 1),
        "equal-shares": 100 / kept,
        "favourite-inherits": points + (100 - mass) if rank == 0 else points,
        "spreads-evenly": points + (100 - mass) / kept,
        more: among(kept + 1),
        "gives-mass": mass,
    }

    def wording() -> tuple[Text, Text, LabCase]:
        token = as_token(table.tokens[rank])
        return (
            _SHARE.fill(
                table=table.shown(), filter=name.replace("_", "-"), value=value, token=token
            ),
            _SHARE_WORKING.fill(
                kept=kept,
                sum=added(table.points[:kept]),
                points=points,
                mass=mass,
                share=share,
            ),
            table.lab(**{name: value}).model_copy(update={"focus": rank}),
        )

    wrong = [valued(int(rounded(answer)), mistake) for mistake, answer in mistakes.items()]
    return Case(valued(share), wrong, per_cent, wording, gap=4, unit="percent")


def _is_easy_division(points: int, mass: int) -> bool:
    """Whether `points ÷ mass` is easy: out of 50, or 10, 25, 50 or 75 % of a round number."""
    return mass == 50 or (mass % 10 == 0 and 100 * points / mass in (10, 25, 50, 75))


def nucleus_size(rng: Random) -> Case | None:
    table, threshold = any_table(rng), rng.choice(THRESHOLDS)
    kept = table.shaped(top_p=threshold / 100).kept
    if kept > MAX_TERMS or nucleus(table.running, threshold) != kept:
        return None

    def wording() -> tuple[Text, Text, LabCase]:
        return (
            _SIZE.fill(table=table.shown(), filter="top-p", value=threshold / 100),
            nucleus_working(table, threshold, kept),
            table.lab(top_p=threshold / 100),
        )

    return Case(
        valued(kept), nucleus_mistakes(table, threshold, kept), count_of, wording, unit="number"
    )


def nucleus_adapts(rng: Random) -> Case | None:
    tables, threshold = (made_up(rng, 6), made_up(rng, 6)), rng.choice(THRESHOLDS[2:])
    x, y = (nucleus(table.running, threshold) for table in tables)
    if x is None or y is None or x == y:
        return None
    if [table.shaped(top_p=threshold / 100).kept for table in tables] != [x, y]:
        return None

    def pair(a: int, b: int, mistake: str | None = None) -> Answer:
        return Answer((a, b), a + b, mistake)

    def wording() -> tuple[Text, Text, LabCase]:
        header = [Text("rang", "rank"), Text.same("X"), Text.same("Y")]
        rows = [
            [Text.same(str(rank + 1)), *(per_cent(it.points[rank]) for it in tables)]
            for rank in range(6)
        ]
        workings = [
            Text.same("**{step}.** {working}").fill(
                step=step, working=nucleus_working(table, threshold, kept)
            )
            for step, table, kept in zip("XY", tables, (x, y), strict=True)
        ]
        name, wider = ("X", tables[0]) if x > y else ("Y", tables[1])
        numbered = replace(wider, tokens=[f"{name}{rank}" for rank in range(1, 7)])
        return (
            _ADAPTS.fill(table=grid([header, *rows]), p=threshold / 100),
            Text.same("\n").join(workings),
            numbered.lab(top_p=threshold / 100),
        )

    wrong = [pair(y, x, "reversed-nucleus"), pair(x, x, "fixed-size"), pair(y, y, "fixed-size")]
    if min(x, y) > 1:
        wrong.append(pair(x - 1, y - 1, "stops-early"))
    if max(x, y) < 6:
        wrong.append(pair(x + 1, y + 1, "stops-late"))
    return Case(pair(x, y), wrong, lambda it: _PAIR.fill(x=it[0], y=it[1]), wording)


def min_p_size(rng: Random) -> Case | None:
    table, min_p = made_up(rng, rng.choice((6, 7))), rng.choice((0.1, 0.2, 0.25, 0.5))
    threshold, size = round(min_p * table.points[0], 6), len(table.points)
    if threshold % 0.5 or any(abs(points - threshold) < MARGIN / 2 for points in table.points):
        return None
    kept = table.shaped(min_p=min_p).kept

    def wording() -> tuple[Text, Text, LabCase]:
        return (
            _SIZE.fill(table=table.shown(), filter="min-p", value=min_p),
            _MIN_P_WORKING.fill(p=min_p, best=table.points[0], threshold=threshold, kept=kept),
            table.lab(min_p=min_p),
        )

    mistakes = {
        "absolute-threshold": sum(points >= 100 * min_p for points in table.points),
        "min-p-as-top-p": table.shaped(top_p=1 - min_p).kept,
        "counts-the-cut": size - kept,
        "keeps-first-under": min(kept + 1, size),
        "forgets-favourite": kept - 1,
        "keeps-all": size,
    }
    wrong = [valued(answer, mistake) for mistake, answer in mistakes.items()]
    return Case(valued(kept), wrong, count_of, wording, unit="number")


def count_of(value: int) -> Text:
    return TOKENS.fill(value=value)


def nucleus_mistakes(table: Table, threshold: int, kept: int) -> list[Answer]:
    mistakes = {
        "stops-early": kept - 1,
        "stops-late": kept + 1,
        "k-for-p": threshold // 10,
        "each-above-p": sum(points >= threshold for points in table.points),
    }
    most = 9
    if table.context is None:
        most = len(table.points)
        mistakes |= {"counts-the-cut": most - kept, "keeps-all": most}
    return [valued(answer, mistake) for mistake, answer in mistakes.items() if answer <= most]


def nucleus_working(table: Table, threshold: int, kept: int) -> Text:
    return (_NUCLEUS_WORKING if kept > 1 else _ALONE_WORKING).fill(
        before=added(table.points[: kept - 1]),
        after=table.running[kept - 1],
        threshold=threshold,
        kept=kept,
    )
