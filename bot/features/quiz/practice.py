"""Practice, and the buttons that go from a question to its notes or to the lab."""

from collections.abc import Collection
from dataclasses import replace

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.turn import Refusal, Turn
from bot.features import explore, playground
from bot.features.quiz.actions import Action
from bot.features.quiz.attempts import own_attempt, start_attempt
from bot.features.quiz.lesson_choice import chosen_lesson, validated_lessons
from bot.features.quiz.question_card import question_card
from bot.runs.recipes import Recipe, Table, TextRun
from bot.store import attempts
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Card
from bot.ui.questions import notes_blocks
from engine import load_model
from engine.table_model import TableModel
from quizzes.practice import draw_practice, sources_on


@on(Link.PRACTISE)
async def practise(turn: Turn, lesson_id: str) -> Reply:
    return await practise_on(turn, lesson_id)


async def practise_on(
    turn: Turn, lesson_id: str, ids: Collection[str] = (), skill: str | None = None
) -> Card:
    """A practice question among `ids`, else on `skill`, else on anything in the lesson."""
    app, learner = turn.app, turn.user_id
    lesson = chosen_lesson(turn, lesson_id, await validated_lessons(turn))
    history = await app.db.read(attempts.history, learner, lesson.record_id)
    among = sources_on(lesson, ids, skill)
    question = await turn.compute(
        lambda: draw_practice(lesson, history, app.today(), app.rng, among)
    )
    attempt = await start_attempt(turn, lesson, "practice", [question], {it.id for it in among})
    return question_card(turn.say, attempt, lesson, None)


@on(Action.NOTES)
async def notes(turn: Turn, lesson_id: str) -> Reply:
    lesson = chosen_lesson(turn, lesson_id, await validated_lessons(turn))
    if lesson.notes is None:
        raise Refusal(common.STALE)
    return NewMessage(Card(notes_blocks(turn.say, lesson), "quiz"))


@on(Action.TO_LAB)
async def to_lab(turn: Turn, attempt_id: int, position: int) -> Reply:
    attempt = await own_attempt(turn, attempt_id, position)
    case = attempt.questions[position].lab
    # The lab would give the answer away, so it opens only once the question is answered.
    if case is None or position == attempt.answered:
        raise Refusal(common.STALE)
    model = TableModel(case.made_up) if case.made_up else load_model()
    written = tuple(list(case.made_up or ()).index(token) for token in case.written)
    recipe = Recipe(case.prompt, case.settings).on(model)
    if case.view == "temperature":
        recipe = Table.of(
            recipe,
            made_up=case.made_up,
            written=written,
            show_logits=case.show_logits,
            focus=case.focus,
        )
    if case.view != "why":
        return NewMessage(await playground.show(turn, case.view, recipe, model))
    recipe = replace(recipe, settings=recipe.settings.seeded())
    run = await turn.compute(lambda: recipe.generate(model), model)
    return NewMessage(
        await explore.show_why(
            turn, await playground.save(turn, TextRun.of(recipe, tokens=tuple(run.tokens))), 0
        )
    )
