"""The « Pourquoi ce token ? » view: a short answer and the wheel. See also calculation.py."""

from collections.abc import Collection

from bot.chat.clicks import on, within
from bot.chat.delivery import Reply
from bot.chat.turn import Refusal, Turn
from bot.features import playground
from bot.features.explore.actions import Action
from bot.features.explore.token_parts import IMPOSED, draw_decimals, passage, was_drawn
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Button, Card, Field, Form, Menu, Option, Picture, Row
from bot.ui.charts.wheel import Slice, wheel_chart
from bot.ui.pictures import stages_picture
from bot.ui.speaker import Speaker
from bot.ui.token_rows import token_label
from engine import Generation, Step
from engine.analysis import most_surprising
from engine.parsing import read_number
from quizzes.percentages import checkable_percents
from quizzes.wording import Text, number, rounded

_SLICES_DRAWN = 40
_SMALLEST_LABELLED = 0.04
_UNREMARKABLE = 0.25

WHY_TITLE = Text("Pourquoi {token} ?", "Why {token}?")
POSITION = Text("{number} sur {total}", "{number} of {total}")
CERTAIN = Text("C’était le seul token sur la roue.", "It was the only token on the wheel.")
ALWAYS = Text(
    "C’était le favori : à T = 0, il gagne toujours.",
    "It was the favourite: at T = 0, it always wins.",
)
FIRST_OF_EQUALS = Text(
    "Il était premier ex æquo. À T = 0, l’ordre du vocabulaire les départage.",
    "It was tied for first. At T = 0, the order of the vocabulary breaks the tie.",
)
TIED = Text(
    "Il était premier ex æquo, avec **{share:%}** de chances.",
    "It was tied for first, with a **{share:%}** chance.",
)
RUNNER_UP = Text(
    "Ce n’était pas le favori, mais il avait **{share:%}** de chances.",
    "It was not the favourite, but it had a **{share:%}** chance.",
)
FAVOURITE = Text(
    "C’était le favori, avec **{share:%}** de chances.",
    "It was the favourite, with a **{share:%}** chance.",
)
OUTSIDER = Text(
    "Il avait **{share}** de chances, soit environ 1 fois sur {odds}.",
    "It had a **{share}** chance, or about 1 time in {odds}.",
)
LANDED = Text("Le tirage est tombé sur sa part de la roue.", "The draw landed on its slice.")
ENDS_TEXT = Text(
    "Ce token arrête le texte, et n’y figure pas.",
    "This token stops the text, and is left out of it.",
)
DRAW = Text("tirage", "draw")
WHEEL_ALT = Text(
    "La roue, avec une part par token : le tirage {draw} tombe sur {token}.",
    "The wheel, with a slice for each token: the draw {draw} lands on {token}.",
)
GO_TO = Text("Aller à…", "Go to…")
WHICH_POSITION = Text("Numéro du token, de 1 à {total}", "Token number, from 1 to {total}")
NO_SUCH_POSITION = Text(
    "{given} n’est pas un numéro de token. Il en faut un de 1 à {total}.",
    "{given} is not a token number. It takes one from 1 to {total}.",
)
WORKING = Text("Le calcul", "The maths")
FURTHER = Text("Aller plus loin…", "Go further…")
SURPRISE = Text("Le token le plus surprenant", "The most surprising token")
DECODE_HERE = Text("Choisir un autre token ici", "Pick another token here")
SPIN_HERE = Text("1 000 tirages ici", "1,000 draws here")

ENTRY = playground.MenuEntry(
    "🔍",
    Text("Pourquoi ce token ?", "Why this token?"),
    Text("Chaque choix, pas à pas", "Each choice, step by step"),
    lambda run_id: Action.WHY.id(run_id, 0),
)


@on(Action.WHY)
async def show_why(turn: Turn, run_id: int, position: int) -> Card:
    stored, model = await playground.load_text(turn, run_id)
    within(position, len(stored.tokens))

    def build() -> Card:
        run = stored.generate(model)
        return why_card(turn.say, run_id, run, run.step(position), stored.picked)

    return await turn.compute(build, model, heavy=stored.is_heavy())


@on(Action.SURPRISE)
async def surprise(turn: Turn, run_id: int) -> Reply:
    stored, model = await playground.load_text(turn, run_id)

    def build() -> Card:
        run = stored.generate(model)
        step = run.step(most_surprising(run, stored.picked))
        return why_card(turn.say, run_id, run, step, stored.picked)

    return await turn.compute(build, model, heavy=stored.is_heavy())


