"""A learner's own numbers, taken through the sampler stage by stage."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from math import log
from typing import NamedTuple

from engine import Outlook, Settings, look_ahead
from engine.settings import RANGES, SETTINGS, TABLE_SETTINGS, acting_on
from engine.table_model import TableModel
from quizzes.faq.figures import COLDEST_SHOWN
from quizzes.faq.number_lists import LARGEST_NUMBER, MOST_NUMBERS, NumberList, Reading
from quizzes.faq.settings_in_question import in_range
from quizzes.inline_code import code, head, token
from quizzes.percentages import chance_to_show
from quizzes.wording import NO_BREAK, Text, rounded

_APPLIED = acting_on("temperature", "filter")
_UNREAD_SHOWN = 3
_LONGEST_UNREAD = 30
_TOKENS_COMPARED = 5
_TOPICS = {"min_p": "min-p", "top_p": "top-p", "top_k": "top-k", "temperature": "temperature-maths"}
_DOT, _LINE, _PARAGRAPH, _COMMA = map(Text.same, (" · ", "\n", "\n\n", ", "))

# Each title is offered to the learner, and also stands alone in the teachers' report.
READINGS: dict[Reading, Text] = {
    "logits": Text("Calcul sur des logits", "A calculation on logits"),
    "probabilities": Text("Calcul sur des probabilités", "A calculation on probabilities"),
    "rescaled": Text(
        "Calcul sur des parts, ramenées à un total de 100 %",
        "A calculation on shares, scaled to a total of 100%",
    ),
    "completed": Text(
        "Calcul avec un token de plus, pour compléter à 100 %",
        "A calculation with one more token, to make up 100%",
    ),
}
TITLE = Text(
    "Que donnent vos {kind} avec {settings} ?", "What do your {kind} give with {settings}?"
)
LOGITS, PROBABILITIES = Text.same("logits"), Text("probabilités", "probabilities")
REST = "…"
READ = Text("J’ai lu {count} {kind} : {values}.", "I read {count} {kind}: {values}.")
MENDED: dict[Reading, Text] = {
    "rescaled": Text("Leur total est ramené à 100 %.", "Their total is scaled to 100%."),
    "completed": Text(
        "Un token de plus, `…`, reçoit ce qui manque pour faire 100 %.",
        "One more token, `…`, gets what is missing to make 100%.",
    ),
}
DOUBT = Text(
    "J’ai lu {values}. Ce ne sont pas des probabilités complètes, qui sont toutes positives "
    "et font 100 % au total.",
    "I read {values}. These are not a full set of probabilities, which are positive and add up "
    "to 100%.",
)
UNREAD = Text(
    "J’ai lu {values}, mais je ne sais pas quoi faire de {unread}. Si cela compte, reposez la "
    "question sous cette forme : `logits 2 / 1,5 / -1 avec T = 0,5`.",
    "I read {values}, but cannot tell what to do with {unread}. If that matters, ask again in "
    "this form: `logits 2 / 1.5 / -1 with T = 0.5`.",
)
COMPARED = Text("Avec {settings} à la place :\n{result}", "With {settings} instead:\n{result}")
NEVER_DRAWN = Text("Un token à 0 % ne sort jamais.", "A token at 0% never comes out.")
ALL_KEPT = Text("**Chances au tirage :** {shares}.", "**Chances in the draw:** {shares}.")
SOME_KEPT = Text(
    "**Il reste {kept:token/tokens} sur {size} :** {shares}.",
    "**That leaves {kept:token/tokens} of {size}:** {shares}.",
)
STAGES = Text("Étape par étape, du favori au dernier :", "Stage by stage, from the favourite down:")
FIRST_STAGES = Text("Le premier cas, étape par étape :", "The first case, stage by stage:")
GREEDY = Text(
    "À T = 0, rien n’est divisé ni tiré au sort : le décodeur prend le favori.",
    "At T = 0 nothing is divided or drawn: the decoder takes the favourite.",
)
DIVIDED = Text("**Logits ÷ T** : {values}", "**Logits ÷ T**: {values}")
LOGS_DIVIDED = Text(
    "**Logits ÷ T**, où logit = ln(probabilité) : {values}",
    "**Logits ÷ T**, where logit = ln(probability): {values}",
)
SOFTMAX = Text("**Softmax** : {values}", "**Softmax**: {values}")
FILTER = Text("**{name}** garde {kept:token/tokens}.", "**{name}** keeps {kept:token/tokens}.")
TOP_P = Text(
    "**{name}** garde {kept:token/tokens}, juste assez pour cumuler {p} : {totals}",
    "**{name}** keeps {kept:token/tokens}, just enough to add up to {p}: {totals}",
)
AMONG_SURVIVORS = Text(" (parmi les survivants, renormalisés)", " (among the survivors, rescaled)")
MIN_P = Text(
    "**{name}** coupe ce qui est sous {p} de la part du favori, et garde {kept:token/tokens}.",
    "**{name}** cuts what is under {p} of the favourite’s share, and keeps {kept:token/tokens}.",
)
RENORMALISED = Text(
    "**Renormalisation** : on divise les parts gardées par leur total, {mass}.",
    "**Renormalisation**: the remaining shares are divided by their total, {mass}.",
)
NOT_APPLIED = Text(
    "{settings} n’entre pas dans ce calcul.", "{settings} plays no part in this calculation."
)
CANNOT = Text("Je ne peux pas faire ce calcul", "I cannot work this out")
OUT_OF_RANGE = Text(
    "{setting} est hors limites : donnez un nombre de {low} à {high}.",
    "{setting} is out of range: give a number from {low} to {high}.",
)
NOT_A_COUNT = Text(
    "{setting} est impossible : donnez un nombre entier de tokens.",
    "{setting} is impossible: give a whole number of tokens.",
)
TOO_LARGE = Text(
    "Donnez au plus {count} nombres, entre −{size} et {size}.",
    "Give {count} numbers at most, between −{size} and {size}.",
).fill(count=MOST_NUMBERS, size=LARGEST_NUMBER)


class Worked(NamedTuple):
    title: Text
    text: Text
    logits: dict[str, float] | None = None  # by token; None if there is no result
    settings: Settings = TABLE_SETTINGS


def work_through(numbers: NumberList, reading: Reading, asked: Mapping[str, float]) -> Worked:
    """Explain each stage on the learner's numbers. Settings that are not in `asked` are off."""
    given = {name: asked[name] for name in _APPLIED if name in asked}
    compared = [
        {name: it[name] for name in _APPLIED if it.get(name, given.get(name)) != given.get(name)}
        for it in numbers.compared
    ]
    if problems := list(_problems(numbers, [given, *compared])):
        return Worked(CANNOT, _LINE.join(problems))
    settings = _as_settings(given)
    logits = _logits(numbers, reading)
    outlook = look_ahead(TableModel(logits), "", settings)
    kind = LOGITS if reading == "logits" else PROBABILITIES
    stages = [
        Text.same("{place}. {stage}").fill(place=place, stage=stage)
        for place, stage in enumerate(_stages(outlook, settings, reading), 1)
    ]
    unused = {name: value for name, value in asked.items() if name not in given}
    paragraphs = [
        [_result(outlook)],
        [_compared(logits, given, it) for it in compared if it],
        [*_what_was_read(numbers, reading, kind)],
        [(FIRST_STAGES if any(compared) else STAGES).fill(), *stages] if stages else [],
        [NOT_APPLIED.fill(settings=_listed(unused))] if unused else [],
    ]
    return Worked(
        TITLE.fill(kind=kind, settings=_listed(given or {"temperature": 1})),
        _PARAGRAPH.join([_LINE.join(lines) for lines in paragraphs if lines]),
        logits,
        settings,
    )


