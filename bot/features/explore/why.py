"""Why this token?"""

from collections.abc import Collection

from bot.chat.clicks import on, within
from bot.chat.delivery import Reply
from bot.chat.turn import Refusal, Turn
from bot.features import lab
from bot.features.explore.actions import Action
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Button, Card, Field, Form, Picture, Row
from bot.ui.charts.bars import bar_chart
from bot.ui.charts.wheel import Slice, wheel_chart
from bot.ui.distribution import backed_off_note, stage_columns
from bot.ui.speaker import Speaker
from bot.ui.texts import boxed, so_far
from bot.ui.token_rows import rows_alt, token_label, token_rows
from engine import Generation, Step
from engine.analysis import most_surprising
from engine.parsing import read_number
from quizzes.wording import Text, number

_SLICES_DRAWN = 40
_UNREMARKABLE = 0.25

WHY_TITLE = Text("Pourquoi {token} ?", "Why {token}?")
POSITION = Text("Token {number} sur {total}", "Token {number} of {total}")
CERTAIN = Text("C’était le seul token sur la roue.", "It was the only token on the wheel.")
ALWAYS = Text(
    "C’était le favori : à T = 0, il gagne toujours.",
    "It was the favourite: at T = 0, it always wins.",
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
    "Il avait **{share:%}** de chances, soit environ 1 fois sur {odds}. "
    "C’est normal : toute part de la roue finit par sortir.",
    "It had a **{share:%}** chance, or about 1 time in {odds}. "
    "That is normal: every slice of the wheel comes up in the end.",
)
IMPOSED = Text(
    "Ce token vient d’un choix ou d’un lancer à la main, pas de la seed.",
    "This token comes from a pick or a spin by hand, not from the seed.",
)
AFTER_CONTEXT = Text("après {context}", "after {context}")
ANYWHERE = Text("sans contexte", "with no context")
COUNTED = Text(
    "**Comptage** : {where}, il apparaît {count} fois sur {total}, soit {share:%}.",
    "**Counts**: {where}, it comes {count} times in {total}, or {share:%}.",
)
PREDICTED = Text("**Modèle** : il lui donne {share:%}.", "**Model**: it gives it {share:%}.")
PENALISED = Text(
    "**Pénalités** : son logit passe de {before:.2} à {after:.2}.",
    "**Penalties**: its logit goes from {before:.2} to {after:.2}.",
)
SPARED = Text(
    "**Pénalités** : son logit n’est pas touché.", "**Penalties**: its logit is untouched."
)
TEMPERED = Text(
    "**Température** : logit {logit:.2} ÷ {temperature}, puis softmax : {share:%}.",
    "**Temperature**: logit {logit:.2} ÷ {temperature}, then softmax: {share:%}.",
)
FROZEN = Text(
    "**Température** 0 : le favori l’emporte, sans tirage.",
    "**Temperature** 0: the favourite wins, with no draw.",
)
FILTERED = Text(
    "**Filtre** : {kept:token gardé/tokens gardés} sur {size}, soit {mass:%}.",
    "**Filter**: {kept} of {size:token/tokens} kept, or {mass:%}.",
)
UNFILTERED = Text("**Filtre** : rien n’est coupé.", "**Filter**: nothing is cut.")
RENORMALISED = Text(
    "**Renormalisation** : {before:.1} % ÷ {mass:.1} % ≈ {after:%}.",
    "**Renormalisation**: {before:.1}% ÷ {mass:.1}% ≈ {after:%}.",
)
LANDED = Text(
    "**Tirage** : {draw} tombe dans sa part, de {start} à {end}.",
    "**Draw**: {draw} lands in its slice, from {start} to {end}.",
)
ENDS_TEXT = Text(
    "Ce token arrête le texte, et n’y figure pas.",
    "This token stops the text, and is left out of it.",
)
DRAW = Text("tirage", "draw")
WHEEL_ALT = Text(
    "Dessous, la roue : le tirage {draw} tombe sur {token}.",
    "Below, the wheel: the draw {draw} lands on {token}.",
)
GO_TO = Text("Aller à…", "Go to…")
WHICH_POSITION = Text("Numéro du token, de 1 à {total}", "Token number, from 1 to {total}")
NO_SUCH_POSITION = Text(
    "{given} n’est pas un numéro de token. Il en faut un de 1 à {total}.",
    "{given} is not a token number. It takes one from 1 to {total}.",
)
SURPRISE = Text("Le plus surprenant", "Most surprising")
DECODE_HERE = Text("Choisir ici", "Pick here")
SPIN_HERE = Text("1 000 tirages", "1,000 draws")

