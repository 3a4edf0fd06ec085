"""The `minilab` command. Each subcommand, or verb, imports lazily so that start-up is quick."""

import argparse
import io
import sys
from collections.abc import Sequence
from typing import NoReturn

from bot.cli import ask, authoring, corpora, hosting, playground, upkeep
from bot.errors import OperatorError
from corpus.text import TextError
from engine import ModelError, SettingError


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"minilab: {message}. See `{self.prog} --help`.\n")


def main(argv: Sequence[str] | None = None) -> int:
    # Redirected output on Windows would otherwise be in a code page that lacks ␣.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    parser = Parser(prog="minilab", description="How a language model picks its next token.")
    verbs = parser.add_subparsers(required=True, metavar="COMMAND")
    for module in (hosting, ask, playground, authoring, corpora, upkeep):
        module.add_verbs(verbs.add_parser)
    arguments = parser.parse_args(playground.join_values(sys.argv[1:] if argv is None else argv))
    try:
        return arguments.verb(arguments) or 0
    except (OperatorError, SettingError, ModelError, TextError) as error:
        print(f"minilab: {error}", file=sys.stderr)
    except MemoryError:
        print("minilab: out of memory. Free some, or use a smaller file.", file=sys.stderr)
    except BrokenPipeError:
        return 0
    except OSError as error:
        where = f"{error.filename}: " if error.filename else ""
        print(f"minilab: {where}{error.strerror or error}", file=sys.stderr)
    except KeyboardInterrupt:
        return 130
    return 1