def topic_for(asked: Mapping[str, float]) -> str:
    """The id of the topic that the calculation comes under: that of its last stage."""
    return next((topic for name, topic in _TOPICS.items() if name in asked), "softmax")


def doubt_about(numbers: NumberList) -> Text:
    """A message that quotes the numbers, and asks the learner what they stand for."""
    if numbers.unread:
        unread = ", ".join(code(head(it, _LONGEST_UNREAD)) for it in numbers.unread[:_UNREAD_SHOWN])
        return UNREAD.fill(values=_as_read(numbers), unread=unread)
    return DOUBT.fill(values=_as_read(numbers))


def _as_settings(given: Mapping[str, float]) -> Settings:
    return replace(TABLE_SETTINGS, **{it: in_range(it, given[it]) for it in given})  # type: ignore[arg-type]


def _as_read(numbers: NumberList) -> Text:
    value = Text("{value} %", "{value}%") if numbers.in_percent else Text.same("{value}")
    values = [float(f"{it:.7g}") for it in numbers.values]  # 1/3 has endless digits
    return _by_token(numbers.names, [value.fill(value=it) for it in values])


def _problems(numbers: NumberList, cases: Iterable[Mapping[str, float]]) -> Iterator[Text]:
    if numbers.is_too_large:
        yield TOO_LARGE
    for name, value in chain(*(it.items() for it in cases)):
        if in_range(name, value) is None:
            low, high, whole = RANGES[name]
            problem = NOT_A_COUNT if whole else OUT_OF_RANGE
            yield problem.fill(setting=_listed({name: value}), low=low, high=high)


