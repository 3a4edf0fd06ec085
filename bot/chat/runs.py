"""What the lab's commands share: storing a recipe, finding it again, and showing it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Literal, TypeVar

from bot.cards.beams import beams_card
from bot.cards.distribution import change_card, temperatures_card
from bot.cards.generation import generation_card
from bot.cards.settings import form_for, problem_line, refused_card
from bot.chat.channels import find_channel
from bot.chat.handling import explanation
from bot.chat.slash import is_lab_channel
from bot.chat.turn import Refusal, Turn
from bot.llm.queue import LlmBusy
from bot.runs.recipes import BeamRun, Draft, Recipe, Table, TextRun
from bot.runs.typed import apply_typed, as_typed
from bot.store import runs
from bot.store.tables import random_id
from bot.text import common
from bot.text import explore as explore_text
from bot.text import lab as text
from bot.text import llm as llm_text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Card
from corpus.own import model_name
from corpus.text import TextError
from engine import Beam, Model, ModelError, SettingError, beam_search, look_ahead
from engine.loading import DEFAULT_MODEL, LLM
from engine.settings import DEFAULTS, TABLE_SETTINGS, TABLE_TEMPERATURES
from engine.table_model import TableModel

View = Literal["generate", "temperature"]
_Recipe = TypeVar("_Recipe", bound=Recipe)

_MODEL_TROUBLE = (Refusal, LlmBusy, ModelError, TextError)


async def save(turn: Turn, run: Recipe | Draft, run_id: int | None = None) -> int:
    run_id = run_id or random_id()
    await turn.app.db.write(runs.save_run, run_id, turn.user_id, run, turn.app.now())
    return run_id


async def load_draft(turn: Turn, run_id: int) -> Draft:
    """Any run, to fill a form with."""
    found = await turn.app.db.read(runs.find_run, run_id, turn.app.now())
    if found is None:
        raise Refusal(text.EXPIRED, days=runs.KEPT_DAYS)
    draft = found if isinstance(found, Draft) else Draft(found)
    recipe = draft.recipe
    if not (isinstance(recipe, Table) and recipe.made_up) and recipe.model not in turn.model_names:
        raise Refusal(text.MODEL_CHANGED, model=md.code(recipe.model))
    return draft


async def load(turn: Turn, run_id: int) -> tuple[Recipe, Model]:
    recipe = (await load_draft(turn, run_id)).recipe
    return recipe, await model_as_it_was(turn, recipe)


async def model_as_it_was(turn: Turn, recipe: Recipe) -> Model:
    model = await _model_of(turn, recipe, None)
    if model.fingerprint != recipe.fingerprint:
        raise Refusal(text.MODEL_CHANGED, model=md.code(recipe.model))
    return model


async def load_text(turn: Turn, run_id: int) -> tuple[TextRun, Model]:
    recipe, model = await load(turn, run_id)
    if not isinstance(recipe, TextRun):
        raise Refusal(common.STALE)
    return recipe, model


async def named_model(turn: Turn, typed: str) -> Model:
    name = model_name(typed) or DEFAULT_MODEL
    if name == LLM and turn.app.llm and not turn.has_llm:
        raise Refusal(llm_text.UNAVAILABLE if turn.in_class else llm_text.CLASSES_ONLY)
    if name not in turn.model_names:
        names = ", ".join(map(md.code, turn.model_names[:20]))
        raise Refusal(text.UNKNOWN_MODEL, given=md.typed(name), names=names)
    return await turn.model(name)


async def _model_of(turn: Turn, recipe: Recipe, typed: str | None) -> Model:
    if isinstance(recipe, Table) and recipe.made_up:
        return TableModel(recipe.made_up)
    return await named_model(turn, recipe.model if typed is None else typed)


async def show_typed(
    turn: Turn,
    view: View,
    base: Draft,
    typed: Mapping[str, str],
    card: Callable[[Turn, Recipe, Model], Awaitable[Card]] | None = None,
) -> Card:
    """Whatever goes wrong, all that was typed is kept, behind a button that reopens the form."""
    name = typed.get("model", base.refused.get("model"))
    model, refused, problems = None, {}, []
    try:
        model = await _model_of(turn, base.recipe, name)
    except _MODEL_TROUBLE as error:
        refused["model"], problems = name or base.recipe.model, [explanation(turn, error)]
    defaults = DEFAULTS if view == "generate" else TABLE_SETTINGS
    draft, errors = apply_typed(base, typed, model, defaults)
    problems += [problem_line(turn.say, error) for error in errors]
    if model and not problems:
        try:
            if card:
                return await card(turn, draft.recipe, model)
            return await show(turn, view, draft.recipe, model)
        except (SettingError, *_MODEL_TROUBLE) as error:
            at_fault = error.name if isinstance(error, SettingError) else "model"
            refused[at_fault] = as_typed(draft, at_fault, turn.say.language)
            problems = [explanation(turn, error)]
    draft = replace(draft, refused=draft.refused | refused)
    run_id, form = await save(turn, draft), form_for(view, draft)
    correct = Action.CORRECT.id(view, run_id, form, int(turn.public))
    raise Refusal(refused_card(turn.say, problems, correct))


async def show(
    turn: Turn, view: View, recipe: Recipe, model: Model, note: str | None = None
) -> Card:
    """The card, once the run that its buttons refer to is stored."""
    run_id, note = random_id(), _notes(turn, recipe, model, note)
    recipe = fitted(recipe, model)

    def build() -> tuple[Recipe, Card]:
        if view == "generate":
            seeded = replace(recipe, settings=recipe.settings.seeded())
            return _run_card(turn, run_id, seeded, model, note)
        table = recipe if isinstance(recipe, Table) else Table.of(recipe)
        outlook = look_ahead(model, table.prompt, table.settings, table.written)
        return table, change_card(turn.say, run_id, table, outlook, note)

    made, card = await turn.compute(build, model)
    await save(turn, made, run_id)
    return card


async def show_again(turn: Turn, run_id: int) -> Card:
    """From its stored tokens, so it need not wait in the LLM's queue."""
    recipe, model = await load(turn, run_id)
    was_a_card = isinstance(recipe, BeamRun) or (
        isinstance(recipe, TextRun) and recipe.greedy_tokens
    )
    if not was_a_card:
        return await show(turn, "generate", recipe, model)
    note = _notes(turn, recipe, model, None)
    return await turn.compute(lambda: _run_card(turn, run_id, recipe, model, note)[1])


