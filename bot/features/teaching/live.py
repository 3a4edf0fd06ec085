"""/live: the class votes on a question, or spins one wheel."""

from typing import Literal

from bot.chat.clicks import on, within
from bot.chat.delivery import NewMessage, Reply
from bot.chat.slash import Slash, SlashOption
from bot.chat.turn import Refusal, Turn
from bot.chat.vote_counter import count_vote, stop_counting
from bot.features import playground, quiz
from bot.features.teaching.actions import Action
from bot.features.teaching.live_cards import open_round_card, revealed_card, vote_card
from bot.runs.recipes import Draft, Recipe
from bot.runs.user_input import apply_typed
from bot.store import rounds
from bot.store.rounds import Round
from bot.ui.cards import Card
from bot.ui.speaker import Speaker
from engine import load_model
from engine.settings import TABLE_PROMPT, TABLE_SETTINGS
from quizzes.labels import Labels
from quizzes.lessons import Lesson
from quizzes.live import Subject, next_question, votable
from quizzes.typed_answers import bare
from quizzes.wording import Text

WHEEL_OR_QUESTION = Text(
    "`temperature` et `top_p` règlent la roue, pas une question. Gardez l’un ou l’autre.",
    "`temperature` and `top_p` set the wheel, not a question. Keep one or the other.",
)
CLOSED = Text(
    "Ce vote est clos. Attendez le prochain.", "This vote is closed. Wait for the next one."
)
FOLLOWED = Text(
    "La suite a déjà été lancée. Pour un autre tour, tapez `/live`.",
    "The next round has been started already. For another, type `/live`.",
)
NO_VOTES = Text(
    "Personne n’a encore voté : il n’y aurait rien à comparer.",
    "Nobody has voted yet, so there would be nothing to compare.",
)
NOTHING_TO_ASK = Text(
    "Aucune question à choix unique ou vrai/faux ne correspond. "
    "Choisissez dans la liste que propose `/live`.",
    "No single-choice or true/false question matches. Pick from the list that `/live` offers.",
)


async def live(
    turn: Turn,
    kind: Literal["question", "wheel"] | None = None,
    lesson: str | None = None,
    question: str | None = None,
    **typed: str,
) -> Reply:
    chosen = quiz.named_lesson(turn, turn.course, lesson)
    if (kind == "question" or question) and (kind == "wheel" or typed):
        raise Refusal(WHEEL_OR_QUESTION)
    if kind != "wheel" and not typed:
        return await _start(turn, await _question(turn, chosen, question))
    draft, errors = apply_typed(
        Draft(Recipe(TABLE_PROMPT, TABLE_SETTINGS)), typed, load_model(), TABLE_SETTINGS
    )
    if errors:
        raise errors[0]
    return await _start(turn, Subject(lesson_id=chosen.id, wheel=draft.recipe.settings))


async def suggest_questions(turn: Turn, typed: str) -> dict[str, str]:
    lesson = quiz.named_lesson(turn, turn.course, turn.interaction.namespace.lesson)
    label_of = Labels(lesson, turn.say.language).question
    labels = {it.id: f"{it.id} · {label_of(it.id)}" for it in votable(lesson)}
    words = {it.id: it.text[turn.say.language] for it in lesson.questions}
    return {
        question_id: label
        for question_id, label in labels.items()
        if bare(typed) in bare(label + words.get(question_id, ""))
    }


COMMAND = Slash(
    "live",
    Text("Enseignants : faire voter la classe", "Teachers: have the class vote"),
    live,
    [
        SlashOption(
            "kind",
            Text(
                "Une question, ou la roue que chacun lance une fois",
                "A question, or the wheel that everyone spins once",
            ),
            Literal["question", "wheel"],
        ),
        quiz.LESSON_OPTION,
        SlashOption(
            "question",
            Text("La question. Sinon : une au hasard.", "The question. Otherwise: one at random."),
            suggest=suggest_questions,
        ),
        *playground.setting_options("temperature", "top_p"),
    ],
    audience="everyone",
    teachers=True,
)


