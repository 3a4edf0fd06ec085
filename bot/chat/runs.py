"""What the lab's commands share: storing a setup, finding it again, and showing it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from bot.cards import markdown as md
from bot.cards.actions import Action
from bot.cards.beams import beams_card
from bot.cards.distribution import change_card, temperatures_card
from bot.cards.generation import generation_card
from bot.cards.parts import Card
from bot.cards.settings import FORMS, FormName, refused_card, table_form
from bot.chat.places import find_channel
from bot.chat.slash import is_lab_place
from bot.chat.turn import Refusal, Turn
from bot.lab import Setup, apply_typed
from bot.llm import scaled_down
from bot.store import runs
from bot.store.tables import random_id
from bot.text import explore as explore_text
from bot.text import lab as text
from bot.text import llm as llm_text
from corpus.own import model_name
from engine import Beam, Model, beam_search, look_ahead
from engine.loading import DEFAULT_MODEL, LLM
from engine.settings import DEFAULTS, TABLE_SETTINGS, TABLE_TEMPERATURES
from engine.table_model import TableModel

View = Literal["generate", "temperature"]


async def save(turn: Turn, setup: Setup, run_id: int | None = None) -> int:
    run_id = run_id or random_id()
    await turn.app.db.write(runs.save_run, run_id, turn.user_id, setup, turn.app.now())
    return run_id


async def load(turn: Turn, run_id: int) -> tuple[Setup, Model]:
    setup = await turn.app.db.read(runs.find_run, run_id, turn.app.now())
    if setup is None:
        raise Refusal(text.EXPIRED, days=runs.KEPT_DAYS)
    if setup.made_up:
        return setup, TableModel(setup.made_up)
    model = await turn.model(setup.model) if setup.model in turn.model_names else None
    if model is None or model.fingerprint != setup.fingerprint:
        raise Refusal(text.MODEL_CHANGED, model=md.code(setup.model))
    return setup, model


async def named_model(turn: Turn, typed: str | None) -> Model:
    name = model_name(typed or DEFAULT_MODEL)
    if name == LLM and turn.app.llm and not turn.has_llm:
        raise Refusal(llm_text.UNAVAILABLE if turn.in_class else llm_text.CLASSES_ONLY)
    if name not in turn.model_names:
        names = ", ".join(map(md.code, turn.model_names[:20]))
        raise Refusal(text.UNKNOWN_MODEL, given=md.typed(name), names=names)
    return await turn.model(name)


async def with_typed(
    turn: Turn, view: View, base: Setup, model: Model, typed: Mapping[str, str]
) -> Setup:
    """A refusal keeps everything typed, behind a button that reopens the form."""
    defaults = DEFAULTS if view == "generate" else TABLE_SETTINGS
    setup, errors = apply_typed(base, typed, model, defaults)
    if not errors:
        return setup
    forms: list[FormName] = ["main", "more", "beams"] if view == "generate" else [table_form(setup)]
    form = next((it for it in forms if set(setup.refused) & set(FORMS[it])), forms[0])
    correct = Action.CORRECT.id(view, await save(turn, setup), form, int(turn.public))
    raise Refusal(refused_card(turn.say, errors, correct))


async def show(turn: Turn, view: View, setup: Setup, model: Model, note: str | None = None) -> Card:
    """The card, once the setup that its buttons refer to is stored."""
    run_id, note = random_id(), _notes(turn, setup, note)
    setup = fitted(setup)

    def build() -> tuple[Setup, Card]:
        if view == "generate":
            return _run_card(
                turn, run_id, replace(setup, settings=setup.settings.seeded()), model, note
            )
        outlook = look_ahead(model, setup.prompt, setup.settings, setup.written)
        return setup, change_card(turn.say, run_id, setup, outlook, note)

    made, card = await turn.compute(build, model)
    await save(turn, made, run_id)
    return card


async def show_again(turn: Turn, run_id: int) -> Card:
    """From its stored tokens, so it need not wait in the LLM's line."""
    setup, model = await load(turn, run_id)
    if not (setup.greedy_tokens or setup.paths):  # a question's case, which was never a card
        return await show(turn, "generate", setup, model)
    note = _notes(turn, setup, None)
    return await turn.compute(lambda: _run_card(turn, run_id, setup, model, note)[1])


async def show_temperatures(turn: Turn, setup: Setup, model: Model) -> Card:
    run_id, note = await save(turn, setup), _notes(turn, setup, None)

    def build() -> Card:
        each = [replace(setup.settings, temperature=it) for it in TABLE_TEMPERATURES]
        outlooks = [look_ahead(model, setup.prompt, settings) for settings in each]
        return temperatures_card(turn.say, run_id, setup, outlooks, note)

    return await turn.compute(build, model)


def fitted(setup: Setup, texts: int = 1) -> Setup:
    return (
        replace(setup, settings=scaled_down(setup.settings, texts)) if setup.model == LLM else setup
    )


def _notes(turn: Turn, setup: Setup, note: str | None) -> str | None:
    if setup.model != LLM:
        return note or _where_note(turn)
    say, limit = turn.say, fitted(setup).settings.max_tokens
    return md.lines(
        say(llm_text.SPACE_DROPPED) if setup.prompt.endswith(" ") else None,
        say(llm_text.SHORTENED, count=limit) if limit < setup.settings.max_tokens else None,
        note or say(llm_text.UNFILTERED),
    )


def _where_note(turn: Turn) -> str | None:
    """Why this card is private, where that could surprise."""
    interaction = turn.interaction
    if interaction.message is not None:
        return None if turn.in_place else turn.say(text.YOUR_COPY)
    if is_lab_place(turn):
        return None
    name = turn.app.course.lab_channel
    channel = interaction.guild and find_channel(interaction.guild, name)
    return turn.say(text.POINTER, channel=channel.mention if channel else f"#{name}")


def picked_note(turn: Turn, setup: Setup) -> str | None:
    return turn.say(explore_text.HAND_PICKED, count=len(setup.picked)) if setup.picked else None


def _run_card(
    turn: Turn, run_id: int, setup: Setup, model: Model, note: str | None
) -> tuple[Setup, Card]:
    if width := setup.settings.beams:
        searches = (beam_search(model, setup.prompt, setup.settings, it) for it in (width, 1))
        paths = setup.paths or tuple(
            (it.tokens, it.log_probability) for found in searches for it in found
        )
        *beams, greedy_path = (
            Beam(tokens, log_probability, replace(setup, tokens=tuple(tokens)).replay(model).ending)
            for tokens, log_probability in paths
        )
        made = replace(setup, tokens=tuple(beams[0].tokens), paths=paths)
        return made, beams_card(turn.say, run_id, made.replay(model), beams, greedy_path, note)
    run, greedy = setup.replay(model), setup.replay_greedy(model)
    made = replace(setup, tokens=tuple(run.tokens), greedy_tokens=tuple(greedy.tokens))
    return made, generation_card(
        turn.say, run_id, run, greedy, picked_note(turn, setup), note, with_llm=turn.has_llm
    )
