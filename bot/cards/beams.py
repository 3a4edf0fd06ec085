"""Beam search's surviving paths, beside greedy's."""

import math
from collections.abc import Sequence
from os.path import commonprefix

from bot.cards.explore.menu import explore_menu
from bot.cards.generation import whole_texts
from bot.cards.settings import recipe, unknown_note
from bot.text import Speaker
from bot.text import explore as text
from bot.text import lab as lab_text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Button, Card, Divider, Row
from bot.ui.texts import quoted, why_stopped
from engine import Beam, Generation
from engine.settings import RANGES
from quizzes.wording import NO_BREAK, number, percent

_EACH_PATH = 90
_SHARED_SHOWN = 14
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def beams_card(
    say: Speaker,
    run_id: int,
    run: Generation,
    beams: Sequence[Beam],
    greedy: Beam,
    *notes: str | None,
) -> Card:
    width, best = run.settings.beams or 0, beams[0]
    lead = round(best.log_probability - greedy.log_probability, 9)
    verdict = text.BEAM_WINS if lead > 0 else text.BEAM_LOSES if lead < 0 else text.BEAM_TIES
    texts = {f"{place}": beam.ending.text for place, beam in enumerate(beams, 1)}
    texts[say(lab_text.GREEDY)] = greedy.ending.text
    others = [
        md.lines(
            say(
                text.PATH, place=place, count=len(beam.tokens), probability=_probability(say, beam)
            ),
            _fork(say, run.prompt, beam, beams[: place - 1]),
        )
        for place, beam in enumerate(beams[1:], 2)
    ]
    uneven = len({len(beam.tokens) for beam in [*beams, greedy]}) > 1
    allowed = RANGES["beams"]
    return Card(
        [
            md.lines(
                f"### {say(text.BEAMS_TITLE, count=width)}", say(verdict), md.small(say(text.PATHS))
            ),
            md.lines(
                say(
                    text.PATH, place=1, count=len(best.tokens), probability=_probability(say, best)
                ),
                _path(say, run, best),
            ),
            "\n\n".join(others),
            md.lines(
                say(text.GREEDY_PATH, probability=_probability(say, greedy)),
                _path(say, run, greedy),
            ),
            *whole_texts(say, run.prompt, texts, max(map(len, texts.values())) > _EACH_PATH),
            Divider(),
            md.lines(
                recipe(say, run),
                md.small(say(text.BEAMS_IGNORE), say(text.SHORT_WINS) if uneven else None),
                md.small(unknown_note(say, run.model, run.prompt), *notes),
            ),
            Row(
                Button(
                    say(text.FEWER),
                    Action.WIDEN.id(run_id, width - 1),
                    disabled=width == allowed.low,
                ),
                Button(
                    say(text.MORE),
                    Action.WIDEN.id(run_id, width + 1),
                    disabled=width == allowed.high,
                ),
            ),
            Row(
                Button(say(lab_text.EDIT), Action.EDIT.id("generate", run_id, "beams"), emoji="✏️"),
                Button(say(text.BACK_TO_SAMPLING), Action.WIDEN.id(run_id, 0)),
            ),
            explore_menu(say, run_id, run),
        ]
    )


def _path(say: Speaker, run: Generation, beam: Beam) -> str:
    why = why_stopped(say, run.model, beam.tokens, beam.ending)
    return md.lines(quoted(say, run.prompt, beam.ending.text, _EACH_PATH), why)


def _fork(say: Speaker, prompt: str, beam: Beam, better: Sequence[Beam]) -> str:
    """Paths share most of their text, so each is shown from where it leaves those above it."""
    written = beam.ending.text
    shared = max(len(commonprefix([written, other.ending.text])) for other in better)  # noqa: RUF071
    if shared > _SHARED_SHOWN:
        start = shared - _SHARED_SHOWN
        prompt, written = "", "…" + written[max(start, written.find(" ", start, shared)) :]
    return quoted(say, prompt, md.head(written, _EACH_PATH), _EACH_PATH)


def _probability(say: Speaker, beam: Beam) -> str:
    """From the logarithm, since a long path's probability is too small for a float."""
    power = beam.log_probability / math.log(10)
    if power >= -3:
        return percent(10**power, say.language)
    exponent = math.floor(power + 0.0022)  # 9.95 and up rounds to the next power
    mantissa = number(10 ** (power - exponent), say.language, 1)
    return f"{mantissa}{NO_BREAK}×{NO_BREAK}10{str(exponent).translate(_SUPERSCRIPTS)}"
