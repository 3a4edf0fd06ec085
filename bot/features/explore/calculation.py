"""The calculation behind one token, stage by stage, from the model's logit to the draw."""

from bot.chat.clicks import on, within
from bot.chat.turn import Turn
from bot.features import playground
from bot.features.explore.actions import Action
from bot.features.explore.token_parts import IMPOSED, back_to_token, draw_decimals, was_drawn
from bot.ui import markdown as md
from bot.ui.cards import Card, Row
from bot.ui.distribution import backed_off_note, candidates_note, kept_line
from bot.ui.pictures import blocks_note, stages_picture
from bot.ui.speaker import Speaker
from engine import Step
from quizzes.percentages import fine_percent, renormalisation
from quizzes.wording import Text, number

TITLE = Text("Le calcul pour {token}", "The maths for {token}")
AFTER_CONTEXT = Text("Après {context}", "After {context}")
ANYWHERE = Text("Dans tout le corpus", "In the whole corpus")
COUNTED = Text(
    "**Comptage.** {where}, il apparaît {count} fois sur {total}, soit {share}. "
    "Son logit est le logarithme de ce compte : ln\u00a0{count} ≈ {logit:.2}.",
    "**Counts.** {where}, it comes {count:time/times} in {total}, or {share}. "
    "Its logit is the logarithm of that count: ln\u00a0{count} ≈ {logit:.2}.",
)
PREDICTED = Text(
    "**Modèle.** Il lui donne un score, ou logit, de {logit:.2} : cela fait {share}.",
    "**Model.** It gives it a score, or logit, of {logit:.2}, which makes {share}.",
)
PENALISED = Text(
    "**Pénalités.** Son logit passe de {before:.2} à {after:.2}.",
    "**Penalties.** Its logit goes from {before:.2} to {after:.2}.",
)
SPARED = Text(
    "**Pénalités.** Son logit n’est pas touché.", "**Penalties.** Its logit is untouched."
)
TEMPERED = Text(
    "**Température.** Chaque logit est divisé par {temperature}, puis le softmax en refait des "
    "probabilités : il a {share}.",
    "**Temperature.** Each logit is divided by {temperature}, then the softmax turns them back "
    "into probabilities: it has {share}.",
)
FROZEN = Text(
    "**Température.** À 0, le meilleur logit l’emporte, sans tirage.",
    "**Temperature.** At 0 the best logit wins, with no draw.",
)
FILTERED = Text("**Filtre.** {kept}", "**Filter.** {kept}")
RENORMALISED = Text.same("**Renormalisation.** {division}.")
LANDED = Text(
    "**Tirage.** La roue va de 0 à 1, et sa part de {start} à {end}. Le hasard a donné {draw}.",
    "**Draw.** The wheel runs from 0 to 1, and its slice from {start} to {end}. "
    "Chance gave {draw}.",
)


@on(Action.WORKING)
async def show_working(turn: Turn, run_id: int, position: int) -> Card:
    stored, model = await playground.load_text(turn, run_id)
    within(position, len(stored.tokens))

    def build() -> Card:
        step = stored.generate(model).step(position)
        drawn = was_drawn(step, stored.picked)
        return working_card(turn.say, run_id, step, drawn, stored.settings.penalised)

    return await turn.compute(build, model, heavy=stored.is_heavy())


def working_card(say: Speaker, run_id: int, step: Step, drawn: bool, penalised: bool) -> Card:
    return Card(
        [
            f"### {say(TITLE, token=md.token(step.token))}",
            stages_picture(say, step, step.rank, lambda share: say(fine_percent(share))),
            *_stages(say, step, drawn, penalised),
            md.small(
                backed_off_note(say, step), candidates_note(say, step), blocks_note(say, step)
            ),
            Row(back_to_token(say, run_id, step)),
            Row(playground.show_button(say, Action.WORKING.id(run_id, step.position))),
        ]
    )


def _stages(say: Speaker, step: Step, drawn: bool, penalised: bool) -> list[str]:
    distribution, rank = step.distribution, step.rank
    logit, score = distribution.candidates.logits[rank], distribution.scores[rank]
    lines = [_prediction(say, step)]
    if penalised:
        lines.append(say(SPARED if score == logit else PENALISED, before=logit, after=score))
    if distribution.temperature == 0:
        return [*lines, say(FROZEN), *([] if drawn else [say(IMPOSED)])]
    tempered = fine_percent(distribution.tempered[rank])
    lines += [
        say(TEMPERED, temperature=distribution.temperature, share=tempered),
        say(FILTERED, kept=kept_line(say, distribution)),
    ]
    if rank < distribution.kept < len(distribution.scores):
        lines.append(say(RENORMALISED, division=renormalisation(distribution, rank)))
    if not drawn:
        return [*lines, say(IMPOSED)]
    draw, start, end = (
        number(it, say.language, draw_decimals(step)) for it in (step.draw, *step.slice)
    )
    return [*lines, say(LANDED, draw=draw, start=start, end=end)]


def _prediction(say: Speaker, step: Step) -> str:
    candidates, rank, context = step.distribution.candidates, step.rank, step.prediction.context
    logit, share = candidates.logits[rank], fine_percent(step.distribution.base[rank])
    if candidates.counts is None:
        return say(PREDICTED, logit=logit, share=share)
    where = say(AFTER_CONTEXT, context=md.token(context)) if context else ANYWHERE
    count, total = int(candidates.counts[rank]), int(candidates.counts.sum())
    return say(COUNTED, where=where, count=count, total=total, share=share, logit=logit)
