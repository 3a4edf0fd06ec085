"""Questions on where a draw lands, and on what a seed replays."""

from dataclasses import replace
from functools import cache
from random import Random

from engine import Settings, generate, load_model
from engine.sampler import draws, land
from engine.settings import DEFAULT_PROMPT
from quizzes.computed.assemble import Answer, Case
from quizzes.computed.distributions import added, as_token, nucleus, real_tables
from quizzes.questions import LabCase
from quizzes.wording import Text, rounded

_LANDS = Text(
    "{table}Sur la roue, les parts se suivent dans cet ordre, de 0 à 100 %. "
    "Le tirage tombe à {points} %. Quel token sort ?",
    "{table}On the wheel, the slices follow in this order, from 0 to 100%. The draw is {points}%. "
    "Which token comes out?",
)
_LANDS_WORKING = Text(
    "La part de {token} commence à {start} % et finit à {end} %. Le tirage, "
    "{points} %, tombe dedans.",
    "The slice of {token} starts at {start}% and ends at {end}%. The draw, {points}%, lands in it.",
)
_REPLAYS = Text(
    "Dans le laboratoire, on lance deux générations avec le même prompt. "
    "Dans quel cas les deux textes sont-ils **à coup sûr** identiques ?",
    "In the lab, we run two generations with the same prompt. "
    "In which case are the two texts **sure** to be identical?",
)
_PAIR = Text(
    "seed {a} à T = {s}, puis seed {b} à T = {t}", "seed {a} at T = {s}, then seed {b} at T = {t}"
)
_SAME_WORKING = Text(
    "La seed {a} redonne les mêmes tirages, et T = {s} la même roue : tout se rejoue.",
    "Seed {a} gives the same draws again, and T = {s} the same wheel, so it all replays.",
)
_FROZEN_WORKING = Text(
    "À T = 0, rien n’est tiré au sort : les seeds {a} et {b} donnent toutes deux le texte glouton.",
    "At T = 0 nothing is drawn, so seeds {a} and {b} both give the greedy text.",
)


def where_it_lands(rng: Random) -> Case | None:
    table, seed = rng.choice(real_tables()), rng.randrange(10_000)
    draw = float(draws(seed, 1)[0])
    points, size = int(rounded(100 * draw)), len(table.tokens)
    rank = land(table.shaped().wheel, draw)
    if nucleus(table.running, points) != rank + 1 or points < 3:
        return None

    def wording() -> tuple[Text, Text, LabCase]:
        token, start = as_token(table.tokens[rank]), added(table.points[:rank]) or "0"
        lab = table.lab()
        settings = replace(lab.settings, seed=seed, max_tokens=20, stop=())
        return (
            _LANDS.fill(table=table.shown(), points=points),
            _LANDS_WORKING.fill(token=token, start=start, end=table.running[rank], points=points),
            lab.model_copy(update={"view": "why", "settings": settings}),
        )

    mistakes = {
        "always-favourite": 0,
        "nearest-share": min(range(size), key=lambda it: abs(table.points[it] - points)),
        "slice-before": rank - 1,
        "slice-after": rank + 1,
        "from-the-end": land(table.running, 100 - points),
        "equal-shares": int(draw * size),
    }
    wrong = [
        Answer(table.tokens[it], it, mistake) for mistake, it in mistakes.items() if 0 <= it < size
    ]
    return Case(Answer(table.tokens[rank], rank), wrong, as_token, wording)


def what_replays(rng: Random) -> Case | None:
    def pair(gap: int, first: float, second: float, mistake: str | None = None) -> Answer:
        seed = rng.randint(10, 60)
        return Answer((seed, first, seed + gap, second), len(f"{first}{second}"), mistake)

    def far() -> int:
        return rng.randint(5, 39)

    warm, other = rng.sample((0.5, 0.8, 1, 1.5, 2), 2)
    right = pair(0, warm, warm) if rng.random() < 0.5 else pair(far(), 0, 0)
    wrong = [
        pair(0, warm, other, "seed-alone"),
        pair(0, 0, other, "seed-alone"),
        pair(far(), other, other, "settings-alone"),
        pair(1, warm, warm, "near-seed"),
        pair(far(), 0.5, 0.5, "cold-is-greedy"),
    ]
    if not _same_text(*right.shown) or any(_same_text(*answer.shown) for answer in wrong):
        return None

    def wording() -> tuple[Text, Text, LabCase]:
        a, s, b, _ = right.shown
        lab = LabCase(
            view="generate", prompt=DEFAULT_PROMPT, settings=Settings(seed=a, temperature=s)
        )
        return _REPLAYS, (_SAME_WORKING if s else _FROZEN_WORKING).fill(a=a, b=b, s=s), lab

    return Case(right, wrong, _as_pair, wording)


def _as_pair(shown: tuple[int, float, int, float]) -> Text:
    a, s, b, t = shown
    return _PAIR.fill(a=a, s=s, b=b, t=t)


def _same_text(seed: int, temperature: float, other_seed: int, other_temperature: float) -> bool:
    return _text(seed, temperature) == _text(other_seed, other_temperature)


@cache  # unbounded, as there are only a few hundred cases
def _text(seed: int, temperature: float) -> str:
    settings = Settings(seed=seed, temperature=temperature, max_tokens=30)
    return generate(load_model(), DEFAULT_PROMPT, settings).text
