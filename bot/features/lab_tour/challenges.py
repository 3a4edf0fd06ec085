"""The cards of a challenge: its goal, and the result of the learner's settings."""

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Refusal, Turn
from bot.features import playground
from bot.features.lab_tour.actions import Action
from bot.features.lab_tour.common import find_by_id, with_faults
from bot.runs.recipes import Draft, Recipe
from bot.runs.user_input import apply_typed
from bot.store import progress
from bot.store.progress import Item
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Block, Button, Card, Form, Row
from bot.ui.distribution import kept_line
from bot.ui.pictures import stages_picture
from bot.ui.settings import problem_line, setting
from bot.ui.speaker import Speaker
from bot.ui.texts import output
from engine import Generation, Outlook, Settings, load_model
from quizzes.challenges import CHALLENGES, RUNAWAY_SHARE, Challenge
from quizzes.percentages import fine_percent
from quizzes.wording import Text, percent, rounded

RUNNING = Text("Cumuls, token après token : {totals}", "Running totals, token by token: {totals}")
SETTINGS = Text("Réglages : {settings}", "Settings: {settings}")
REACHED = Text("{token} est à **{share}**.", "{token} is at **{share}**.")
CHALLENGE = Text("Défi : {title}", "Challenge: {title}")
MET = Text("✅ Défi réussi", "✅ Challenge met")
SOLVED = Text("✅ Vous avez déjà réussi ce défi.", "✅ You have already met this challenge.")
NOT_YET = Text("Pas encore", "Not yet")
TRY = Text("Changer les réglages", "Change the settings")
HINT = Text("Indice", "Hint")
NEXT_CHALLENGE = Text("Défi suivant", "Next challenge")
ALL_CHALLENGES = Text("Tous les défis", "All challenges")


@on(Action.CHALLENGE)
async def show_challenge(turn: Turn, challenge_id: str) -> Reply:
    return await _card(turn, find_by_id(CHALLENGES, challenge_id), 0)


@on(Action.HINT)
async def hint(turn: Turn, challenge_id: str, run_id: int) -> Reply:
    return await _card(turn, find_by_id(CHALLENGES, challenge_id), run_id, hint=True)


@on(Action.TRY, opens_form=True)
async def open_form(turn: Turn, challenge_id: str, run_id: int) -> Reply:
    challenge = find_by_id(CHALLENGES, challenge_id)
    return challenge_form(turn.say, challenge, await _last_try(turn, challenge, run_id))


@on(Action.TRIED)
async def tried(turn: Turn, challenge_id: str) -> Reply:
    challenge, model = find_by_id(CHALLENGES, challenge_id), load_model()
    typed = {name: turn.fields.get(name, "") for name in challenge.free}
    draft, errors = apply_typed(_start(challenge), typed, model, challenge.start, turn.say.language)
    run_id = await playground.save(turn, draft)
    if errors:
        problems = [problem_line(turn.say, error) for error in errors]
        raise Refusal(
            playground.refused_card(turn.say, problems, Action.TRY.id(challenge.id, run_id))
        )
    return await _card(turn, challenge, run_id)


async def _card(turn: Turn, challenge: Challenge, run_id: int, *, hint: bool = False) -> Card:
    settings, model = (await _last_try(turn, challenge, run_id)).recipe.settings, load_model()
    item = Item("challenge", challenge.id)
    solved = item in (await turn.app.db.read(progress.progress_of, turn.user_id)).earned

    def build() -> tuple[bool, Card]:
        outcome = challenge.outcome(model, settings)
        card = challenge_card(
            turn.say, challenge, run_id, settings, outcome, hint=hint, solved=solved
        )
        return bool(challenge.met(outcome)), card

    met, card = await turn.compute(build, model)
    if met:
        await turn.app.db.write(progress.earn, turn.user_id, item, turn.app.now())
    return card


async def _last_try(turn: Turn, challenge: Challenge, run_id: int) -> Draft:
    return await playground.load_draft(turn, run_id) if run_id else _start(challenge)


def _start(challenge: Challenge) -> Draft:
    return Draft(Recipe(challenge.prompt, challenge.start))


def challenge_card(
    say: Speaker,
    challenge: Challenge,
    run_id: int,
    settings: Settings,
    outcome: Generation | Outlook,
    *,
    hint: bool,
    solved: bool,
) -> Card:
    """`run_id` is 0 until the learner has tried something."""
    met = bool(challenge.met(outcome))
    name = say(CHALLENGE, title=challenge.title)
    title = say(MET) if met else say(NOT_YET) if run_id else name
    free = " · ".join(setting(say, settings, it) for it in challenge.free)
    following = CHALLENGES[CHALLENGES.index(challenge) + 1 :]
    if not met:
        controls = Row(
            Button(say(TRY), Action.TRY.id(challenge.id, run_id), "primary"),
            None if hint else Button(say(HINT), Action.HINT.id(challenge.id, run_id)),
        )
    elif following:
        controls = Row(Button(say(NEXT_CHALLENGE), Action.CHALLENGE.id(following[0].id), "primary"))
    else:
        controls = Row()
    return Card(
        [
            md.lines(
                f"### {title}", say(SOLVED) if solved and not met else None, say(challenge.goal)
            ),
            *_outcome(say, challenge, outcome),
            md.small(say(SETTINGS, settings=free)),
            f"💡 {say(challenge.hint)}" if hint else None,
            controls,
            Row(Button(say(ALL_CHALLENGES), Action.TOUR_DONE.id())),
        ],
        "right" if met else "lab",
        ignores_double_tap=True,
    )


def challenge_form(say: Speaker, challenge: Challenge, draft: Draft) -> Form:
    fields = playground.settings_fields(say, draft, challenge.free)
    return Form(say(challenge.title), Action.TRIED.id(challenge.id), fields)


def _outcome(say: Speaker, challenge: Challenge, outcome: Generation | Outlook) -> list[Block]:
    if isinstance(outcome, Generation):
        return [with_faults(say, outcome) if challenge.about_faults else output(say, outcome)]
    if "top_p" not in challenge.free:
        return _favourite(say, outcome)
    # The totals have a decimal, since whole percentages would mislead about where top-p cuts.
    totals = " · ".join(say(fine_percent(it)) for it in outcome.distribution.tempered.cumsum()[:5])
    running = md.small(say(RUNNING, totals=totals))
    return [stages_picture(say, outcome), md.lines(kept_line(say, outcome.distribution), running)]


def _favourite(say: Speaker, outlook: Outlook) -> list[Block]:
    def exact(share: float) -> str:
        """The share, with enough decimals to tell it apart from the goal."""
        apart = (n for n in range(9) if rounded(100 * share, n) != rounded(100 * RUNAWAY_SHARE, n))
        decimals = next(apart, 0)
        return say(fine_percent(share, decimals)) if decimals else percent(share, say.language)

    distribution = outlook.distribution
    reached = say(REACHED, token=md.token(outlook.spell(0)), share=exact(distribution.final[0]))
    return [
        stages_picture(say, outlook, share_text=exact),
        reached if distribution.temperature else say(common.NOTHING_DRAWN),
    ]
