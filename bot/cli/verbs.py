"""Declaring a verb, that is, a subcommand of `minilab`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

AddParser = Callable[..., ArgumentParser]


def verb(
    add_parser: AddParser, name: str, run: Callable[[Namespace], int | None], summary: str
) -> ArgumentParser:
    parser = add_parser(name, help=summary, description=summary, allow_abbrev=False)
    parser.set_defaults(verb=run)
    return parser
