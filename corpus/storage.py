"""The file that holds a counted corpus: a NumPy archive of integer arrays, never a pickle."""

import zipfile
import zlib
from pathlib import Path

import numpy as np

from corpus.counts import Counts, Integers, Level
from corpus.text import TextError

FORMAT = 1
SUFFIX = ".npz"
SHIPPED = Path(__file__).parent / "data"


def save_counts(counts: Counts, path: Path) -> None:
    arrays = {
        "format": np.array(FORMAT),
        "max_context": np.array(counts.max_context),
        "alphabet": _utf8(counts.alphabet),
        "words": _utf8(counts.words),
        "word_counts": counts.word_counts,
        "text_sha256": _utf8(counts.text_sha256),
    }
    for length, level in enumerate(counts.levels):
        arrays |= {f"{name}_{length}": array for name, array in level._asdict().items()}
    # The file is renamed once complete, so that a running bot never reads half of it.
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez_compressed(file, allow_pickle=False, **arrays)
    unfinished.replace(path)


def load_counts(path: Path) -> Counts:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
            if int(arrays["format"]) <= FORMAT:
                return Counts(
                    alphabet=arrays["alphabet"].tobytes().decode(),
                    levels=tuple(
                        Level(*(arrays[f"{name}_{length}"] for name in Level._fields))
                        for length in range(int(arrays["max_context"]) + 1)
                    ),
                    words=arrays["words"].tobytes().decode(),
                    word_counts=arrays["word_counts"],
                    text_sha256=arrays["text_sha256"].tobytes().decode(),
                )
    except (KeyError, ValueError, zipfile.BadZipFile, zlib.error) as error:
        raise TextError(f"{path} is damaged. Count its text again.") from error
    raise TextError(f"{path} was made by a newer MiniLab. Upgrade to read it.")


def _utf8(text: str) -> Integers:
    return np.frombuffer(text.encode(), dtype=np.uint8)
