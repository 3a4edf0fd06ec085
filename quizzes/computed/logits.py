"""Questions on logits: the greedy choice, division by T, and penalties."""

from dataclasses import replace
from random import Random

from engine import Settings, look_ahead
from engine.table_model import TableModel
from quizzes.computed.assemble import Answer, Case, valued
from quizzes.computed.distributions import LETTERS, NUMBER, PLAIN, as_token, grid
from quizzes.questions import LabCase
from quizzes.wording import Text

_LOGITS = Text("Un modèle donne ces logits :\n{grid}", "A model gives these logits:\n{grid}")
_GREEDY = Text(
    "{table}Le dernier token écrit est {last}. Sans pénalité, que choisit le décodage glouton ?",
    "{table}The last token written is {last}. With no penalty, what does greedy decoding choose?",
)
_GREEDY_WORKING = Text(
    "Le plus grand logit, {logit}, donne la plus grande probabilité : c’est {token}. "
    "Le dernier token écrit n’y change rien.",
    "The highest logit, {logit}, gives the highest probability: that is {token}. "
    "The last token written makes no difference.",
)
_TEMPERED = Text(
    "{table}On applique la température T = {t}. Que devient le logit de {token}, "
    "juste avant softmax ?",
    "{table}We apply the temperature T = {t}. What does the logit of {token} become, "
    "just before softmax?",
)
_TEMPERED_WORKING = Text(
    "On divise par T : {logit} ÷ {t} = **{result}**.",
    "We divide by T: {logit} ÷ {t} = **{result}**.",
)
_SEEN = Text(
    "Le token {token} a un logit de {logit}. Il figure {in_prompt} fois dans le prompt, "
    "et {written} fois dans le texte déjà généré.\n\n",
    "The token {token} has a logit of {logit}. It appears {in_prompt:time/times} in the prompt, "
    "and {written:time/times} in the text generated so far.\n\n",
)
_FREQUENCY = Text(
    "{seen}`frequency_penalty` retire {frequency} au logit chaque fois que le token a été généré. "
    "Que devient ce logit ?",
    "{seen}`frequency_penalty` subtracts {frequency} from the logit each time the token was "
    "generated. What does that logit become?",
)
_BOTH = Text(
    "{seen}Avec `frequency_penalty` = {frequency} et `presence_penalty` = {presence}, "
    "que devient ce logit ?",
    "{seen}With `frequency_penalty` = {frequency} and `presence_penalty` = {presence}, "
    "what does that logit become?",
)
_ONCE = Text(" − {value} (la présence, une seule fois)", " − {value} (presence, only once)")
_PENALTY_WORKING = Text(
    "Le prompt ne compte pas. Le token a été généré {written} fois : "
    "{logit} − {written} × {frequency}{presence} = **{result}**.",
    "The prompt does not count. The token was generated {written} times: "
    "{logit} − {written} × {frequency}{presence} = **{result}**.",
)


def greedy_choice(rng: Random) -> Case:
    logits = dict(
        zip(rng.sample(LETTERS, 5), (it / 2 for it in rng.sample(range(-12, 9), 5)), strict=True)
    )
    listed, settings = list(logits), replace(PLAIN, temperature=0)
    outlook = look_ahead(TableModel(logits), "", settings)
    best, second, last = outlook.spell(0), outlook.spell(1), rng.choice(listed)

    def token(spelt: str, mistake: str | None = None) -> Answer:
        return Answer(spelt, listed.index(spelt), mistake)

    def wording() -> tuple[Text, Text, LabCase]:
        return (
            _GREEDY.fill(table=_shown(logits), last=as_token(last)),
            _GREEDY_WORKING.fill(logit=logits[best], token=as_token(best)),
            LabCase(view="temperature", settings=settings, made_up=logits, show_logits=True),
        )

    wrong = [
        token(max(listed, key=lambda it: abs(logits[it])), "ignores-sign"),
        token(second, "avoids-repeat") if last == best else token(last, "repeats-last"),
        token(listed[0], "first-listed"),
        token(listed[-1], "first-listed"),
    ]
    return Case(token(best), wrong, as_token, wording)