@on(Action.ASK_POSITION, opens_form=True)
async def ask_position(turn: Turn, run_id: int) -> Reply:
    stored, _ = await playground.load_text(turn, run_id)
    field = Field("position", turn.say(WHICH_POSITION, total=len(stored.tokens)), required=True)
    return Form(turn.say(GO_TO), Action.GO_TO.id(run_id), [field])


@on(Action.GO_TO)
async def go_to(turn: Turn, run_id: int) -> Reply:
    stored, _ = await playground.load_text(turn, run_id)
    typed, total = turn.fields.get("position", ""), len(stored.tokens)
    number = read_number(typed, decimal_comma=turn.say.language == "fr")
    if number is None or number.percent or number.value not in range(1, total + 1):
        raise Refusal(NO_SUCH_POSITION, given=md.typed(typed), total=total)
    return await show_why(turn, run_id, int(number.value) - 1)


def why_card(
    say: Speaker, run_id: int, run: Generation, step: Step, picked: Collection[int]
) -> Card:
    position, total = step.position, len(run.tokens)
    drawn, last = was_drawn(step, picked), position == total - 1
    spun = drawn and step.distribution.temperature > 0
    return Card(
        [
            md.lines(f"### {say(WHY_TITLE, token=md.token(step.token))}", passage(run, step)),
            md.lines(
                _verdict(say, step) if drawn else say(IMPOSED),
                md.small(say(ENDS_TEXT) if last and run.finish_reason == "stop" else None),
            ),
            _wheel(say, step) if spun else stages_picture(say, step, step.rank),
            Row(
                Button("‹", Action.WHY.id(run_id, position - 1), "primary", disabled=not position),
                Button(
                    say(POSITION, number=position + 1, total=total), Action.ASK_POSITION.id(run_id)
                ),
                Button(
                    say(common.NEXT_PAGE),
                    Action.WHY.id(run_id, position + 1),
                    "primary",
                    disabled=last,
                ),
            ),
            Row(
                Button(say(WORKING), Action.WORKING.id(run_id, position)),
                playground.back_button(say, run_id),
            ),
            _further(say, run_id, step),
        ]
    )


def _further(say: Speaker, run_id: int, step: Step) -> Menu:
    position = step.position
    about_chance = [
        Option(say(SURPRISE), Action.SURPRISE.id(run_id), emoji="😮"),
        Option(say(SPIN_HERE), Action.SPIN_TOKEN.id(run_id, position, 0), emoji="🎡"),
    ]
    options = [
        *(about_chance if step.distribution.temperature else []),
        Option(say(DECODE_HERE), Action.DECODE.id(run_id, position), emoji="🎮"),
        playground.show_option(say, Action.WHY.id(run_id, position)),
    ]
    return Menu(say(FURTHER), Link.MENU.id("further"), options)


def _verdict(say: Speaker, step: Step) -> str:
    distribution, share = step.distribution, step.probability
    scores = distribution.scores
    tied = len(scores) > 1 and scores[0] == scores[1] == scores[step.rank]
    if distribution.temperature == 0:
        return say(FIRST_OF_EQUALS if tied else ALWAYS)
    if distribution.kept == 1:
        return say(CERTAIN)
    if tied:
        chance = say(TIED, share=share)
    elif step.rank == 0:
        chance = say(FAVOURITE, share=share)
    elif share > _UNREMARKABLE:
        chance = say(RUNNER_UP, share=share)
    else:
        [shown] = checkable_percents([share], _odds)
        chance = say(OUTSIDER, share=shown, odds=_odds(share))
    return f"{chance} {say(LANDED)}"


def _odds(share: float) -> int:
    """The n of "about 1 time in n", to two significant digits."""
    odds = int(rounded(1 / share))
    return round(odds, 2 - len(str(odds)))


def _wheel(say: Speaker, step: Step) -> Picture:
    draw = number(step.draw, say.language, min(draw_decimals(step), 4))
    png = wheel_chart(_slices(say, step), step.draw, (say(DRAW), draw))
    return Picture(png, say(WHEEL_ALT, draw=draw, token=token_label(say, step.token)))


def _slices(say: Speaker, step: Step) -> list[Slice]:
    """The wheel's slices. The long tail is a single slice, and the chosen token is drawn last."""
    ends = step.distribution.wheel[:_SLICES_DRAWN].tolist()
    slices = [
        Slice(
            start,
            end,
            token_label(say, step.spell(rank)) if end - start > _SMALLEST_LABELLED else "",
        )
        for rank, (start, end) in enumerate(zip([0, *ends], ends, strict=False))
        if rank != step.rank
    ]
    tail = [Slice(ends[-1], 1, "")] if ends[-1] < 1 else []
    return [*slices, *tail, Slice(*step.slice, token_label(say, step.token), chosen=True)]
