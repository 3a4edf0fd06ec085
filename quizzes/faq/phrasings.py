"""The shipped ways of asking for each answer."""

import tomllib
from pathlib import Path
from typing import NamedTuple

_FILE = Path(__file__).parent.parent / "lessons" / "09" / "phrasings.toml"


class Phrasings(NamedTuple):
    examples: dict[str, list[str]]  # by answer id
    off_topic: list[str]


def load_phrasings() -> Phrasings:
    examples = tomllib.loads(_FILE.read_text("utf-8"))
    off_topic = examples.pop("off-topic")
    return Phrasings(examples, off_topic)
