"""/generate, and the buttons that change a run's settings."""

from dataclasses import replace

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.edits import update_public
from bot.chat.slash import Slash
from bot.chat.turn import Refusal, Turn
from bot.features.playground.actions import Action
from bot.features.playground.audience import is_public
from bot.features.playground.forms import ALL_FIELDS, settings_form
from bot.features.playground.options import PRIVATE, as_text, setting_options
from bot.features.playground.recipe_card import show, show_again, show_typed
from bot.features.playground.runs import View, load, load_draft, load_text, model_as_it_was
from bot.runs.recipes import Draft, Recipe
from bot.runs.user_input import next_temperature
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Card
from engine.settings import DEFAULT_PROMPT, DEFAULTS, check_prompt
from quizzes.wording import Text

PREVIOUS_SEED = Text(
    "La seed précédente était {seed} : reprenez-la avec « Modifier ».",
    "The previous seed was {seed}: take it again with “Edit”.",
)
UPDATED = Text("✅ Corrigé : votre carte est à jour.", "✅ Corrected: your card is up to date.")
POSTED = Text("✅ Corrigé : votre carte est postée.", "✅ Corrected: your card is posted.")


async def generate(turn: Turn, **options: object) -> Reply:
    base = Draft(Recipe(DEFAULT_PROMPT, DEFAULTS))
    return await show_typed(turn, "generate", base, as_text(options))


COMMAND = Slash(
    "generate",
    Text("Générer un texte", "Generate a text"),
    generate,
    [*setting_options(*ALL_FIELDS), PRIVATE],
    audience=is_public,
)


@on(Action.RESEED, edits_public=True)
async def reseed(turn: Turn, run_id: int) -> Reply:
    recipe, model = await load(turn, run_id)
    # The new card replaces the old one, so it notes the old seed, which the lesson goes back to.
    note = turn.say(PREVIOUS_SEED, seed=str(recipe.settings.seed)) if turn.in_place else None
    recipe = recipe.changed(seed=recipe.settings.reseeded().seed)
    return await show(turn, "generate", recipe, model, note)


@on(Action.HEAT, edits_public=True)
async def heat(turn: Turn, view: View, run_id: int, direction: int) -> Reply:
    recipe, model = await load(turn, run_id)
    temperature = next_temperature(recipe.settings.temperature, direction)
    return await show(turn, view, recipe.changed(temperature=temperature), model)


@on(Action.CONTEXT, edits_public=True)
async def set_context(turn: Turn, view: View, run_id: int, context: int) -> Reply:
    recipe, model = await load(turn, run_id)
    return await show(turn, view, recipe.changed(context=context), model)


@on(Action.ADD_SPACE, edits_public=True)
async def add_space(turn: Turn, run_id: int) -> Reply:
    recipe, model = await load(turn, run_id)
    check_prompt(prompt := recipe.prompt + " ")
    return await show(turn, "generate", recipe.changed(prompt), model)


@on(Action.HAND_WRITTEN)
async def back_to_hand_written(turn: Turn, run_id: int) -> Reply:
    run, _ = await load_text(turn, run_id)
    if (own := run.other_hand_written()) is None:
        raise Refusal(common.STALE)
    return await show(turn, "generate", run.switched_to(own), await model_as_it_was(turn, own))


@on(Action.EDIT, opens_form=True)
async def edit(turn: Turn, view: View, run_id: int, form: str) -> Reply:
    draft = await load_draft(turn, run_id)
    return settings_form(turn.say, draft, form, Action.EDITED.id(view, run_id))


@on(Action.EDITED, edits_public=True)
async def edited(turn: Turn, view: View, run_id: int) -> Card:
    draft = await load_draft(turn, run_id)
    draft = replace(draft, edited_message=turn.message_id if turn.public else None)
    return await show_typed(turn, view, draft, turn.fields)


@on(Action.CORRECT, opens_form=True)
async def correct(turn: Turn, view: View, run_id: int, form: str, public: bool) -> Reply:
    draft = await load_draft(turn, run_id)
    return settings_form(turn.say, draft, form, Action.CORRECTED.id(view, run_id, int(public)))


@on(Action.CORRECTED)
async def corrected(turn: Turn, view: View, run_id: int, public: bool) -> Reply:
    """Submit a corrected form. The error was private, but the result is public if `public`."""
    turn.public = public and is_public(turn, turn.fields)
    draft = await load_draft(turn, run_id)
    try:
        card = await show_typed(turn, view, draft, turn.fields)
    except Refusal as refusal:
        # Replace the last error card, whose button could otherwise post the result a second time.
        if isinstance(refusal.message, Card):
            return refusal.message
        raise
    if not turn.public:
        return card
    edited_id = draft.edited_message
    if edited_id and await update_public(turn.app, turn.interaction, edited_id, card):
        return Card([turn.say(UPDATED)], "right")
    return NewMessage(card, public=True, leaving=Card([turn.say(POSTED)], "right"))


@on(Link.OPEN)
async def open_run(turn: Turn, run_id: int) -> Reply:
    return await show_again(turn, run_id)


@on(Action.WIDEN, edits_public=True)
async def set_beams(turn: Turn, run_id: int, width: int) -> Reply:
    recipe, model = await load(turn, run_id)
    return await show(turn, "generate", recipe.changed(beams=width or None), model)
