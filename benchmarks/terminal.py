"""The `minilab` verbs, as whole processes."""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from benchmarks.engine import novel_file
from benchmarks.timing import duration, row, under
from corpus.own_texts import read_text

WITH_PEAK = "from bot.cli import main; assert main() == 0; print(open('/proc/self/status').read())"


def run(folder, *arguments):
    """Seconds and peak megabytes."""
    started, environment = time.perf_counter(), os.environ | {"MINILAB_DATA_DIR": folder}
    command = [sys.executable, "-c", WITH_PEAK, *arguments]
    output = subprocess.run(command, env=environment, cwd=folder, capture_output=True, check=True)
    return time.perf_counter() - started, int(
        re.search(rb"VmHWM:\s+(\d+)", output.stdout)[1]
    ) / 1024


def write_inputs(folder):
    questions = (f"::q{n}::Question {n} ?{{=oui ~non {n} ~peut-être}}" for n in range(5000))
    Path(folder, "many.gift").write_text("\n\n".join(questions), "utf-8")
    if novel_file():
        # Shuffled words, since copies of one novel would add no new context.
        words, rng = read_text(novel_file()).split(), Random(5)
        for name, novels in (("one", 1), ("large", 45)):
            Path(folder, f"{name}.txt").write_text(
                " ".join(rng.choices(words, k=novels * len(words))), "utf-8"
            )


async def rows():
    with tempfile.TemporaryDirectory() as folder:
        write_inputs(folder)
        yield under("`minilab generate`", median(run(folder, "generate")[0] for _ in range(9)), 0.4)
        verbs = {
            "`minilab temperature`": ["temperature"],
            "`minilab ask`": ["ask", "c quoi un logit"],
            "`generate`, 8 beams of 1,000 tokens": [
                "generate",
                "--beams=8",
                "--max-tokens=1000",
                "--no-stop",
            ],
            "`import`, 5,000 questions": ["import", "many.gift", "-o", "many.toml"],
            "`check`, 5,000 questions": ["check", "many.toml"],
        }
        if novel_file():
            verbs |= {
                "`corpus add`, 0.4 MB, context 8": ["corpus", "add", "one.txt", "--name=one"],
                "`corpus add`, 19 MB": ["corpus", "add", "large.txt", "--name=large"],
                "`generate` on that model": ["generate", "--model=large", "--context=8"],
            }
        for work, arguments in verbs.items():
            seconds, megabytes = run(folder, *arguments)
            yield row(
                work, duration(seconds) + (f", {megabytes:.0f} MB" if "add" in arguments else "")
            )
