"""The beam search card: the surviving paths, beside the greedy text."""

import math
from collections.abc import Sequence
from os.path import commonprefix

from bot.features.playground import wording as text
from bot.features.playground.actions import Action
from bot.features.playground.text_card import whole_texts
from bot.runs.user_input import PENALTIES
from bot.runs.wording import short_name
from bot.ui import markdown as md
from bot.ui.cards import Button, Card, Divider, Menu, Row
from bot.ui.settings import recipe_lines, unknown_note
from bot.ui.speaker import Speaker
from bot.ui.texts import quoted, why_stopped
from engine import Beam, Generation
from engine.beam import IGNORED_BY_BEAMS
from engine.settings import RANGES
from quizzes.wording import NO_BREAK, Text, number, percent

_EACH_PATH = 90
_SHARED_SHOWN = 14
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")

BEAMS_TITLE = Text("Faisceau à {count} pistes", "Beam search, {count} paths")
BEAM_WINS = Text(
    "Sa meilleure piste est **plus probable** que le texte glouton.",
    "Its best path is **more probable** than the greedy text.",
)
BEAM_TIES = Text(
    "Sa meilleure piste est aussi probable que le texte glouton.",
    "Its best path is as probable as the greedy text.",
)
BEAM_LOSES = Text(
    "Ici, le glouton fait mieux : le faisceau a abandonné sa piste en route.",
    "Here greedy does better: the beam dropped its path on the way.",
)
PATH = Text(
    "**{place}.** {probability} · {count:token/tokens}",
    "**{place}.** {probability} · {count:token/tokens}",
)
GREEDY_PATH = Text("**Glouton** : {probability}", "**Greedy**: {probability}")
PATHS = Text("Chaque piste, avec sa probabilité :", "Each path, with its probability:")
SHORT_WINS = Text(
    "Chaque token multiplie la probabilité par moins de 1 : les textes courts sont avantagés.",
    "Each token multiplies the probability by less than 1, so short texts have the edge.",
)
BEAMS_IGNORE = Text("Sans effet ici : {others} et {last}.", "No effect here: {others} and {last}.")
PENALTIES_WORD = Text("pénalités", "penalties")
FEWER = Text("Moins de pistes", "Fewer paths")
MORE = Text("Plus de pistes", "More paths")
BACK_TO_SAMPLING = Text("Revenir au tirage", "Back to sampling")


def beams_card(
    say: Speaker,
    run_id: int,
    run: Generation,
    beams: Sequence[Beam],
    greedy: Beam,
    *notes: str | None,
    menu: Menu,
) -> Card:
    width, best = run.settings.beams or 0, beams[0]
    lead = round(best.log_probability - greedy.log_probability, 9)
    verdict = BEAM_WINS if lead > 0 else BEAM_LOSES if lead < 0 else BEAM_TIES
    texts = {f"{place}": beam.ending.text for place, beam in enumerate(beams, 1)}
    texts[say(text.GREEDY)] = greedy.ending.text
    others = [
        md.lines(
            say(PATH, place=place, count=len(beam.tokens), probability=_probability(say, beam)),
            _fork(say, run.prompt, beam, beams[: place - 1]),
        )
        for place, beam in enumerate(beams[1:], 2)
    ]
    uneven = len({len(beam.tokens) for beam in [*beams, greedy]}) > 1
    allowed = RANGES["beams"]
    return Card(
        [
            md.lines(f"### {say(BEAMS_TITLE, count=width)}", say(verdict), md.small(say(PATHS))),
            md.lines(
                say(PATH, place=1, count=len(best.tokens), probability=_probability(say, best)),
                _path(say, run, best),
            ),
            "\n\n".join(others),
            md.lines(
                say(GREEDY_PATH, probability=_probability(say, greedy)),
                _path(say, run, greedy),
            ),
            *whole_texts(say, run.prompt, texts, max(map(len, texts.values())) > _EACH_PATH),
            Divider(),
            md.lines(
                recipe_lines(say, run),
                md.small(_ignored(say), say(SHORT_WINS) if uneven else None),
                md.small(unknown_note(say, run.model, run.prompt), *notes),
            ),
            Row(
                Button(
                    say(FEWER),
                    Action.WIDEN.id(run_id, width - 1),
                    disabled=width == allowed.low,
                ),
                Button(
                    say(MORE),
                    Action.WIDEN.id(run_id, width + 1),
                    disabled=width == allowed.high,
                ),
            ),
            Row(
                Button(say(text.EDIT), Action.EDIT.id("generate", run_id, "beams"), emoji="✏️"),
                Button(say(BACK_TO_SAMPLING), Action.WIDEN.id(run_id, 0)),
            ),
            menu,
        ]
    )


def _ignored(say: Speaker) -> str:
    names = [PENALTIES_WORD if it in PENALTIES else short_name(it) for it in IGNORED_BY_BEAMS]
    *others, last = dict.fromkeys(say(name) for name in names)
    return say(BEAMS_IGNORE, others=", ".join(others), last=last)


def _path(say: Speaker, run: Generation, beam: Beam) -> str:
    why = why_stopped(say, run.model, beam.tokens, beam.ending)
    return md.lines(quoted(say, run.prompt, beam.ending.text, _EACH_PATH), why)


def _fork(say: Speaker, prompt: str, beam: Beam, better: Sequence[Beam]) -> str:
    """A path's text from about where it leaves the `better` paths, as they share their start."""
    written = beam.ending.text
    shared = max(len(commonprefix([written, other.ending.text])) for other in better)  # noqa: RUF071
    if shared > _SHARED_SHOWN:
        start = shared - _SHARED_SHOWN
        prompt, written = "", "…" + written[max(start, written.find(" ", start, shared)) :]
    return quoted(say, prompt, md.head(written, _EACH_PATH), _EACH_PATH)


def _probability(say: Speaker, beam: Beam) -> str:
    """A path's probability as text. It uses the logarithm, as a float could underflow."""
    power = beam.log_probability / math.log(10)
    if power >= -3:
        return percent(10**power, say.language)
    exponent = math.floor(power + 0.0022)  # a mantissa of 9.95 or more rounds up to the next power
    mantissa = number(10 ** (power - exponent), say.language, 1)
    return f"{mantissa}{NO_BREAK}×{NO_BREAK}10{str(exponent).translate(_SUPERSCRIPTS)}"
