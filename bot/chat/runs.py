"""What the lab's commands share: storing a setup, finding it again, and showing it."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Literal

from bot.cards import markdown as md
from bot.cards.actions import Action
from bot.cards.distribution import change_card, temperatures_card
from bot.cards.generation import generation_card
from bot.cards.parts import Card
from bot.cards.settings import FORMS, refused_card
from bot.chat.places import find_channel
from bot.chat.slash import is_lab_place
from bot.chat.turn import Refusal, Turn
from bot.lab import Setup, apply_typed
from bot.store import runs
from bot.text import lab as text
from engine import Model, ModelError, generate, greedy, look_ahead
from engine.settings import DEFAULTS, TABLE_SETTINGS, TABLE_TEMPERATURES
from quizzes.lessons import LAB_LESSON

View = Literal["generate", "temperature"]


async def save(turn: Turn, setup: Setup) -> int:
    return await turn.app.db.write(runs.save_run, turn.user_id, setup, turn.app.now())


async def load(turn: Turn, run_id: int) -> tuple[Setup, Model]:
    setup = await turn.app.db.read(runs.find_run, run_id, turn.app.now())
    if setup is None:
        raise Refusal(text.EXPIRED, days=runs.KEPT_DAYS)
    try:
        model = turn.app.model(setup.model)
    except ModelError:
        model = None
    if model is None or model.fingerprint != setup.fingerprint:
        raise Refusal(text.MODEL_CHANGED, model=md.code(setup.model))
    return setup, model


async def with_typed(
    turn: Turn, view: View, base: Setup, model: Model, typed: Mapping[str, str]
) -> Setup:
    """A refusal keeps everything typed, behind a button that reopens the form."""
    defaults = DEFAULTS if view == "generate" else TABLE_SETTINGS
    setup, errors = apply_typed(base, typed, model, defaults)
    if not errors:
        return setup
    in_main = not set(setup.refused).isdisjoint(FORMS["main"])
    form = "table" if view == "temperature" else "main" if in_main else "more"
    correct = Action.EDIT.id(view, await save(turn, setup), form)
    raise Refusal(refused_card(turn.say, errors, correct))


async def show(turn: Turn, view: View, setup: Setup, model: Model, note: str | None = None) -> Card:
    say, note = turn.say, note or where_note(turn)
    if view == "generate":
        setup = replace(setup, settings=setup.settings.seeded())
    run_id = await save(turn, setup)

    def build() -> Card:
        if view == "temperature":
            outlook = look_ahead(model, setup.prompt, setup.settings)
            return change_card(say, run_id, setup, outlook, note)
        run = generate(model, setup.prompt, setup.settings)
        baseline = generate(model, setup.prompt, greedy(setup.settings))
        return generation_card(say, run_id, run, baseline, note)

    return await turn.app.compute(build)


async def show_temperatures(turn: Turn, setup: Setup, model: Model) -> Card:
    run_id, note = await save(turn, setup), where_note(turn)

    def build() -> Card:
        each = [replace(setup.settings, temperature=it) for it in TABLE_TEMPERATURES]
        outlooks = [look_ahead(model, setup.prompt, settings) for settings in each]
        return temperatures_card(turn.say, run_id, setup, outlooks, note)

    return await turn.app.compute(build)


def where_note(turn: Turn) -> str | None:
    """Why this card is private, where that could surprise."""
    interaction = turn.interaction
    if interaction.message is not None:
        return None if turn.in_place else turn.say(text.YOUR_COPY)
    if is_lab_place(turn.app, interaction):
        return None
    lesson = turn.app.course.get(LAB_LESSON)
    if lesson is None or lesson.channel is None:
        return None
    channel = interaction.guild and find_channel(interaction.guild, lesson.channel)
    return turn.say(text.POINTER, channel=channel.mention if channel else f"#{lesson.channel}")