def tempered_logit(rng: Random) -> Case | None:
    logits = dict(
        zip(rng.sample(LETTERS, 3), map(float, rng.sample(range(-8, 11), 3)), strict=True)
    )
    token, temperature = rng.choice(list(logits)), rng.choice((0.5, 2))
    logit = logits[token]
    result = round(logit / temperature, 6)
    if not logit or not result.is_integer():
        return None

    def wording() -> tuple[Text, Text, LabCase]:
        return (
            _TEMPERED.fill(table=_shown(logits), t=temperature, token=as_token(token)),
            _TEMPERED_WORKING.fill(logit=logit, t=temperature, result=result),
            LabCase(
                view="temperature",
                settings=replace(PLAIN, temperature=temperature),
                made_up=logits,
                show_logits=True,
            ),
        )

    mistakes = {
        "multiplies-by-t": logit * temperature,
        "ignores-t": logit,
        "subtracts-t": logit - temperature,
        "adds-t": logit + temperature,
        "divides-t": temperature / logit,
    }
    wrong = [
        valued(answer, mistake)
        for mistake, answer in mistakes.items()
        if round(answer, 6) == round(answer, 2)
    ]
    return Case(
        valued(result),
        wrong,
        _as_number,
        wording,
        gap=0.1,
        unit="number",
        essential="multiplies-by-t",
    )


def penalised_logit(rng: Random, *, both: bool) -> Case:
    """A logit after the frequency penalty and, with `both`, the presence penalty."""
    token, rival = rng.sample(LETTERS, 2)
    logit, written, in_prompt = rng.randint(3, 9), rng.randint(2, 4), rng.randint(2, 3)
    frequency = rng.choice((0.2, 0.5, 1, 1.5))
    presence = rng.choice((0.5, 1, 2)) if both else 0
    logits = {token: float(logit), rival: logit - 1.0}
    settings = Settings(
        temperature=1, top_p=1, frequency_penalty=frequency, presence_penalty=presence
    )
    distribution = look_ahead(TableModel(logits), "", settings, [0] * written).distribution
    right = valued(float(distribution.scores[distribution.rank_of(0)]))
    penalty = written * frequency + presence

    def wording() -> tuple[Text, Text, LabCase]:
        seen = _SEEN.fill(token=as_token(token), logit=logit, in_prompt=in_prompt, written=written)
        once = _ONCE.fill(value=presence) if both else ""
        return (
            (_BOTH if both else _FREQUENCY).fill(seen=seen, frequency=frequency, presence=presence),
            _PENALTY_WORKING.fill(
                logit=logit, written=written, frequency=frequency, presence=once, result=right.shown
            ),
            LabCase(
                view="temperature",
                settings=settings,
                made_up=logits,
                show_logits=True,
                written=(token,) * written,
            ),
        )

    mistakes = {
        "once-only": logit - frequency - presence,
        "counts-prompt": logit - penalty - in_prompt * frequency,
        "presence-each-time": logit - written * (frequency + presence),
        "adds-penalty": logit + penalty,
        "ignores-penalty": logit - written * frequency if both else logit,
        "counts-next": logit - penalty - frequency,
        "gives-penalty": -penalty,
        "bans-token": 0,
    }
    wrong = [valued(answer, mistake) for mistake, answer in mistakes.items()]
    return Case(right, wrong, _as_number, wording, gap=0.1, unit="number")


def _as_number(value: float) -> Text:
    return NUMBER.fill(value=value)


def _shown(logits: dict[str, float]) -> Text:
    rows = [
        [Text.same(token), Text.same("{value:.1}").fill(value=logit)]
        for token, logit in logits.items()
    ]
    return _LOGITS.fill(grid=grid(rows))
