"""The « Soyez le décodeur » view, in which the learner picks each token.

Each pick stores the text so far as a run. Undoing shows that run at an earlier position.
"""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.clicks import on, within
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.features import playground
from bot.features.explore.actions import Action
from bot.runs.recipes import UnfinishedText
from bot.store.tables import random_id
from bot.ui import markdown as md
from bot.ui.actions import Link
from bot.ui.cards import MOST_OPTIONS, Button, Card, Menu, Option, Row
from bot.ui.distribution import before_and_after
from bot.ui.settings import SHAPING, settings_line
from bot.ui.speaker import Speaker
from bot.ui.texts import output, so_far
from bot.ui.token_rows import bar_picture, token_label, token_rows
from engine import Distribution, Generation, Model, Outlook, generate, look_ahead
from engine.model import write
from engine.sampler import land
from quizzes.wording import Text, percent

_QUICK_PICKS = 4

DECODER_TITLE = Text("À vous de choisir le token {number}", "You pick token {number}")
DECODER_DONE = Text("Votre texte est terminé", "Your text is finished")
YOU_PICKED = Text(
    "Vous avez choisi {token} ({share:%} sur la roue).",
    "You picked {token} ({share:%} on the wheel).",
)
YOU_SPUN = Text("La roue a donné {token} ({share:%}).", "The wheel gave {token} ({share:%}).")
COLUMNS = Text(
    "Avant et après les réglages :\n{settings}", "Before and after the settings:\n{settings}"
)
ALL_TOKENS = Text("Un autre token…", "Another token…")
CUT_OPTION = Text(
    "{share:%} avant le filtre, qui le coupe", "{share:%} before the filter, which cuts it"
)
SPIN_ONCE = Text("Lancer la roue", "Spin")
UNDO = Text("⌫ Effacer", "⌫ Undo")
START_AGAIN = Text("Recommencer", "Start again")
FINISH = Text("Laisser le modèle finir", "Let the model finish")
SEE_TEXT = Text("Voir le résultat", "See the result")

ENTRY = playground.MenuEntry(
    "🎮",
    Text("Soyez le décodeur", "Be the decoder"),
    Text("Choisissez chaque token", "Pick each token yourself"),
    lambda run_id: Action.OPEN_DECODER.id(run_id),
)


@on(Action.OPEN_DECODER)
async def open_decoder(turn: Turn, run_id: int) -> Reply:
    """Resume the learner's unfinished text, or else start after this text's last pick."""
    run, _ = await playground.load_text(turn, run_id)
    left = run.other_hand_written()
    if isinstance(left, UnfinishedText) and left.starts_like(run):
        left = replace(left, settings=run.settings, origin=run_id)
        left_id = await playground.save(turn, run.switched_to(left))
        return await decode(turn, left_id, len(left.tokens))
    return await decode(turn, run_id, max(run.picked, default=-1) + 1)


@on(Action.LEAVE_DECODER)
async def leave_decoder(turn: Turn, run_id: int, position: int) -> Reply:
    """Go back to the text that the decoder was opened from, which remembers the picks made."""
    begun, model = await _up_to(turn, run_id, position)
    origin, _ = await playground.load_text(turn, begun.origin)
    return await playground.show(
        turn, "generate", replace(origin, hand_written=begun.texts_to_keep()), model
    )


@on(Action.DECODE)
async def decode(turn: Turn, run_id: int, position: int) -> Reply:
    begun, model = await _up_to(turn, run_id, position)
    return await turn.compute(lambda: _card(turn, run_id, begun, model, None), model)


@on(Action.PICK)
async def pick(turn: Turn, run_id: int, position: int, rank: int) -> Reply:
    return await _extend(
        turn, run_id, position, YOU_PICKED, lambda it: within(rank, len(it.tokens))
    )


@on(Action.SPIN_ONCE)
async def spin_once(turn: Turn, run_id: int, position: int) -> Reply:
    """Pick with a fresh draw rather than the seed's, so that undoing and spinning can differ."""
    draw = turn.app.rng.random()
    return await _extend(turn, run_id, position, YOU_SPUN, lambda it: land(it.wheel, draw))


@on(Action.FINISH)
async def finish(turn: Turn, run_id: int, position: int) -> Reply:
    begun, model = await _up_to(turn, run_id, position)
    return await playground.show(turn, "generate", begun, model)


