"""Finding the answer to a question, beside SQLite's full-text search on the same phrasings."""

import csv
import os
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path
from statistics import mean, median

from benchmarks.timing import duration, in_turn, row, under
from quizzes.faq.finding import Finder, Finding
from quizzes.faq.replies import off_topic_examples, shipped_replies
from quizzes.faq.spelling import folded
from quizzes.loading import load_course

# A process of its own, so that nothing is cached. It prints its seconds and its added kilobytes.
BUILD = """
import re, time
from quizzes.faq.answers import Answer
from quizzes.faq.finding import Finder
from quizzes.lessons import Course
from quizzes.loading import load_course
def kilobytes(field):
    return int(re.search(field + r":\\s+(\\d+)", open("/proc/self/status").read())[1])
shipped = load_course().course
asked = [it.text.fr[:80].replace("\\n", " ") for lesson in shipped for it in lesson.questions] * 20
own = tuple(
    Answer(id=f"own{n}", title=f"Question {n} ?", text=asked[n] * 3, phrasings=asked[n : n + 3])
    for n in range(200)
)
course = Course([shipped.get("09").model_copy(update={"answers": own})], shipped)
before, started = kilobytes("VmRSS"), time.perf_counter()
Finder(course)
print(time.perf_counter() - started, kilobytes("VmHWM") - before)
"""
TARGETS = {
    "the right topic first": 0.88,
    "the right topic in the first three": 0.95,
    "confident, on the lesson": None,
    "declined, off the lesson": 0.95,
}


class FullText:
    """FTS5 with trigrams and BM25, one row a phrasing. It declines if an off-topic one is first."""

    def __init__(self):
        self.db = sqlite3.connect(":memory:")
        self.db.execute("CREATE VIRTUAL TABLE faq USING fts5(id UNINDEXED, text, tokenize=trigram)")
        rows = [(it.topic, folded(text)) for it in shipped_replies() for text in it.answer.examples]
        rows += [("none", folded(text)) for text in off_topic_examples()]
        self.db.executemany("INSERT INTO faq VALUES (?, ?)", rows)

    def find(self, question):
        words = re.findall(r"\w{3,}", folded(question))
        trigrams = sorted({word[at : at + 3] for word in words for at in range(len(word) - 2)})
        query = " OR ".join(f'"{trigram}"' for trigram in trigrams) or '""'
        found = self.db.execute("SELECT id FROM faq WHERE faq MATCH ? ORDER BY rank", [query])
        ids = list(dict.fromkeys(key for (key,) in found)) or ["none"]
        return Finding(ids[0] != "none", (), {key: 0 for key in ids if key != "none"})

    def close(self):
        self.db.close()


def labelled_questions():
    """Each question, with the ids that answer it: none if it is off the lesson."""
    folder = os.environ.get("MINILAB_TEST_DATA")
    if not folder or not (path := Path(folder, "questions.tsv")).exists():
        return []
    with path.open(encoding="utf-8", newline="") as file:
        lines = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [
            (it["question"], set(re.findall(r"[\w-]+", it["topics"])) - {"none"}) for it in lines
        ]


def shares(index, questions):
    """In the order of `TARGETS`."""
    results = [(index.find(question), right) for question, right in questions]
    on_lesson = [(found, right) for found, right in results if right]
    return (
        mean(bool(right & set(list(found.topics)[:1])) for found, right in on_lesson),
        mean(bool(right & set(list(found.topics)[:3])) for found, right in on_lesson),
        mean(found.confident for found, _ in on_lesson),
        mean(not found.confident for found, right in results if not right),
    )


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def build():
    return tuple(map(float, subprocess.check_output([sys.executable, "-c", BUILD]).split()))


def compared(index, baseline, questions):
    both = zip(TARGETS.items(), shares(index, questions), shares(baseline, questions), strict=True)
    for (name, target), ours, theirs in both:
        goal = f"{target:.0%}" if target else ""
        yield row(f"/ask: {name}", f"{ours:.1%}", f"FTS5: {theirs:.1%}", target=goal)
    ours, theirs = in_turn(
        lambda number: index.find(questions[number][0]),
        lambda number: baseline.find(questions[number][0]),
        len(questions) - 1,
    )
    speed = f"{theirs / ours:.1f}× its speed"
    yield row("/ask: a search", duration(ours), f"FTS5: {duration(theirs)}", speed)


async def rows():
    index = Finder(load_course().course)
    if questions := labelled_questions():
        with closing(FullText()) as baseline:
            for line in compared(index, baseline, questions):
                yield line
    else:
        yield row("/ask beside FTS5", "skipped: MINILAB_TEST_DATA has no questions.tsv")

    # One phrasing of each reply in turn: as many different words as a message can hold.
    phrasings = zip(*(it.answer.phrasings for it in shipped_replies()[::5]), strict=False)
    messages = [" ".join(texts)[:2000] for texts in phrasings]
    slow = max(median(seconds(index.find, message) for _ in range(5)) for message in messages)
    yield row("/ask: the slowest search of 2,000 characters", duration(slow))
    building, kilobytes = map(median, zip(*(build() for _ in range(5)), strict=True))
    yield under(
        "/ask: reading the replies and building the index, with 200 own answers", building, 1
    )
    yield row("/ask: memory added, at its peak", f"{kilobytes / 1024:.1f} MB")
