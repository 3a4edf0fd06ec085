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
from quizzes.faq.phrasings import load_phrasings
from quizzes.faq.search import Index, Ranking
from quizzes.faq.spelling import folded

ADDED_KILOBYTES = """
import re, engine
def kilobytes(field):
    return int(re.search(field + r":\\s+(\\d+)", open("/proc/self/status").read())[1])
before = kilobytes("VmRSS")
from quizzes.faq.phrasings import load_phrasings
from quizzes.faq.search import Index
Index(*load_phrasings()).search("logit")
print(kilobytes("VmHWM") - before)
"""
TARGETS = {
    "the right answer first": 0.88,
    "the right answer in the first three": 0.95,
    "confident, on the lesson": 0.85,
    "declined, off the lesson": 0.85,
    "wrong, when confident on the lesson": None,
}


class FullText:
    """FTS5 with trigrams and BM25, one row a phrasing. It declines if an off-topic one is first."""

    def __init__(self, examples, off_topic):
        self.db = sqlite3.connect(":memory:")
        self.db.execute("CREATE VIRTUAL TABLE faq USING fts5(id UNINDEXED, text, tokenize=trigram)")
        texts = {**examples, "none": off_topic}
        rows = [(key, folded(text)) for key, phrasings in texts.items() for text in phrasings]
        self.db.executemany("INSERT INTO faq VALUES (?, ?)", rows)

    def search(self, question):
        words = re.findall(r"\w{3,}", folded(question))
        trigrams = sorted({word[at : at + 3] for word in words for at in range(len(word) - 2)})
        query = " OR ".join(f'"{trigram}"' for trigram in trigrams) or '""'
        found = self.db.execute("SELECT id FROM faq WHERE faq MATCH ? ORDER BY rank", [query])
        ids = list(dict.fromkeys(key for (key,) in found)) or ["none"]
        return Ranking(ids[0] != "none", tuple(key for key in ids if key != "none"), ())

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
    results = [(index.search(question), right) for question, right in questions]
    on_lesson = [(found, right) for found, right in results if right]
    return (
        mean(bool(right & set(found.ids[:1])) for found, right in on_lesson),
        mean(bool(right & set(found.ids[:3])) for found, right in on_lesson),
        mean(found.confident for found, _ in on_lesson),
        mean(not found.confident for found, right in results if not right),
        mean(found.ids[0] not in right for found, right in on_lesson if found.confident),
    )


def seconds(work, *arguments):
    started = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - started


def added_megabytes():
    return int(subprocess.check_output([sys.executable, "-c", ADDED_KILOBYTES])) / 1024


def compared(index, baseline, questions):
    both = zip(TARGETS.items(), shares(index, questions), shares(baseline, questions), strict=True)
    for (name, target), ours, theirs in both:
        goal = {"target": f"{target:.0%}", "met": ours >= target} if target else {}
        yield row(f"/ask: {name}", f"{ours:.1%}", f"FTS5: {theirs:.1%}", **goal)
    ours, theirs = in_turn(
        lambda number: index.search(questions[number][0]),
        lambda number: baseline.search(questions[number][0]),
        len(questions) - 1,
    )
    speed = f"{theirs / ours:.1f}× its speed"
    yield row("/ask: a search", duration(ours), f"FTS5: {duration(theirs)}", speed)


async def rows():
    phrasings = load_phrasings()
    index = Index(*phrasings)
    if questions := labelled_questions():
        with closing(FullText(*phrasings)) as baseline:
            for line in compared(index, baseline, questions):
                yield line
    else:
        yield row("/ask beside FTS5", "skipped: MINILAB_TEST_DATA has no questions.tsv")

    # One phrasing of each answer in turn: as many different words as a message can hold.
    messages = [" ".join(texts)[:2000] for texts in zip(*phrasings.examples.values(), strict=False)]
    slow = max(median(seconds(index.search, message) for _ in range(5)) for message in messages)
    yield under("/ask: the slowest search of 2,000 characters", slow, 0.005)
    building = median(seconds(lambda: Index(*load_phrasings())) for _ in range(5))
    yield under("/ask: reading the phrasings and building the index", building, 0.5)
    added = added_megabytes()
    met = added < 15
    yield row("/ask: memory added, at its peak", f"{added:.1f} MB", target="under 15 MB", met=met)
