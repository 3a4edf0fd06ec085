"""`minilab corpus`."""

from argparse import Namespace
from pathlib import Path

from bot.cli.verbs import AddParser, verb
from corpus import verne
from corpus.storage import SHIPPED, SUFFIX, save_counts


def add_verbs(add_parser: AddParser) -> None:
    group = add_parser("corpus", help="manage the counted texts")
    add = group.add_subparsers(required=True, metavar="COMMAND").add_parser
    parser = verb(add, "rebuild", rebuild, "count the shipped model again from its source")
    parser.add_argument("file", type=Path, help="800-8.txt, Project Gutenberg's eBook 800")
    parser.add_argument("--output", type=Path, default=SHIPPED / f"{verne.NAME}{SUFFIX}")


def rebuild(arguments: Namespace) -> None:
    counts = verne.count_excerpt(arguments.file.read_bytes())
    save_counts(counts, arguments.output)
    print(f"Counted {counts.characters:,} characters into {arguments.output}.")
