"""A live round, while it is open and once it is revealed."""

import numpy as np

from bot.features.teaching.actions import Action
from bot.features.teaching.answer_key import slip_line
from bot.store.rounds import Round
from bot.ui import markdown as md
from bot.ui.cards import Block, Button, Card, Divider, Row
from bot.ui.charts.bars import BarRow, Cell
from bot.ui.questions import choice_buttons, choice_label, choice_line, choice_list
from bot.ui.settings import SHAPING, settings_line
from bot.ui.speaker import Speaker
from bot.ui.token_rows import bar_picture, token_rows
from engine.settings import TABLE_PROMPT
from quizzes.live import Subject
from quizzes.questions import Question
from quizzes.wording import NO_BREAK, Text, number

_TOKENS_CHARTED = 6

NO_COUNT = Text(
    "Le compteur ne bougera pas : le bot n’a pas accès à ce salon. Les votes comptent.",
    "The count will not move, as the bot cannot view this channel. Votes still count.",
)
LIVE_QUESTION = Text("📣 Question à la classe", "📣 A question for the class")
LIVE_AGAIN = Text("📣 Vote n° {number}", "📣 Vote {number}")
VOTES = Text(
    "**{count:vote/votes}** · le vôtre est privé, et modifiable",
    "**{count:vote/votes}** · yours is private, and can be changed",
)
REVEAL = Text("Révéler (prof)", "Reveal (teacher)")
DEBATE = Text("Revoter (prof)", "Vote again (teacher)")
DISCUSS = Text(
    "💬 Comparez vos raisons avec quelqu’un, puis votez de nouveau.",
    "💬 Compare your reasons with someone, then vote again.",
)
VOTED = Text("Votre vote : {choice}", "Your vote: {choice}")
MAY_CHANGE = Text(
    "Vous pouvez en changer jusqu’au résultat.", "You can change it until the result."
)
NOT_COUNTED = Text(
    "Vous enseignez ici : il n’est pas compté.", "You teach here, so it is not counted."
)
LIVE_RESULT = Text(
    "Bonnes réponses : {right} sur {total}",
    "Right answers: {right} of {total}",
)
NTH_VOTE = Text("Vote n° {number}", "Vote {number}")
THE_VOTES = Text("Votes", "Votes")
REVOTE = Text("Revoter", "Vote again")
NEXT_ROUND = Text("Question suivante", "Next question")
WHEEL_TITLE = Text("🎡 La classe est la roue", "🎡 The class is the wheel")
WHEEL_INTRO = Text(
    "Quel token vient après {prompt} ? Chacun lance la roue une fois, "
    "puis on compare aux probabilités.",
    "Which token follows {prompt}? Everyone spins once, then we compare with the probabilities.",
)
SPINS = Text("**{count:lancer/lancers}**", "**{count:spin/spins}**")
SPIN = Text("Lancer la roue", "Spin the wheel")
DREW = Text(
    "Vous avez tiré {token}, qui avait {share:%} de chances.",
    "You drew {token}, which had a {share:%} chance.",
)
ONE_SPIN = Text("Un seul lancer par personne.", "One spin each.")
SPIN_NOT_COUNTED = Text(
    "Vous enseignez ici : ce lancer n’est pas compté.",
    "You teach here, so this spin is not counted.",
)
READS = Text(
    "Le modèle ne lit que la fin du prompt : {context}.",
    "The model reads only the end of the prompt: {context}.",
)
ALSO_DRAWN = Text("Tirés aussi : {tokens}", "Also drawn: {tokens}")
WHEEL_RESULT = Text("{token} : {seen} fois sur {total}", "{token}: {seen} of {total}")
WHEEL_LESSON = Text(
    "La roue lui donnait {share:%}. Plus il y a de lancers, plus les barres épousent les cadres.",
    "The wheel gave it {share:%}. The more spins, the better the bars fit the frames.",
)
WHEEL_KEY = Text("Barre : tirés · cadre : prévus", "Bar: drawn · frame: expected")
SPIN_AGAIN = Text("Relancer", "Spin again")


