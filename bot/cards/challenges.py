"""A challenge: its goal, and what the learner's settings give."""

from bot.cards.distribution import kept_line, stages_picture
from bot.cards.settings import setting, settings_fields
from bot.cards.tour import with_faults
from bot.runs.recipes import Draft
from bot.text import Speaker
from bot.text import tour as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Block, Button, Card, Form, Row
from bot.ui.texts import output
from engine import Generation, Outlook, Settings
from quizzes.challenges import CHALLENGES, Challenge
from quizzes.wording import number


def challenge_card(
    say: Speaker,
    challenge: Challenge,
    run_id: int,
    settings: Settings,
    outcome: Generation | Outlook,
    *,
    hint: bool = False,
) -> Card:
    """`run_id` is 0 until the learner has tried something."""
    met = bool(challenge.met(outcome))
    name = say(text.CHALLENGE, title=challenge.title)
    title = say(text.MET) if met else say(text.NOT_YET) if run_id else name
    following = CHALLENGES[CHALLENGES.index(challenge) + 1 :]
    if not met:
        controls = Row(
            Button(say(text.TRY), Action.TRY.id(challenge.id, run_id), "primary"),
            None if hint else Button(say(text.HINT), Action.HINT.id(challenge.id, run_id)),
        )
    elif following:
        controls = Row(
            Button(say(text.NEXT_CHALLENGE), Action.CHALLENGE.id(following[0].id), "primary")
        )
    else:
        controls = Row()
    return Card(
        [
            md.lines(f"### {title}", say(challenge.goal)),
            *_outcome(say, challenge, outcome),
            md.small(" · ".join(setting(say, settings, name) for name in challenge.free)),
            f"💡 {say(challenge.hint)}" if hint else None,
            controls,
            Row(Button(say(text.ALL_CHALLENGES), Action.LAB.id())),
        ],
        "right" if met else "lab",
    )


def challenge_form(say: Speaker, challenge: Challenge, draft: Draft) -> Form:
    fields = settings_fields(say, draft, challenge.free)
    return Form(say(challenge.title), Action.TRIED.id(challenge.id), fields)


def _outcome(say: Speaker, challenge: Challenge, outcome: Generation | Outlook) -> list[Block]:
    if isinstance(outcome, Generation):
        return [with_faults(say, outcome) if challenge.about_faults else output(say, outcome)]
    if "top_p" not in challenge.free:
        return [stages_picture(say, outcome)]
    # Rounded to whole points, four tokens seem to reach 56 %, and they do not.
    totals = " · ".join(
        number(100 * it, say.language, 1) for it in outcome.distribution.tempered.cumsum()[:5]
    )
    running = md.small(say(text.RUNNING, totals=totals))
    return [stages_picture(say, outcome), md.lines(kept_line(say, outcome.distribution), running)]
