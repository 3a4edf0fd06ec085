"""CONTRIBUTING.md's recipe for a new sampler setting, followed in a copy of the source."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]
COPIED = ("bot", "corpus", "engine", "migrations", "quizzes", "tests")

FIELD = '    repetition_penalty: float = _setting(1.0, "logits", Range(1, 2), off=1)\n'
STAGE = """\
    penalty = np.where(repeats > 0, settings.repetition_penalty, 1)
    scores = np.where(scores > 0, scores / penalty, scores * penalty)
"""
WORDING = """\
    "repetition_penalty": SettingWording(
        Text("Pénalité de répétition", "Repetition penalty"),
        Text("Divise le logit d’un token déjà écrit", "Divides a written token’s logit"),
        suggestions={1: _OFF, 1.3: Text("nette", "clear")},
    ),
"""
# Each file, the line before which the addition goes, and the addition.
ADDITIONS = [
    ("engine/settings.py", "    seed: int | None", FIELD),
    ("engine/sampler.py", "    order = ranking(", STAGE),
    ("bot/runs/wording.py", '    "beams": ', WORDING),
]


def copy_with_the_setting(folder):
    for name in COPIED:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("released"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    for path, line, addition in ADDITIONS:
        source = (folder / path).read_text("utf-8")
        assert source.count(line) == 1
        (folder / path).write_text(source.replace(line, addition + line), "utf-8")


def test_three_additions_bring_a_setting_to_every_interface(tmp_path):
    copy_with_the_setting(tmp_path)
    files = ["tests/journeys/test_every_setting.py", "tests/engine/test_settings.py"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", *files, "-k", "repetition_penalty and not manual"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout  # pytest also fails if no test has that name
