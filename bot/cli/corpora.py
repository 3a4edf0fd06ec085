"""`minilab corpus`."""

import re
from argparse import Namespace
from pathlib import Path

from bot.cli.verbs import AddParser, verb
from bot.config import load_config
from bot.errors import OperatorError
from corpus import verne
from corpus.counts import MAX_CONTEXT, count_text
from corpus.own_texts import MAX_BYTES, model_name, read_text
from corpus.storage import SHIPPED, SUFFIX, load_counts, save_counts
from corpus.text import TextError
from engine import Settings, generate, load_model
from engine.loading import DEFAULT_MODEL, RESERVED_NAMES, model_files
from engine.settings import DEFAULTS

_LARGE_TEXT = 1_000_000


def add_verbs(add_parser: AddParser) -> None:
    group = add_parser("corpus", help="manage the counted texts")
    add = group.add_subparsers(required=True, metavar="COMMAND").add_parser
    parser = verb(add, "add", add_text, "count a text into a model")
    parser.add_argument("file", type=Path, help=f"plain text, up to {MAX_BYTES // 10**6} MB")
    parser.add_argument("--name", required=True, type=model_name, help="what to call the model")
    parser.add_argument(
        "--context",
        type=int,
        choices=range(DEFAULTS.context, MAX_CONTEXT + 1),
        default=MAX_CONTEXT,
        help=f"the longest context to count (default: {MAX_CONTEXT})",
    )
    parser.add_argument("--replace", action="store_true", help="overwrite a model of that name")
    verb(add, "list", list_models, "list the models")
    verb(add, "remove", remove, "delete a counted text").add_argument("name", type=model_name)
    parser = verb(add, "rebuild", rebuild, "count the shipped model again from its source")
    parser.add_argument("file", type=Path, help="800-8.txt, Project Gutenberg's eBook 800")
    parser.add_argument("--output", type=Path, default=SHIPPED / f"{verne.NAME}{SUFFIX}")


def add_text(arguments: Namespace) -> None:
    from tqdm import tqdm

    config, name = load_config(), arguments.name
    path = config.corpora_dir / f"{name}{SUFFIX}"
    if not re.fullmatch(r"\w[\w-]{0,31}", name) or name in RESERVED_NAMES:
        raise OperatorError(
            f"{name!r} cannot be a model's name. Use up to 32 letters, digits, - and _, "
            f"other than {', '.join(RESERVED_NAMES)}."
        )
    if path.exists() and not arguments.replace:
        raise OperatorError(f"{name} exists already. Pick another name, or add --replace.")
    text = read_text(arguments.file)
    config.make_data_dir()
    path.parent.mkdir(exist_ok=True)
    steps = arguments.context + 2
    with tqdm(total=steps, desc="Counting", unit="step", disable=len(text) < _LARGE_TEXT) as bar:
        counts = count_text(text, arguments.context, bar.update)
        save_counts(counts, path)
        bar.update()
    sample = generate(load_model(name, config.corpora_dir), "", Settings(seed=1, stop=()))
    print(f"Added {name}: {counts.characters:,} characters, {len(counts.alphabet)} distinct.")
    print(f"It writes: {sample.text}")


def list_models(arguments: Namespace) -> None:
    for name, path in model_files(load_config().corpora_dir).items():
        try:
            counts = load_counts(path)
            print(
                f"{name:<20}{counts.characters:>12,} characters, "
                f"contexts up to {counts.max_context}"
            )
        except TextError as error:
            print(f"{name:<20}{error}")


def remove(arguments: Namespace) -> None:
    own = model_files(load_config().corpora_dir)
    del own[DEFAULT_MODEL]
    if arguments.name not in own:
        added = ", ".join(own) or "none"
        raise OperatorError(f"{arguments.name!r} is not a text that you added. Yours: {added}.")
    own[arguments.name].unlink()
    print(f"Removed {arguments.name}.")


def rebuild(arguments: Namespace) -> None:
    counts = verne.count_excerpt(arguments.file.read_bytes())
    save_counts(counts, arguments.output)
    print(f"Counted {counts.characters:,} characters into {arguments.output}.")