async def show_temperatures(turn: Turn, recipe: Recipe, model: Model) -> Card:
    table = Table.of(recipe)
    run_id, note = await save(turn, table), _notes(turn, table, model, None)

    def build() -> Card:
        each = [replace(table.settings, temperature=it) for it in TABLE_TEMPERATURES]
        outlooks = [look_ahead(model, table.prompt, settings) for settings in each]
        return temperatures_card(turn.say, run_id, table, outlooks, note)

    return await turn.compute(build, model)


def fitted(recipe: _Recipe, model: Model, texts: int = 1) -> _Recipe:
    """Short enough for `texts` of them, or all the beams, to fit the model's budget."""
    budget, settings = model.capabilities.token_budget, recipe.settings
    if budget is None:
        return recipe
    longest = min(settings.max_tokens, budget // (texts * (settings.beams or 1)))
    return replace(recipe, settings=replace(settings, max_tokens=longest))


def _notes(turn: Turn, recipe: Recipe, model: Model, note: str | None) -> str | None:
    say, can = turn.say, model.capabilities
    limit = fitted(recipe, model).settings.max_tokens
    space_dropped = recipe.prompt.endswith(" ") and not can.keeps_final_space
    return md.lines(
        say(llm_text.SPACE_DROPPED) if space_dropped else None,
        say(llm_text.SHORTENED, count=limit) if limit < recipe.settings.max_tokens else None,
        note or (say(llm_text.UNFILTERED) if can.unfiltered else _where_note(turn)),
    )


def _where_note(turn: Turn) -> str | None:
    """Why this card is private, where that could surprise."""
    interaction = turn.interaction
    if interaction.message is not None:
        return None if turn.in_place else turn.say(text.YOUR_COPY)
    if is_lab_channel(turn):
        return None
    name = turn.app.course.lab_channel
    channel = interaction.guild and find_channel(interaction.guild, name)
    return turn.say(text.POINTER, channel=channel.mention if channel else f"#{name}")


def picked_note(turn: Turn, recipe: Recipe) -> str | None:
    if isinstance(recipe, TextRun) and recipe.picked:
        return turn.say(explore_text.HAND_PICKED, count=len(recipe.picked))
    return None


def _run_card(
    turn: Turn, run_id: int, recipe: Recipe, model: Model, note: str | None
) -> tuple[Recipe, Card]:
    if recipe.settings.beams:
        searched = recipe if isinstance(recipe, BeamRun) else _searched(recipe, model)
        *beams, greedy_path = (
            Beam(tokens, log_probability, searched.replay(model, place).ending)
            for place, (tokens, log_probability) in enumerate(searched.paths)
        )
        card = beams_card(turn.say, run_id, searched.replay(model), beams, greedy_path, note)
        return searched, card
    begun = recipe if isinstance(recipe, TextRun) else recipe.resumed() or TextRun.of(recipe)
    run, greedy = begun.replay(model), begun.replay_greedy(model)
    picked = tuple(position for position in begun.picked if position < len(run.tokens))
    made = TextRun.of(
        begun, tokens=tuple(run.tokens), greedy_tokens=tuple(greedy.tokens), picked=picked
    )
    left_behind = made.hand_written is not None and made.resumed() is None
    notes = turn.say(text.WITHOUT_PICKS) if left_behind else picked_note(turn, made), note
    card = generation_card(
        turn.say, run_id, run, greedy, *notes, with_llm=turn.has_llm, way_back=left_behind
    )
    return made, card


def _searched(recipe: Recipe, model: Model) -> BeamRun:
    widths = recipe.settings.beams or 1, 1
    found = [
        it for width in widths for it in beam_search(model, recipe.prompt, recipe.settings, width)
    ]
    return BeamRun.of(recipe, paths=tuple((it.tokens, it.log_probability) for it in found))