def open_round_card(say: Speaker, current: Round, voters: int | None) -> Card:
    subject, question = current.subject, current.subject.question
    blocks: list[Block]
    if question is None:
        blocks = [
            md.lines(
                f"### {say(WHEEL_TITLE)}",
                say(WHEEL_INTRO, prompt=md.code(TABLE_PROMPT)),
                _what_is_read(say, subject),
                _settings(say, subject),
            ),
            Row(Button(say(SPIN), Action.VOTE.id(current.id, 0), "primary", "🎡")),
        ]
    else:
        title = LIVE_QUESTION if subject.earlier is None else LIVE_AGAIN
        blocks = [
            md.lines(f"### {say(title, number=subject.vote_number)}", question.text[say.language]),
            choice_list(say, question),
            None if subject.earlier is None else say(DISCUSS),
            *choice_buttons(say, question, Action.VOTE, current.id),
        ]
    count = say(NO_COUNT if voters is None else VOTES if question else SPINS, count=voters)
    controls = Row(
        Button(say(DEBATE), Action.DEBATE.id(current.id)) if question else None,
        Button(say(REVEAL), Action.REVEAL.id(current.id)),
    )
    return Card([*blocks, Divider(), md.small(count), controls], "quiz", ignores_double_tap=True)


def vote_card(say: Speaker, subject: Subject, choice: int, *, counts: bool = True) -> Card:
    if subject.question:
        line = choice_line(say, subject.question, subject.question.choices[choice])
        note = say(MAY_CHANGE if counts else NOT_COUNTED)
        return Card([md.lines(say(VOTED, choice=line), md.small(note))], "quiz")
    outlook = subject.outlook()
    share = outlook.distribution.final[choice]
    drew = say(DREW, token=md.token(outlook.spell(choice)), share=share)
    return Card([md.lines(drew, md.small(say(ONE_SPIN if counts else SPIN_NOT_COUNTED)))], "quiz")


def revealed_card(say: Speaker, current: Round) -> Card:
    subject, tally = current.subject, current.tally or {}
    again = Button(say(REVOTE if subject.question else SPIN_AGAIN), Action.REVOTE.id(current.id))
    onward = Button(say(NEXT_ROUND), Action.NEXT_ROUND.id(current.id), "primary")
    blocks = (
        _votes(say, subject, subject.question, tally)
        if subject.question
        else _spins(say, subject, tally)
    )
    return Card([*blocks, Row(again, onward)], "right", ignores_double_tap=True)


def _votes(
    say: Speaker, subject: Subject, question: Question, tally: dict[int, int]
) -> list[Block]:
    tallies, titles = [tally], [say(THE_VOTES)]
    if subject.earlier is not None:
        tallies = [subject.earlier, tally]
        titles = [say(NTH_VOTE, number=it) for it in (subject.earlier_number, subject.vote_number)]
    rows, lines = [], []
    for index, choice in enumerate(question.choices):
        cells = [
            Cell(it.get(index, 0) / (sum(it.values()) or 1), str(it.get(index, 0)))
            for it in tallies
        ]
        rows.append(BarRow(choice_label(say, question, index), cells, marked=choice.right))
        lines += [
            ("✅ " if choice.right else "") + choice_line(say, question, choice),
            slip_line(say, choice),
        ]
    right = sum(count for index, count in tally.items() if question.choices[index].right)
    title = say(LIVE_RESULT, right=right, total=sum(tally.values()))
    return [
        md.lines(f"### {title}", question.text[say.language]),
        bar_picture(say, titles, rows),
        md.lines(*lines),
        question.explanation[say.language] if question.explanation else None,
    ]


def _spins(say: Speaker, subject: Subject, tally: dict[int, int]) -> list[Block]:
    outlook, total = subject.outlook(), sum(tally.values())
    expected = outlook.distribution.final
    drawn = np.array([tally.get(rank, 0) for rank in range(len(expected))]) / (total or 1)
    rows = []
    for row in token_rows(say, outlook, [expected, drawn], top=_TOKENS_CHARTED):
        frame, bar = row.cells
        count = bar.text if row.cut else number(bar.share * total, say.language, 0)
        rows.append(row._replace(cells=[Cell(bar.share, count, frame.share)]))
    title = say(WHEEL_RESULT, token=md.token(outlook.spell(0)), seen=tally.get(0, 0), total=total)
    rare = ", ".join(
        f"{md.token(outlook.spell(rank))}{NO_BREAK}×{NO_BREAK}{count}"
        for rank, count in sorted(tally.items())
        if rank >= _TOKENS_CHARTED
    )
    return [
        md.lines(f"### {title}", say(WHEEL_LESSON, share=expected[0])),
        bar_picture(say, [say(WHEEL_KEY)], rows),
        say(ALSO_DRAWN, tokens=rare) if rare else None,
        md.lines(md.small(_what_is_read(say, subject)), _settings(say, subject)),
    ]


def _what_is_read(say: Speaker, subject: Subject) -> str:
    context = subject.outlook().prediction.context or ""
    return say(READS, context=md.token(context))


def _settings(say: Speaker, subject: Subject) -> str:
    return md.small(settings_line(say, subject.wheel, SHAPING) if subject.wheel else None)
