"""The teachers' report and export, from the real `minilab run`, on classes of two sizes."""

import asyncio
import csv
import io
import os
import re
import sqlite3
import time
import zipfile
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

from benchmarks.serving import running
from benchmarks.timing import duration, row, under
from quizzes.check import draw_check
from quizzes.grading import grade
from quizzes.loading import load_course, shipped_text
from quizzes.stored_mistakes import slip_to_report
from tests.standin import payloads

LESSONS = ["09", *map(str, range(10, 20)), "09-bonus"]
GOES_ON = 0.7  # the share of a lesson's learners who start the next
TEACHER = {"permissions": 1 << 5, "wait": 300}  # Manage Server

# What the export does the plain way: a query for each lesson, and the whole file in memory.
STANDINGS = """
SELECT m.display_name, m.learner_id, count(*) FILTER (WHERE a.answered = a.length),
       max(a.score = a.length), sum(a.answered), sum(a.score), max(a.started_at),
       (SELECT group_concat(DISTINCT skill) FROM answers
        WHERE learner_id = m.learner_id AND lesson_id = :lesson AND NOT correct),
       (SELECT group_concat(DISTINCT mistake) FROM answers
        WHERE learner_id = m.learner_id AND lesson_id = :lesson AND NOT correct)
FROM members m LEFT JOIN attempts a ON a.learner_id = m.learner_id AND a.lesson_id = :lesson
GROUP BY m.learner_id ORDER BY lower(m.display_name)
"""


def some_checks(rng):
    """Real questions, each answered right three times in four."""
    lesson = load_course().course.get("09")
    for _ in range(500):
        answers = []
        for question in (it for it in draw_check(lesson, [], rng) if it.kind == "single"):
            right = rng.random() < 0.75
            given = str(
                rng.choice([i for i, it in enumerate(question.choices) if it.right == right])
            )
            slip = slip_to_report(question, given, grade(question, given))
            answers.append((question.id, question.skill, given, right, slip))
        if len(answers) == 3:
            yield answers


def enrol(database, size):
    """Each learner takes the lessons in order, with up to three tries each, until they drop out."""
    rng, attempt = Random(size), 0
    checks = list(some_checks(rng))
    for _ in range(size):
        learner, name = rng.randrange(10**17, 10**18), rng.randbytes(5).hex()
        database.execute(
            "INSERT INTO members (guild_id, learner_id, display_name, teacher, joined_at) "
            "VALUES (?, ?, ?, 0, 0)",
            (payloads.GUILD, learner, f"Élève {name}"),
        )
        for lesson in LESSONS:
            for answers in rng.sample(checks, 3):
                attempt, score = attempt + 1, sum(it[3] for it in answers)
                when = rng.randrange(1_790_000_000, 1_800_000_000)
                database.execute(
                    "INSERT INTO attempts (id, learner_id, lesson_id, mode, length, answered, "
                    "score, started_at, questions) VALUES (?, ?, ?, 'check', 3, 3, ?, ?, '[]')",
                    (attempt, learner, lesson, score, when),
                )
                database.executemany(
                    "INSERT INTO answers (attempt_id, position, learner_id, lesson_id, question_id,"
                    " skill, given, correct, mistake, answered_at) VALUES (?,?,?,?,?,?,?,?,?,?)",
                    [(attempt, n, learner, lesson, *it, when) for n, it in enumerate(answers)],
                )
                if score == 3:
                    break
            if rng.random() > GOES_ON:
                break


def database_of(bot):
    return closing(sqlite3.connect(bot.data_dir / "minilab.sqlite3"))


@asynccontextmanager
async def classroom(size, **options):
    async with running(**options) as bot:
        await bot.stop()
        (bot.data_dir / "lessons").mkdir(exist_ok=True)
        body = shipped_text().partition("title")[2]
        for lesson in LESSONS[1:-1]:
            header = f'id = "{lesson}"\nslot = {lesson}\nnumber = {lesson}\ntitle'
            (bot.data_dir / "lessons" / f"{lesson}.toml").write_text(header + body, "utf-8")
        with database_of(bot) as database, database:
            database.execute("PRAGMA cache_size = -200000")
            enrol(database, size)
        yield await bot.start()


def cpu_seconds(bot):
    fields = Path(f"/proc/{bot.process.pid}/stat").read_text().split()
    return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")


def peak_megabytes(bot):
    status = Path(f"/proc/{bot.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


async def export(bot):
    """The CPU seconds that all of its files take, and how many there are."""
    before, files = cpu_seconds(bot), 1
    card = await bot.discord.slash(1, "course export", **TEACHER)
    while card.ids:
        card, files = await bot.discord.click(card, card.ids[0], **TEACHER), files + 1
    assert "⚠️" not in card.text, card.text
    return cpu_seconds(bot) - before, files


async def slowest_quiz_during(bot, work):
    await bot.discord.slash(99, "quiz")  # the first one loads what the others use
    task, slowest = asyncio.ensure_future(work), 0
    for learner in range(100, 10**6):
        slowest = max(slowest, (await bot.discord.slash(learner, "quiz")).finished_in)
        if (await asyncio.wait([task], timeout=0.2))[0]:
            break
    await task
    return slowest


def plain_export(bot):
    started, file = time.process_time(), io.StringIO()
    writer = csv.writer(file, delimiter=";")
    with database_of(bot) as database:
        for lesson in LESSONS:
            found = database.execute(STANDINGS, {"lesson": lesson})
            writer.writerows((lesson, "Sampling et décodage", *it) for it in found)
    with zipfile.ZipFile(io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("minilab.csv", file.getvalue())
    return time.process_time() - started


def plain_report(bot):
    started = time.perf_counter()
    with database_of(bot) as database:
        database.execute(STANDINGS, {"lesson": "09"}).fetchall()
    return time.perf_counter() - started


async def report_row(bot, size):
    cards = [await bot.discord.slash(1, "course report", **TEACHER) for _ in range(3)]
    assert "⚠️" not in cards[0].text, cards[0].text
    ours, plain = min(it.finished_in for it in cards), plain_report(bot)
    return row(
        f"`/course report`, {size:,} learners",
        duration(ours),
        f"sqlite3 listing their results: {duration(plain)}",
        f"{ours / plain:.1f}× its time",
    )


async def rows():
    async with classroom(200) as bot:
        yield await report_row(bot, 200)
    async with classroom(50_000) as bot:
        yield await report_row(bot, 50_000)
        (ours, files), plain = await export(bot), plain_export(bot)
        yield row(
            f"Export, 50,000 learners and 12 lessons, in {files} file(s): CPU time",
            duration(ours),
            f"sqlite3, csv and zipfile, with ids for labels: {duration(plain)}",
            f"{ours / plain:.1f}× its time",
        )
        yield under(
            "Slowest /quiz during that export", await slowest_quiz_during(bot, export(bot)), 0.5
        )
        peak = peak_megabytes(bot)
        yield row(
            "Peak memory of the bot, after both",
            f"{peak:.0f} MB",
            target="under 200 MB",
        )
