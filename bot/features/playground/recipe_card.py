"""Building and storing the lab card for a recipe, or for typed settings."""

from collections.abc import Mapping
from dataclasses import replace

from bot.chat.channels import find_channel
from bot.chat.handling import explanation
from bot.chat.turn import Refusal, Turn
from bot.features.playground.actions import Action
from bot.features.playground.audience import is_lab_channel
from bot.features.playground.beams_card import beams_card
from bot.features.playground.forms import form_for, refused_card
from bot.features.playground.menu import explore_menu
from bot.features.playground.runs import View, fitted, load, model_of, save
from bot.features.playground.table_card import table_card
from bot.features.playground.text_card import generation_card
from bot.llm.queue import LlmBusy
from bot.runs.recipes import BeamRun, Draft, Recipe, Table, TextRun
from bot.runs.user_input import apply_typed, as_typed, read_model_name
from bot.store.tables import random_id
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Card
from bot.ui.settings import problem_line
from corpus.text import TextError
from engine import Beam, Model, ModelError, SettingError, beam_search
from engine.loading import DEFAULT_MODEL
from engine.settings import DEFAULTS, TABLE_PROMPT, TABLE_SETTINGS
from quizzes.wording import Text

_MODEL_TROUBLE = (Refusal, LlmBusy, ModelError, TextError)
_LARGE_VOCABULARY = 10_000  # ranking more tokens than this goes to the heavy worker
NO_NOTE = ""  # pass it as `note` to omit the line on why a card is private

HAND_PICKED = Text(
    "Avec {count:token choisi/tokens choisis} à la main : la seed seule ne rejoue pas ce texte.",
    "With {count:token/tokens} picked by hand, the seed alone does not replay this text.",
)
LEFT_BEHIND = Text(
    "Ce texte repart du prompt, sans vos choix faits à la main.",
    "This text starts again from the prompt, without the picks that you made by hand.",
)
POINTER = Text(
    "Cette carte est privée. Pour la montrer, lancez la commande dans {channel}.",
    "Only you see this card. To show it to others, run the command in {channel}.",
)
YOUR_COPY = Text(
    "Voici votre copie privée. L’original n’a pas changé.",
    "This is your private copy. The original is unchanged.",
)
SHORTENED = Text(
    "Ramené à {count} tokens, car ce modèle est lent.",
    "Cut down to {count} tokens, as this model is slow.",
)
UNFILTERED = Text(
    "Texte non filtré, privé tant que vous ne le partagez pas.",
    "Unfiltered text, private until you share it.",
)
CANNOT_WRITE = Text(
    "Le modèle {name} n’écrit pas de texte : seul son premier token a été enregistré. "
    "Regardez-le avec `/temperature`, ou prenez un autre modèle, comme {default}.",
    "The model {name} writes no text: only its first token was recorded. "
    "Look at it with `/temperature`, or use another model, such as {default}.",
)
NOT_RECORDED = Text(
    "{given} n’a pas été enregistré. Prenez un autre modèle que {name}, ou l’un de ses prompts :",
    "{given} was not recorded. Use a model other than {name}, or one of its prompts:",
)


async def show_typed(
    turn: Turn,
    view: View,
    base: Draft,
    typed: Mapping[str, str],
) -> Card:
    """The card for what was typed, or a refusal with a button that reopens the filled form."""
    name = typed.get("model", base.refused.get("model"))
    model, refused, problems = None, {}, []
    try:
        model = await model_of(turn, base.recipe, name and read_model_name(name), view)
    except _MODEL_TROUBLE as error:
        refused["model"], problems = name or base.recipe.model, [explanation(turn, error)]
    defaults = DEFAULTS if view == "generate" else TABLE_SETTINGS
    draft, errors = apply_typed(base, typed, model, defaults, turn.say.language)
    problems += [problem_line(turn.say, error) for error in errors]
    example = model and model.capabilities.example_prompt
    if example and view == "temperature" and _has_no_prompt(base, typed):
        draft = replace(draft, recipe=draft.recipe.changed(example))
    if model and (problem := _beyond_model(turn, view, draft.recipe.prompt, model)):
        refused["model"], problems = name or model.name, [problem, *problems]
    if model and not problems:
        try:
            return await show(turn, view, draft.recipe, model)
        except (SettingError, *_MODEL_TROUBLE) as error:
            at_fault = error.name if isinstance(error, SettingError) else "model"
            refused[at_fault] = as_typed(draft, at_fault, turn.say.language)
            problems = [explanation(turn, error)]
    draft = Draft(draft.recipe, draft.refused | refused, base.edited_message)
    run_id, form = await save(turn, draft), form_for(view, draft)
    correct = Action.CORRECT.id(view, run_id, form, int(turn.public))
    raise Refusal(refused_card(turn.say, problems, correct))


def _has_no_prompt(base: Draft, typed: Mapping[str, str]) -> bool:
    """Whether no prompt was typed. The form that corrects a model is prefilled with the default."""
    prompt = typed.get("prompt", "").strip()
    return not prompt or (prompt == TABLE_PROMPT and "model" in base.refused)


