"""Answering a question, and moving on."""

from bot.cards.question import answer_form, feedback_card, question_card, typing_help
from bot.cards.result import failed_card, passed_card
from bot.chat.clicks import on
from bot.chat.commands.attempt import own_attempt, reached
from bot.chat.commands.progress import current_code
from bot.chat.delivery import Reply
from bot.chat.roles import grant_in_background
from bot.chat.turn import Refusal, Turn
from bot.store.answers import Given, Submission, answers_given, record_answers
from bot.store.attempts import check_tallies
from bot.store.progress import Item, progress_of
from bot.text import common
from bot.text import quiz as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from quizzes.grading import grade, picks


@on(Action.ANSWER)
async def pick(turn: Turn, attempt_id: int, position: int, choice: int) -> Reply:
    return await _answer(turn, attempt_id, position, picks([str(choice)]))


@on(Action.TYPE_ANSWER, opens_form=True)
async def open_form(turn: Turn, attempt_id: int, position: int) -> Reply:
    attempt = await own_attempt(turn, attempt_id, position)
    if position < attempt.answered:
        return await _recorded(turn, attempt_id, position)
    return answer_form(turn.say, attempt, position)


@on(Action.ANSWERED)
async def submit(turn: Turn, attempt_id: int, position: int) -> Reply:
    return await _answer(
        turn, attempt_id, position, turn.fields.get("answer") or picks(turn.chosen)
    )


@on(Action.CONTINUE)
async def go_on(turn: Turn, attempt_id: int) -> Reply:
    attempt = await own_attempt(turn, attempt_id)
    course = turn.course
    lesson = course.get(attempt.lesson_id)
    if not attempt.finished:
        return question_card(turn.say, attempt, lesson, None)
    completed = await turn.app.db.read(progress_of, turn.user_id)
    validated = completed.done("lesson")
    if attempt.passed:
        opened = [it for it in course.open_lessons(validated) if attempt.lesson_id in it.requires]
        tally = (await turn.app.db.read(check_tallies, turn.user_id))[attempt.lesson_id]
        first = tally.passed == 1 and Item("lesson", attempt.lesson_id) not in completed.restored
        code = await current_code(turn)
        return passed_card(turn.say, attempt.score, lesson, code, opened, first_time=first)
    given = await turn.app.db.read(answers_given, attempt.id)
    return failed_card(turn.say, attempt, given, lesson, attempt.lesson_id in validated)


async def _answer(turn: Turn, attempt_id: int, position: int, given: str) -> Reply:
    app = turn.app
    if not turn.in_class:
        await own_attempt(turn, attempt_id, position)  # an answer that is refused must not count
    submission = Submission(turn.user_id, attempt_id, position, given, app.now())
    found, recorded = await app.db.write_with_others(record_answers, submission)
    attempt = reached(turn, found, position)
    if recorded:
        if attempt.passed:
            grant_in_background(app, turn.interaction.client, turn.user_id)
        graded = Given(given, grade(attempt.questions[position], given).correct)
        return feedback_card(
            turn.say, attempt, position, graded, turn.course.get(attempt.lesson_id)
        )
    if position < attempt.answered:
        return await _recorded(turn, attempt_id, position)
    question = attempt.questions[position]
    if not question.typed:
        raise Refusal(common.STALE)
    raise Refusal(text.UNREADABLE, given=md.typed(given), help=typing_help(question))


async def _recorded(turn: Turn, attempt_id: int, position: int) -> Reply:
    """A second tap, or another device, sees the answer that counted."""
    given = await turn.app.db.read(answers_given, attempt_id)
    attempt = await own_attempt(turn, attempt_id)
    lesson = turn.course.get(attempt.lesson_id)
    return feedback_card(turn.say, attempt, position, given[position], lesson)
