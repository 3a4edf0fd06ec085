"""Answering a question."""

from contextlib import suppress
from dataclasses import replace

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.roles import grant_in_background
from bot.chat.turn import Refusal, Turn
from bot.features.quiz.actions import Action
from bot.features.quiz.attempts import attempt_to_answer, own_attempt, reached
from bot.features.quiz.feedback_card import feedback_card
from bot.features.quiz.question_card import answer_form, question_card
from bot.store.answers import Given, Submission, answers_given, keep_draft, record_answers
from bot.ui import wording as common
from quizzes.grading import UnreadableAnswer, Verdict, grade, picks
from quizzes.questions import Question
from quizzes.stored_mistakes import slip_to_report
from quizzes.wording import LANGUAGES, Language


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


@on(Action.GIVE_UP)
async def give_up(turn: Turn, attempt_id: int, position: int) -> Reply:
    return await _answer(turn, attempt_id, position, "", Verdict(False, ()))


async def _answer(
    turn: Turn, attempt_id: int, position: int, given: str, verdict: Verdict | None = None
) -> Reply:
    app, language = turn.app, turn.say.language
    attempt = await attempt_to_answer(turn, attempt_id, position)
    if position < attempt.answered:
        return await _recorded(turn, attempt_id, position)
    question, lesson = attempt.questions[position], turn.course.get(attempt.lesson_id)
    try:
        verdict = verdict or grade(question, given, language)
    except UnreadableAnswer:
        if not question.typed:
            raise Refusal(common.STALE) from None
        await app.db.write(keep_draft, attempt_id, position, given)
        return question_card(turn.say, replace(attempt, draft=given), lesson, None)
    slip = slip_to_report(question, given, verdict, language)
    submission = Submission(
        turn.user_id, attempt_id, position, question, given, app.now(), verdict.correct, slip
    )
    found, recorded = await app.db.write_with_others(record_answers, submission)
    if not recorded:
        return await _recorded(turn, attempt_id, position)
    attempt = reached(turn, found, position)
    if attempt.passed:
        grant_in_background(app, turn.interaction.client, turn.user_id)
    return feedback_card(turn.say, attempt, position, given, verdict, lesson)


async def _recorded(turn: Turn, attempt_id: int, position: int) -> Reply:
    """The feedback on the answer already recorded, for a second tap or another device."""
    given = await turn.app.db.read(answers_given, attempt_id)
    attempt = await own_attempt(turn, attempt_id)
    verdict = _as_graded(attempt.questions[position], given[position], turn.say.language)
    lesson = turn.course.get(attempt.lesson_id)
    return feedback_card(turn.say, attempt, position, given[position].text, verdict, lesson)


def _as_graded(question: Question, given: Given, language: Language) -> Verdict:
    """A verdict that agrees with the stored grade, even if the rules or the language changed."""
    for reading in dict.fromkeys([language, *LANGUAGES]):
        with suppress(UnreadableAnswer):
            if (verdict := grade(question, given.text, reading)).correct == given.correct:
                return verdict
    return Verdict(given.correct, ())
