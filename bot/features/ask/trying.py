"""Opening an answer's example in the lab, where its settings can be changed."""

from bot.chat.clicks import on, within
from bot.chat.delivery import NewMessage
from bot.chat.turn import Refusal, Turn
from bot.features import playground
from bot.features.ask import inquiries
from bot.features.ask.actions import Action
from bot.runs.recipes import Recipe, Table
from bot.ui.cards import Button, Card, Row
from quizzes.faq.demos import demonstrate
from quizzes.wording import Text

OTHER_CASE = Text("L’autre cas de l’exemple", "The example’s other case")


@on(Action.TO_LAB)
async def try_example(turn: Turn, answer_id: str, inquiry_id: int) -> NewMessage:
    return NewMessage(await open_case(turn, answer_id, inquiry_id, 0))


@on(Action.OTHER_CASE)
async def open_case(turn: Turn, answer_id: str, inquiry_id: int, place: int) -> Card:
    """A lab card shows one case. If the example compares two, a button leads to the other."""
    inquiry = await inquiries.load(turn, inquiry_id)
    entry = await inquiries.entry_of(turn, answer_id, inquiry)
    shown = await inquiries.running_demo(
        turn, entry, inquiry, lambda: demonstrate(entry.answer, inquiry.settings)
    )
    if (first := entry.case or shown.case) is None:
        raise Refusal(inquiries.GONE)
    cases = [first, *(panel.case for panel in shown.panels if panel.case != first)]
    case = cases[within(place, len(cases))]
    recipe = Recipe(case.prompt, case.settings, case.model)
    if case.view == "temperature":
        shows_logits = any(panel.marks == "logits" for panel in shown.panels)
        recipe = Table.of(recipe, made_up=case.logits, show_logits=shows_logits)
    card = await playground.open_case(turn, case.view, recipe)
    other = Button(turn.say(OTHER_CASE), Action.OTHER_CASE.id(answer_id, inquiry_id, 1 - place))
    return Card([*card.blocks, Row(other) if len(cases) > 1 else None], card.tone)