ENTRY = lab.MenuEntry(
    "🔍",
    Text("Pourquoi ce token ?", "Why this token?"),
    Text("Chaque choix, pas à pas", "Each choice, step by step"),
    lambda run_id: Action.WHY.id(run_id, 0),
)


@on(Action.WHY)
async def show_why(turn: Turn, run_id: int, position: int) -> Card:
    stored, model = await lab.load_text(turn, run_id)
    within(position, len(stored.tokens))

    def build() -> Card:
        run = stored.replay(model)
        return why_card(turn.say, run_id, run, run.step(position), stored.picked)

    return await turn.compute(build, model)


@on(Action.SURPRISE)
async def surprise(turn: Turn, run_id: int) -> Reply:
    stored, model = await lab.load_text(turn, run_id)

    def build() -> Card:
        run = stored.replay(model)
        return why_card(
            turn.say, run_id, run, run.step(most_surprising(run, stored.picked)), stored.picked
        )

    return await turn.compute(build, model, heavy=stored.is_heavy())


@on(Action.ASK_POSITION, opens_form=True)
async def ask_position(turn: Turn, run_id: int) -> Reply:
    stored, _ = await lab.load_text(turn, run_id)
    return position_form(turn.say, run_id, len(stored.tokens))


@on(Action.GO_TO)
async def go_to(turn: Turn, run_id: int) -> Reply:
    stored, _ = await lab.load_text(turn, run_id)
    typed, total = turn.fields.get("position", ""), len(stored.tokens)
    number = read_number(typed)
    if number is None or number.percent or number.value not in range(1, total + 1):
        raise Refusal(NO_SUCH_POSITION, given=md.typed(typed), total=total)
    return await show_why(turn, run_id, int(number.value) - 1)


def why_card(
    say: Speaker, run_id: int, run: Generation, step: Step, picked: Collection[int]
) -> Card:
    position, total = step.position, len(run.tokens)
    drawn = position not in picked and step.probability > 0
    ends_text = position == total - 1 and run.finish_reason == "stop"
    return Card(
        [
            md.lines(
                f"### {say(WHY_TITLE, token=md.token(step.token))}",
                md.small(say(POSITION, number=position + 1, total=total)),
                md.quote(so_far(run.prompt, run.text_before(position)) + boxed(step.token)),
            ),
            _verdict(say, step) if drawn else say(IMPOSED),
            _picture(say, step, drawn),
            md.lines(
                *_stages(say, step, drawn, run.settings.penalised),
                md.small(backed_off_note(say, step), say(ENDS_TEXT) if ends_text else None),
            ),
            Row(
                Button(
                    say(common.PREVIOUS_PAGE),
                    Action.WHY.id(run_id, position - 1),
                    "primary",
                    disabled=position == 0,
                ),
                Button(
                    say(common.NEXT_PAGE),
                    Action.WHY.id(run_id, position + 1),
                    "primary",
                    disabled=position == total - 1,
                ),
            ),
            Row(
                Button(
                    say(SURPRISE),
                    Action.SURPRISE.id(run_id),
                    disabled=not run.settings.temperature,
                ),
                Button(say(GO_TO), Action.ASK_POSITION.id(run_id)),
            ),
            Row(
                Button(say(DECODE_HERE), Action.DECODE.id(run_id, position)),
                Button(say(SPIN_HERE), Action.SPIN.id(run_id, position, 0)),
            ),
            Row(lab.back_button(say, run_id)),
        ]
    )