def _logits(numbers: NumberList, reading: Reading) -> dict[str, float]:
    if reading == "logits":
        return dict(zip(numbers.names, numbers.values, strict=True))
    shares = dict(zip(numbers.names, numbers.shares, strict=True))
    if reading == "completed":
        shares[REST] = 1 - sum(numbers.shares)
    return {name: log(share) for name, share in shares.items() if share > 0}


def _result(outlook: Outlook, shown: int | None = None) -> Text:
    kept, size = outlook.distribution.kept, len(outlook.distribution.scores)
    best = [chance_to_show(outlook.distribution, rank) for rank in range(kept)[:shown]]
    shares = _by_token(map(outlook.spell, range(len(best))), map(_percent, best))
    if len(best) < kept:
        shares = _DOT.join([shares, Text.same("etc")])
    return (ALL_KEPT if kept == size else SOME_KEPT).fill(kept=kept, size=size, shares=shares)


def _compared(
    logits: dict[str, float], given: Mapping[str, float], changes: Mapping[str, float]
) -> Text:
    outlook = look_ahead(TableModel(logits), "", _as_settings({**given, **changes}))
    return COMPARED.fill(settings=_listed(changes), result=_result(outlook, _TOKENS_COMPARED))


def _what_was_read(numbers: NumberList, reading: Reading, kind: Text) -> Iterator[Text]:
    yield READ.fill(count=len(numbers.values), kind=kind, values=_as_read(numbers))
    if reading == "probabilities" and abs(sum(numbers.shares) - 1) > 1e-9:
        reading = "rescaled"
    if reading in MENDED:
        yield MENDED[reading].fill()
    if reading != "logits" and 0 in numbers.values:
        yield NEVER_DRAWN.fill()


def _stages(outlook: Outlook, settings: Settings, reading: Reading) -> Iterator[Text]:
    shares, temperature = outlook.distribution, settings.temperature
    if temperature == 0:
        yield GREEDY.fill()
        return
    if temperature != 1 and temperature >= COLDEST_SHOWN:
        divided = [_number(it, 2) for it in shares.scores / temperature]
        yield (DIVIDED if reading == "logits" else LOGS_DIVIDED).fill(values=_DOT.join(divided))
    if temperature != 1 or reading == "logits":
        yield SOFTMAX.fill(values=_DOT.join(list(map(_percent, shares.tempered))))
    size = len(shares.scores)
    for name, kept in shares.kept_after.items():
        value = getattr(settings, name)
        if not SETTINGS[name].is_off(value):
            totals = _DOT.join(
                list(map(_percent, shares.running[:kept] / shares.running[size - 1]))
            )
            if size < len(shares.scores):
                totals = Text.same("").join([totals, AMONG_SURVIVORS])
            sentence = {"top_p": TOP_P, "min_p": MIN_P}.get(name, FILTER)
            label = name.replace("_", "-").capitalize()
            yield sentence.fill(name=label, kept=kept, p=_percent(value), totals=totals)
        size = kept
    if shares.kept < len(shares.scores):
        yield RENORMALISED.fill(mass=_percent(shares.kept_mass))


def _by_token(names: Iterable[str], values: Iterable[Text]) -> Text:
    pair = Text.same(f"{{name}}{NO_BREAK}{{value}}")
    return _DOT.join(
        [pair.fill(name=token(n), value=v) for n, v in zip(names, values, strict=True)]
    )


def _listed(settings: Mapping[str, float]) -> Text:
    labels = {name: name.replace("_", "-") for name in _APPLIED} | {"temperature": "T"}
    setting = Text.same("{name} = {value}")
    return _COMMA.join(
        [setting.fill(name=labels.get(it, f"`{it}`"), value=settings[it]) for it in settings]
    )


def _number(value: float, decimals: int) -> Text:
    return Text.same("{value}").fill(value=float(rounded(value, decimals)) + 0.0)


def _percent(share: float) -> Text:
    """One decimal lets a learner check a sum. A possible token never reads 0 %."""
    if 0 < share < 0.0005 or 0.9995 <= share < 1 - 1e-9:
        return Text.same("{share:%}").fill(share=float(share))
    return Text("{points} %", "{points}%").fill(points=_number(100 * share, 1))
