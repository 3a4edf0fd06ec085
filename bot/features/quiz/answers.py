"""Answering a question."""

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.roles import grant_in_background
from bot.chat.turn import Refusal, Turn
from bot.features.quiz.actions import Action
from bot.features.quiz.attempts import check_can_answer, own_attempt, reached
from bot.features.quiz.feedback_card import feedback_card
from bot.features.quiz.question_card import answer_form, typing_help
from bot.store.answers import Given, Submission, answers_given, record_answers
from bot.ui import markdown as md
from bot.ui import wording as common
from quizzes.grading import grade, picks
from quizzes.wording import Text

UNREADABLE = Text(
    "{given} ne se lit pas comme une réponse, et n’est pas compté. {help}.",
    "{given} cannot be read as an answer, and is not counted. {help}.",
)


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


async def _answer(turn: Turn, attempt_id: int, position: int, given: str) -> Reply:
    app, language = turn.app, turn.say.language
    await check_can_answer(turn, attempt_id, position)
    submission = Submission(turn.user_id, attempt_id, position, given, app.now(), language)
    found, recorded = await app.db.write_with_others(record_answers, submission)
    attempt = reached(turn, found, position)
    if recorded:
        if attempt.passed:
            grant_in_background(app, turn.interaction.client, turn.user_id)
        graded = Given(given, grade(attempt.questions[position], given, language).correct)
        return feedback_card(
            turn.say, attempt, position, graded, turn.course.get(attempt.lesson_id)
        )
    if position < attempt.answered:
        return await _recorded(turn, attempt_id, position)
    question = attempt.questions[position]
    if not question.typed:
        raise Refusal(common.STALE)
    raise Refusal(UNREADABLE, given=md.typed(given), help=typing_help(question))


async def _recorded(turn: Turn, attempt_id: int, position: int) -> Reply:
    """A second tap, or another device, sees the answer that counted."""
    given = await turn.app.db.read(answers_given, attempt_id)
    attempt = await own_attempt(turn, attempt_id)
    lesson = turn.course.get(attempt.lesson_id)
    return feedback_card(turn.say, attempt, position, given[position], lesson)
