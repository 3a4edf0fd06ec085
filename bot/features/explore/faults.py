"""The view of decoding's two faults: loops at low temperatures, invented words at high ones."""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Refusal, Turn
from bot.features import playground
from bot.features.explore.actions import Action
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Card, Picture, Row
from bot.ui.charts.curves import Curve, curve_chart
from bot.ui.speaker import Speaker
from bot.ui.texts import loop_marks, marked
from engine import Generation, Model, Settings
from engine.analysis import FaultRates, fault_rates, find_loop, invented_words
from quizzes.wording import Text, number, percent

_EACH_TEXT = 200
_CHARTED_TEMPERATURES = [step / 4 for step in range(9)]
_CHART_SEEDS = range(50)
_CHART_LENGTH = 80
_RATES_KEPT = 32
_known_rates: dict[tuple[str, str, Settings], list[FaultRates]] = {}

FAULTS_TITLE = Text("Froid, il radote. Chaud, il invente.", "Cold, it repeats. Hot, it invents.")
LOOPS = Text(
    "**Ce texte boucle** : {passage} revient {turns} fois.",
    "**This text loops**: {passage} comes round {turns} times.",
)
GREEDY_LOOPS = Text(
    "**Pas de boucle** dans ce texte. Le glouton, lui, répète {passage} {turns} fois :",
    "**No loop** in this text. Greedy, though, repeats {passage} {turns} times:",
)
NO_LOOP = Text("**Pas de boucle** dans ce texte.", "**No loop** in this text.")
INVENTED = Text(
    "**{count:mot absent/mots absents} du corpus** dans ce texte :",
    "**{count:word/words} absent from the corpus** in this text:",
)
NONE_INVENTED = Text(
    "**Aucun mot inventé** : tous sont dans le corpus.",
    "**No invented word**: all are in the corpus.",
)
REPEATED_CURVE = Text("Mots répétés", "Repeated words")
INVENTED_CURVE = Text("Mots inventés", "Invented words")
RATES = Text(
    "De T = 0 à T = 2, les mots répétés passent de {r0:%} à {r2:%}, "
    "et les mots inventés de {i0:%} à {i2:%}.",
    "From T = 0 to T = 2, repeated words go from {r0:%} to {r2:%}, "
    "and invented words from {i0:%} to {i2:%}.",
)
FILTER_WINS = Text(
    "Le filtre ne garde que le favori : T n’y change rien.",
    "The filter keeps only the favourite, so T changes nothing.",
)
RATES_METHOD = Text(
    "{seeds} textes de {length} tokens par point, les autres réglages inchangés.",
    "{seeds} texts of {length} tokens per point, the other settings unchanged.",
)

ENTRY = playground.MenuEntry(
    "🔁",
    Text("Boucles et mots inventés", "Loops and invented words"),
    Text("Trop froid, trop chaud", "Too cold, too hot"),
    lambda run_id: Action.FAULTS.id(run_id),
    offered=lambda turn, model: model.capabilities.knows_words,
)


@on(Action.FAULTS)
async def faults(turn: Turn, run_id: int) -> Reply:
    stored, model = await playground.load_text(turn, run_id)
    if not model.capabilities.knows_words:
        raise Refusal(common.STALE)
    method = turn.say(RATES_METHOD, seeds=len(_CHART_SEEDS), length=_CHART_LENGTH)

    def build() -> Card:
        rates = _rates(model, stored.prompt, _as_charted(stored.settings))
        run, greedy = stored.generate(model), stored.generate_greedy(model)
        return faults_card(turn.say, run_id, run, greedy, rates, method)

    return await turn.compute(build, model, heavy=True)


def _as_charted(settings: Settings) -> Settings:
    """The settings for the chart. Its texts have one length, as longer ones repeat more words."""
    return replace(settings, max_tokens=_CHART_LENGTH, stop=(), temperature=0, seed=None)


def _rates(model: Model, prompt: str, settings: Settings) -> list[FaultRates]:
    """The fault rates, cached: they are the lab's slowest work, and a class shares its settings."""
    key = model.fingerprint, prompt, settings  # not the model, which the cache would keep in memory
    if key not in _known_rates:
        if len(_known_rates) >= _RATES_KEPT:
            _known_rates.clear()
        _known_rates[key] = fault_rates(
            model, prompt, settings, _CHARTED_TEMPERATURES, _CHART_SEEDS
        )
    return _known_rates[key]


def faults_card(
    say: Speaker,
    run_id: int,
    run: Generation,
    greedy: Generation,
    rates: Sequence[FaultRates],
    method: str,
) -> Card:
    invented = [span for span, _ in invented_words(run)]
    cold, hot = rates[0], rates[-1]
    summary = say(RATES, r0=cold.repeated, r2=hot.repeated, i0=cold.invented, i2=hot.invented)
    return Card(
        [
            md.lines(f"### {say(FAULTS_TITLE)}", _loop_lines(say, run, greedy)),
            md.lines(
                say(INVENTED, count=len(invented)),
                marked(run, invented, _EACH_TEXT),
                md.small(say(common.ABSENT_WORDS)),
            )
            if invented
            else say(NONE_INVENTED),
            Picture(_chart(say, rates), summary),
            md.lines(say(FILTER_WINS) if cold[1:] == hot[1:] else summary, md.small(method)),
            Row(playground.back_button(say, run_id)),
            Row(playground.show_button(say, Action.FAULTS.id(run_id))),
        ]
    )


def _loop_lines(say: Speaker, run: Generation, greedy: Generation) -> str:
    for message, looping in ((LOOPS, run), (GREEDY_LOOPS, greedy)):
        if loop := find_loop(looping.text):
            passage = md.typed(looping.text[loop.start :][: loop.period].strip() or " ", 40)
            shown = marked(looping, loop_marks(loop), _EACH_TEXT)
            return md.lines(say(message, passage=passage, turns=loop.turns), shown)
    return say(NO_LOOP)


def _chart(say: Speaker, rates: Sequence[FaultRates]) -> bytes:
    curves = (
        Curve(say(REPEATED_CURVE), [(it.temperature, it.repeated) for it in rates]),
        Curve(say(INVENTED_CURVE), [(it.temperature, it.invented) for it in rates]),
    )
    ticks = {0: "T = 0"} | {it: number(it, say.language) for it in (0.5, 1.0, 1.5, 2.0)}
    return curve_chart(curves, ticks, lambda share: percent(share, say.language))