def _beyond_model(turn: Turn, view: View, prompt: str, model: Model) -> str | None:
    """Why the model cannot make this card, if it cannot."""
    name, prompts = md.code(model.name), model.capabilities.only_prompts
    if view == "generate" and not model.capabilities.writes_text:
        return turn.say(CANNOT_WRITE, name=name, default=md.code(DEFAULT_MODEL))
    if not prompts or model.normalise(prompt) in prompts:
        return None
    listed = (f"- {md.code(it)}" for it in prompts)
    return md.lines(turn.say(NOT_RECORDED, given=md.typed(prompt), name=name), *listed)


async def show(
    turn: Turn, view: View, recipe: Recipe, model: Model, note: str | None = None
) -> Card:
    """Build the recipe's card, and store the run that its buttons refer to."""
    run_id, note = random_id(), _notes(turn, recipe, model, note)
    recipe = fitted(recipe, model)

    def build() -> tuple[Recipe, Card]:
        if view == "generate":
            seeded = replace(recipe, settings=recipe.settings.seeded())
            return _run_card(turn, run_id, seeded, model, note)
        table = recipe if isinstance(recipe, Table) else Table.of(recipe)
        return table, table_card(turn.say, run_id, table, model, note, public=turn.public)

    heavy = recipe.is_heavy() if view == "generate" else len(model.pieces) > _LARGE_VOCABULARY
    made, card = await turn.compute(build, model, heavy=heavy)
    await save(turn, made, run_id)
    return card


async def show_again(turn: Turn, run_id: int) -> Card:
    """A stored run's card, made from its tokens so that it need not wait in the LLM's queue."""
    recipe, model = await load(turn, run_id)
    was_a_card = isinstance(recipe, BeamRun) or (
        isinstance(recipe, TextRun) and recipe.greedy_tokens
    )
    if not was_a_card:
        return await show(turn, "generate", recipe, model)
    note = _notes(turn, recipe, model, None)
    return await turn.compute(lambda: _run_card(turn, run_id, recipe, model, note)[1])


def _notes(turn: Turn, recipe: Recipe, model: Model, note: str | None) -> str | None:
    say, can = turn.say, model.capabilities
    if note is None:
        note = say(UNFILTERED) if can.unfiltered else _where_note(turn)
    limit = fitted(recipe, model).settings.max_tokens
    space_dropped = recipe.prompt.endswith(" ") and not can.keeps_final_space
    return md.lines(
        say(common.SPACE_DROPPED) if space_dropped else None,
        say(SHORTENED, count=limit) if limit < recipe.settings.max_tokens else None,
        note,
    )


def _where_note(turn: Turn) -> str | None:
    """A note on why this card is private, if the learner could have expected a public one."""
    interaction = turn.interaction
    if interaction.message is not None:
        return None if turn.in_place else turn.say(YOUR_COPY)
    if is_lab_channel(turn):
        return None
    name = turn.app.course.lab_channel
    channel = interaction.guild and find_channel(interaction.guild, name)
    return turn.say(POINTER, channel=channel.mention if channel else f"#{name}")


def picked_note(turn: Turn, recipe: Recipe) -> str | None:
    if isinstance(recipe, TextRun) and recipe.picked:
        return turn.say(HAND_PICKED, count=len(recipe.picked))
    return None


def _run_card(
    turn: Turn, run_id: int, recipe: Recipe, model: Model, note: str | None
) -> tuple[Recipe, Card]:
    if recipe.settings.beams:
        searched = recipe if isinstance(recipe, BeamRun) else _searched(recipe, model)
        *beams, greedy_path = (
            Beam(tokens, log_probability, searched.generate(model, place).ending)
            for place, (tokens, log_probability) in enumerate(searched.paths)
        )
        best = searched.generate(model)
        menu = explore_menu(turn, run_id, best)
        return searched, beams_card(turn.say, run_id, best, beams, greedy_path, note, menu=menu)
    begun = recipe if isinstance(recipe, TextRun) else recipe.resumed()
    run, greedy = begun.generate(model), begun.generate_greedy(model)
    picked = tuple(position for position in begun.picked if position < len(run.tokens))
    made = TextRun.of(
        begun, tokens=tuple(run.tokens), greedy_tokens=tuple(greedy.tokens), picked=picked
    )
    way_back = made.other_hand_written() is not None
    picks = picked_note(turn, made) or (turn.say(LEFT_BEHIND) if way_back else None)
    card = generation_card(
        turn.say,
        run_id,
        run,
        greedy,
        picks,
        note,
        menu=explore_menu(turn, run_id, run),
        picked=bool(picked),
        way_back=way_back,
    )
    return made, card


def _searched(recipe: Recipe, model: Model) -> BeamRun:
    widths = recipe.settings.beams or 1, 1
    found = [
        it for width in widths for it in beam_search(model, recipe.prompt, recipe.settings, width)
    ]
    return BeamRun.of(recipe, paths=tuple((it.tokens, it.log_probability) for it in found))
