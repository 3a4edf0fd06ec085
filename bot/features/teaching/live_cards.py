"""A live round, while it is open and once it is revealed."""

import numpy as np

from bot.features.teaching.actions import Action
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
from quizzes.mistakes import MISTAKES
from quizzes.questions import Question
from quizzes.wording import Text, number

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
VOTED = Text(
    "Votre vote : {choice}\n-# Vous pouvez en changer jusqu’au résultat.",
    "Your vote: {choice}\n-# You can change it until the result.",
)
LIVE_RESULT = Text(
    "Bonnes réponses : {right} sur {total}",
    "Right answers: {right} of {total}",
)
SLIP = Text("Piège : {name}", "Slip: {name}")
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
    "Vous avez tiré {token}, qui avait {share:%} de chances.\n-# Un seul lancer par personne.",
    "You drew {token}, which had a {share:%} chance.\n-# One spin each.",
)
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
                _settings(say, subject),
            ),
            Row(Button(say(SPIN), Action.VOTE.id(current.id, 0), "primary", "🎡")),
        ]
    else:
        title = LIVE_QUESTION if subject.earlier is None else LIVE_AGAIN
        blocks = [
            md.lines(f"### {say(title, number=subject.vote_number)}", question.text[say.language]),
            choice_list(say, question),
            *choice_buttons(say, question, Action.VOTE, current.id),
        ]
    count = say(NO_COUNT if voters is None else VOTES if question else SPINS, count=voters)
    reveal = Row(Button(say(REVEAL), Action.REVEAL.id(current.id)))
    return Card([*blocks, Divider(), md.small(count), reveal], "quiz")


def vote_card(say: Speaker, subject: Subject, choice: int) -> Card:
    if subject.question:
        line = choice_line(say, subject.question, subject.question.choices[choice])
        return Card([say(VOTED, choice=line)], "quiz")
    outlook = subject.outlook()
    share = outlook.distribution.final[choice]
    return Card([say(DREW, token=md.token(outlook.spell(choice)), share=share)], "quiz")


def revealed_card(say: Speaker, current: Round) -> Card:
    subject, tally = current.subject, current.tally or {}
    again = Button(say(REVOTE if subject.question else SPIN_AGAIN), Action.REVOTE.id(current.id))
    onward = Button(say(NEXT_ROUND), Action.NEXT_ROUND.id(current.id), "primary")
    blocks = (
        _votes(say, subject, subject.question, tally)
        if subject.question
        else _spins(say, subject, tally)
    )
    return Card([*blocks, Row(again, onward)], "right")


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
        slip = MISTAKES.get(choice.mistake or "")
        named = say(slip.name) if slip else choice.mistake and md.code(choice.mistake)
        lines += [
            ("✅ " if choice.right else "") + choice_line(say, question, choice),
            md.small(named and say(SLIP, name=md.uncapitalised(named))),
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
    for row in token_rows(say, outlook, [expected, drawn], top=6):
        frame, bar = row.cells
        count = bar.text if row.cut else number(bar.share * total, say.language, 0)
        rows.append(row._replace(cells=[Cell(bar.share, count, frame.share)]))
    title = say(WHEEL_RESULT, token=md.token(outlook.spell(0)), seen=tally.get(0, 0), total=total)
    return [
        md.lines(f"### {title}", say(WHEEL_LESSON, share=expected[0]), _settings(say, subject)),
        bar_picture(say, [say(WHEEL_KEY)], rows),
    ]


def _settings(say: Speaker, subject: Subject) -> str:
    return md.small(settings_line(say, subject.wheel, SHAPING) if subject.wheel else None)