async def _up_to(turn: Turn, run_id: int, position: int) -> tuple[UnfinishedText, Model]:
    """The run's tokens before `position`, as a text to go on decoding."""
    run, model = await playground.load_text(turn, run_id)
    within(position, len(run.tokens) + 1)
    picked = tuple(place for place in run.picked if place < position)
    if not isinstance(run, UnfinishedText):
        run = UnfinishedText.of(run.inputs(), tokens=run.tokens, origin=run_id)
    return replace(run, tokens=run.tokens[:position], picked=picked), model


async def _extend(
    turn: Turn, run_id: int, position: int, told: Text, choose: Callable[[Distribution], int]
) -> Reply:
    begun, model = await _up_to(turn, run_id, position)
    new_id = random_id()

    def build() -> tuple[UnfinishedText, Card]:
        distribution = look_ahead(model, begun.prompt, begun.settings, begun.tokens).distribution
        longer = replace(
            begun, tokens=(*begun.tokens, int(distribution.tokens[choose(distribution)]))
        )
        step = _so_far(longer, model).step(position)
        if not step.drawn:
            longer = replace(longer, picked=(*begun.picked, position))
        note = turn.say(told, token=md.token(step.token), share=step.probability)
        return longer, _card(turn, new_id, longer, model, note)

    longer, card = await turn.compute(build, model)
    await playground.save(turn, longer, new_id)
    return card


def _so_far(begun: UnfinishedText, model: Model) -> Generation:
    settings = replace(begun.settings, max_tokens=len(begun.tokens))
    return generate(model, begun.prompt, settings, prefix=begun.tokens)


def _card(turn: Turn, run_id: int, begun: UnfinishedText, model: Model, note: str | None) -> Card:
    if begun.tokens:
        run = _so_far(begun, model)
        if run.finish_reason == "stop" or len(run.tokens) >= begun.settings.max_tokens:
            return finished_card(turn.say, run_id, run)
    outlook = look_ahead(model, begun.prompt, begun.settings, begun.tokens)
    return decoder_card(turn.say, run_id, begun, write(model, begun.tokens), outlook, note)


def decoder_card(
    say: Speaker,
    run_id: int,
    begun: UnfinishedText,
    written: str,
    outlook: Outlook,
    note: str | None,
) -> Card:
    distribution, position = outlook.distribution, len(begun.tokens)
    base, final = distribution.base, distribution.final
    ranks = range(min(len(final), _QUICK_PICKS + MOST_OPTIONS))
    labels = [token_label(say, outlook.spell(rank)) for rank in ranks]
    picks = [Action.PICK.id(run_id, position, rank) for rank in ranks]
    options = [
        Option(
            labels[rank],
            picks[rank],
            say(CUT_OPTION, share=base[rank])
            if distribution.cut_by(rank)
            else percent(final[rank], say.language),
        )
        for rank in ranks[_QUICK_PICKS:]
    ]
    columns = before_and_after(say, distribution)
    rows = token_rows(say, outlook, list(columns.values()), top=_QUICK_PICKS)
    back = playground.back_button(say, begun.origin)
    if begun.picked:
        back = back._replace(id=Action.LEAVE_DECODER.id(run_id, position))
    start_again = Button(say(START_AGAIN), Action.DECODE.id(run_id, 0), emoji="🔄")
    shaping = settings_line(say, begun.settings, SHAPING)
    return Card(
        [
            md.lines(
                f"### {say(DECODER_TITLE, number=position + 1)}",
                md.quote(so_far(outlook.model.normalise(begun.prompt), written) + "▌"),
            ),
            note,
            bar_picture(say, list(columns), rows),
            md.small(say(COLUMNS, settings=shaping) if len(columns) > 1 else None),
            Row(*(Button(labels[rank], picks[rank], "primary") for rank in ranks[:_QUICK_PICKS])),
            Menu(say(ALL_TOKENS), Link.MENU.id("tokens"), options) if options else None,
            Row(
                Button(say(SPIN_ONCE), Action.SPIN_ONCE.id(run_id, position), emoji="🎡"),
                _undo(say, run_id, position),
            ),
            Row(Button(say(FINISH), Action.FINISH.id(run_id, position), emoji="⏩")),
            Row(back, start_again if position > 1 else None),
        ]
    )


def finished_card(say: Speaker, run_id: int, run: Generation) -> Card:
    position = len(run.tokens)
    result = Button(say(SEE_TEXT), Action.FINISH.id(run_id, position), "primary")
    return Card(
        [
            md.lines(f"### {say(DECODER_DONE)}", output(say, run)),
            Row(result, _undo(say, run_id, position)),
        ]
    )


def _undo(say: Speaker, run_id: int, position: int) -> Button:
    return Button(say(UNDO), Action.DECODE.id(run_id, position - 1), disabled=position == 0)