def position_form(say: Speaker, run_id: int, total: int) -> Form:
    field = Field("position", say(WHICH_POSITION, total=total), required=True)
    return Form(say(GO_TO), Action.GO_TO.id(run_id), [field])


def draw_decimals(step: Step) -> int:
    """Enough decimals to see that the draw is inside its slice."""
    start, end = step.slice
    return next((n for n in range(2, 9) if min(step.draw - start, end - step.draw) > 10**-n), 2)


def _verdict(say: Speaker, step: Step) -> str:
    if step.distribution.temperature == 0:
        return say(ALWAYS)
    if step.distribution.kept == 1:
        return say(CERTAIN)
    if step.rank == 0:
        return say(FAVOURITE, share=step.probability)
    if step.probability > _UNREMARKABLE:
        return say(RUNNER_UP, share=step.probability)
    return say(OUTSIDER, share=step.probability, odds=round(1 / step.probability))


def _stages(say: Speaker, step: Step, drawn: bool, penalised: bool) -> list[str]:
    distribution, rank = step.distribution, step.rank
    counts, share = distribution.candidates.counts, distribution.base[rank]
    if counts is None:
        lines = [say(PREDICTED, share=share)]
    else:
        context = step.prediction.context
        where = say(AFTER_CONTEXT, context=md.token(context)) if context else ANYWHERE
        seen, total = int(counts[rank]), int(counts.sum())
        lines = [say(COUNTED, where=where, count=seen, total=total, share=share)]
    logit, score = distribution.candidates.logits[rank], distribution.scores[rank]
    if penalised:
        lines.append(say(SPARED if score == logit else PENALISED, before=logit, after=score))
    if distribution.temperature == 0:
        return [*lines, say(FROZEN)]
    tempered, mass, size = (
        distribution.tempered[rank],
        distribution.kept_mass,
        len(distribution.tokens),
    )
    lines.append(say(TEMPERED, logit=score, temperature=distribution.temperature, share=tempered))
    if distribution.kept == size:
        lines.append(say(UNFILTERED))
    else:
        lines.append(say(FILTERED, kept=distribution.kept, size=size, mass=mass))
    if rank < distribution.kept < size:
        lines.append(
            say(RENORMALISED, before=tempered * 100, mass=mass * 100, after=step.probability)
        )
    if drawn:
        draw, start, end = (
            number(it, say.language, draw_decimals(step)) for it in (step.draw, *step.slice)
        )
        lines.append(say(LANDED, draw=draw, start=start, end=end))
    return lines


def _picture(say: Speaker, step: Step, drawn: bool) -> Picture:
    columns = stage_columns(say, step.distribution)
    titles = list(columns)
    rows = token_rows(say, step, list(columns.values()), top=2, marked=step.rank)
    alt = rows_alt(say, titles, rows)
    if not drawn or step.distribution.temperature == 0:
        return Picture(bar_chart(titles, rows), alt)
    draw = number(step.draw, say.language, min(draw_decimals(step), 4))
    png = wheel_chart(titles, rows, _slices(say, step), step.draw, (say(DRAW), draw))
    return Picture(png, f"{alt}. {say(WHEEL_ALT, draw=draw, token=token_label(say, step.token))}")


def _slices(say: Speaker, step: Step) -> list[Slice]:
    """The long tail is one slice, with the chosen token drawn over it."""
    ends = step.distribution.wheel[:_SLICES_DRAWN].tolist()
    slices = [
        Slice(start, end, token_label(say, step.spell(rank)) if end - start > 0.04 else "")
        for rank, (start, end) in enumerate(zip([0, *ends], ends, strict=False))
        if rank != step.rank
    ]
    tail = [Slice(ends[-1], 1, "")] if ends[-1] < 1 else []
    return [*slices, *tail, Slice(*step.slice, token_label(say, step.token), chosen=True)]
