"""A live round, while it is open and once it is revealed."""

import numpy as np

from bot.cards.question import choice_buttons, choice_label, choice_line, choice_list
from bot.cards.settings import SHAPING, settings_line
from bot.store.rounds import Round
from bot.text import Speaker
from bot.text import teaching as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Block, Button, Card, Divider, Row
from bot.ui.charts.bars import BarRow, Cell
from bot.ui.token_rows import bar_picture, token_rows
from engine.settings import TABLE_PROMPT
from quizzes.live import Subject
from quizzes.mistakes import MISTAKES
from quizzes.questions import Question
from quizzes.wording import number


def open_round_card(say: Speaker, current: Round, voters: int | None) -> Card:
    subject, question = current.subject, current.subject.question
    blocks: list[Block]
    if question is None:
        blocks = [
            md.lines(
                f"### {say(text.WHEEL_TITLE)}",
                say(text.WHEEL_INTRO, prompt=md.code(TABLE_PROMPT)),
                _settings(say, subject),
            ),
            Row(Button(say(text.SPIN), Action.VOTE.id(current.id, 0), "primary", "🎡")),
        ]
    else:
        title = text.LIVE_QUESTION if subject.earlier is None else text.LIVE_AGAIN
        blocks = [
            md.lines(f"### {say(title, number=subject.vote_number)}", question.text[say.language]),
            choice_list(say, question),
            *choice_buttons(say, question, Action.VOTE, current.id),
        ]
    count = say(
        text.NO_COUNT if voters is None else text.VOTES if question else text.SPINS, count=voters
    )
    reveal = Row(Button(say(text.REVEAL), Action.REVEAL.id(current.id)))
    return Card([*blocks, Divider(), md.small(count), reveal], "quiz")


def vote_card(say: Speaker, subject: Subject, choice: int) -> Card:
    if subject.question:
        line = choice_line(say, subject.question, subject.question.choices[choice])
        return Card([say(text.VOTED, choice=line)], "quiz")
    outlook = subject.outlook()
    share = outlook.distribution.final[choice]
    return Card([say(text.DREW, token=md.token(outlook.spell(choice)), share=share)], "quiz")


def revealed_card(say: Speaker, current: Round) -> Card:
    subject, tally = current.subject, current.tally or {}
    again = Button(
        say(text.REVOTE if subject.question else text.SPIN_AGAIN), Action.REVOTE.id(current.id)
    )
    onward = Button(say(text.NEXT_ROUND), Action.NEXT_ROUND.id(current.id), "primary")
    blocks = (
        _votes(say, subject, subject.question, tally)
        if subject.question
        else _spins(say, subject, tally)
    )
    return Card([*blocks, Row(again, onward)], "right")


def _votes(
    say: Speaker, subject: Subject, question: Question, tally: dict[int, int]
) -> list[Block]:
    tallies, titles = [tally], [say(text.THE_VOTES)]
    if subject.earlier is not None:
        tallies = [subject.earlier, tally]
        titles = [
            say(text.NTH_VOTE, number=it) for it in (subject.earlier_number, subject.vote_number)
        ]
    rows, lines, right = [], [], 0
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
            md.small(named and say(text.SLIP, name=md.uncapitalised(named))),
        ]
        right += tally.get(index, 0) * choice.right
    title = say(text.LIVE_RESULT, right=right, total=sum(tally.values()))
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
    title = say(
        text.WHEEL_RESULT, token=md.token(outlook.spell(0)), seen=tally.get(0, 0), total=total
    )
    return [
        md.lines(
            f"### {title}", say(text.WHEEL_LESSON, share=expected[0]), _settings(say, subject)
        ),
        bar_picture(say, [say(text.WHEEL_KEY)], rows),
    ]


def _settings(say: Speaker, subject: Subject) -> str:
    return md.small(settings_line(say, subject.wheel, SHAPING) if subject.wheel else None)