@on(Action.VOTE)
async def vote(turn: Turn, round_id: int, choice: int) -> Reply:
    voted_in = await _round(turn, round_id)
    subject = voted_in.subject
    choice = (
        within(choice, len(subject.question.choices))
        if subject.question
        else subject.spin(turn.app.rng)
    )
    if turn.is_teacher and voted_in.tally is None:
        return vote_card(turn.say, subject, choice, counts=False)
    counted = await turn.app.db.write(
        rounds.vote, round_id, turn.user_id, choice, final=subject.question is None
    )
    if counted is None:
        raise Refusal(CLOSED)

    async def with_its_count() -> Card | None:
        voters = await turn.app.db.read(rounds.voters, round_id)
        current = await turn.app.db.read(rounds.find_round, round_id, _channel_id(turn))
        if current is None or current.tally is not None:
            return None
        return open_round_card(_to_all(turn), current, voters)

    count_vote(turn.app, round_id, turn.interaction, with_its_count)
    return vote_card(turn.say, subject, counted)


@on(Action.REVEAL, teachers=True, edits_public=True)
async def reveal(turn: Turn, round_id: int) -> Reply:
    await _round(turn, round_id)
    await turn.app.db.write(rounds.close, round_id)
    await stop_counting(round_id)
    revealed = await _round(turn, round_id)
    if revealed.followed:  # showing the answer would spoil the vote that followed
        raise Refusal(FOLLOWED)
    return await turn.compute(lambda: revealed_card(_to_all(turn), revealed))


@on(Action.DEBATE, teachers=True, edits_public=True)
async def debate(turn: Turn, round_id: int) -> Reply:
    """Call a second vote while the answer is still hidden."""
    db = turn.app.db
    # This also stops a double tap from closing the vote that its first tap opened.
    if (await _round(turn, round_id)).tally is None and not await db.read(rounds.voters, round_id):
        raise Refusal(NO_VOTES)
    started = await db.write(rounds.vote_again, round_id, _channel_id(turn), turn.app.now())
    if started is None:
        raise Refusal(CLOSED)
    await stop_counting(round_id)
    return _just_opened(turn, started)


@on(Action.REVOTE, teachers=True)
async def revote(turn: Turn, round_id: int) -> Reply:
    before = await _round(turn, round_id)
    subject = before.subject.again(before.tally)
    return NewMessage(await _start(turn, subject, after=round_id), public=True)


@on(Action.NEXT_ROUND, teachers=True)
async def next_round(turn: Turn, round_id: int) -> Reply:
    lesson = quiz.named_lesson(turn, turn.course, (await _round(turn, round_id)).subject.lesson_id)
    return NewMessage(
        await _start(turn, await _question(turn, lesson, None), after=round_id), public=True
    )


async def _question(turn: Turn, lesson: Lesson, typed: str | None) -> Subject:
    wanted = next(iter((typed or "").lower().split()), None)
    sources = [source for source in votable(lesson) if wanted in (None, source.id)]
    if not sources:
        raise Refusal(NOTHING_TO_ASK)
    asked = await turn.app.db.read(rounds.questions_asked, _channel_id(turn))
    question = await turn.compute(lambda: next_question(sources, asked, turn.app.rng))
    return Subject(lesson_id=lesson.id, question=question)


async def _start(turn: Turn, subject: Subject, after: int | None = None) -> Card:
    started = await turn.app.db.write(
        rounds.start_round, _channel_id(turn), subject, turn.app.now(), after
    )
    if started is None:
        raise Refusal(FOLLOWED)
    return _just_opened(turn, started)


def _just_opened(turn: Turn, started: Round) -> Card:
    return open_round_card(
        _to_all(turn), started, 0 if turn.interaction.app_permissions.view_channel else None
    )


async def _round(turn: Turn, round_id: int) -> Round:
    """The round, looked up in this channel only, so that no other server can control it."""
    found = await turn.app.db.read(rounds.find_round, round_id, _channel_id(turn))
    if found is None:
        raise Refusal(CLOSED)
    return found


def _channel_id(turn: Turn) -> int:
    return turn.interaction.channel_id or 0


def _to_all(turn: Turn) -> Speaker:
    return Speaker(turn.app.config.language)
