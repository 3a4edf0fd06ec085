"""Finding a model by name."""

from functools import lru_cache
from pathlib import Path

from corpus import verne
from corpus.own import model_name
from corpus.storage import SHIPPED, SUFFIX, load_counts
from engine.count_model import CountModel
from engine.model import ModelError

DEFAULT_MODEL = verne.NAME
LLM = "llm"


def model_files(folder: Path | None = None) -> dict[str, Path]:
    """The shipped corpus, then those counted into `folder`, by name."""
    own = sorted(folder.glob(f"*{SUFFIX}")) if folder else []
    return {model_name(path.stem): path for path in [SHIPPED / f"{DEFAULT_MODEL}{SUFFIX}", *own]}


def load_model(name: str = DEFAULT_MODEL, folder: Path | None = None) -> CountModel:
    files = model_files(folder)
    path = files.get(model_name(name))
    if path is None:
        raise ModelError(f"there is no model named {name!r}. Choose from: {', '.join(files)}.")
    return _load(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=8)
def _load(path: Path, modified: int) -> CountModel:
    """`modified` is in the cache's key, so that a corpus counted again is read again."""
    return CountModel(model_name(path.stem), load_counts(path))
