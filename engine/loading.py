"""Finding a model by name, and caching the most recently used ones."""

import threading
from collections import OrderedDict
from functools import cache
from pathlib import Path
from typing import NamedTuple, overload

from corpus import verne
from corpus.own_texts import model_name
from corpus.storage import SHIPPED, SUFFIX, load_counts
from engine.count_model import CountModel
from engine.model import Model, ModelError
from engine.recorded import RECORDED, load_recorded

DEFAULT_MODEL = verne.NAME
LLM = "llm"
SHIPPED_MODELS = (DEFAULT_MODEL, RECORDED)
RESERVED_NAMES = (*SHIPPED_MODELS, LLM)

_SHIPPED_FILE = SHIPPED / f"{DEFAULT_MODEL}{SUFFIX}"
_BYTES_KEPT = 40_000_000


def model_files(folder: Path | None = None) -> dict[str, Path]:
    """The shipped corpus, then those counted into `folder`, by name."""
    own = sorted(folder.glob(f"*{SUFFIX}")) if folder else []
    return {DEFAULT_MODEL: _SHIPPED_FILE} | {_corpus_name(path): path for path in own}


def _corpus_name(path: Path) -> str:
    """The model name of a corpus file. It keeps the suffix if a built-in model has that name."""
    name = model_name(path.stem)
    return name + SUFFIX if name in RESERVED_NAMES else name


@overload
def load_model() -> CountModel: ...
@overload
def load_model(name: str, folder: Path | None = None) -> Model: ...
def load_model(name: str = DEFAULT_MODEL, folder: Path | None = None) -> Model:
    """A shipped model, or a corpus counted into `folder`."""
    wanted, files = model_name(name), model_files(folder)
    if wanted == LLM:
        raise ModelError(
            'a real LLM is loaded by its own name: `engine.llm.load_llm("distilbert/distilgpt2")`.'
        )
    if wanted == RECORDED:
        return load_recorded()
    if wanted not in files:
        raise ModelError(f"there is no model named {name!r}. Choose from: {', '.join(files)}.")
    _loaded.drop_outdated()
    return _shipped_model() if wanted == DEFAULT_MODEL else _loaded.get(files[wanted])


def _read(path: Path) -> CountModel:
    return CountModel(_corpus_name(path), load_counts(path))


@cache
def _shipped_model() -> CountModel:
    """The lesson's model, which stays loaded: it is small, and every quiz uses it."""
    return CountModel(DEFAULT_MODEL, load_counts(_SHIPPED_FILE))


class _Version(NamedTuple):
    """A file's path, time and size, which change when the file is replaced."""

    path: Path
    modified: int
    size: int

    @classmethod
    def of(cls, path: Path) -> "_Version":
        status = path.stat()
        return cls(path, status.st_mtime_ns, status.st_size)

    def is_current(self) -> bool:
        try:
            return self == self.of(self.path)
        except OSError:
            return False


class _LoadedModels:
    """An LRU cache of models, limited to `_BYTES_KEPT`. The latest is kept whatever its size."""

    def __init__(self) -> None:
        self._models: OrderedDict[_Version, CountModel] = OrderedDict()
        self._changing = threading.Lock()
        # Reading a file takes a second lock, so that a model already loaded is returned meanwhile.
        self._reading = threading.Lock()

    def get(self, path: Path) -> CountModel:
        version = _Version.of(path)
        if model := self._find(version):
            return model
        with self._reading:
            return self._find(version) or self._keep(version, _read(path))

    def drop_outdated(self) -> None:
        """Free the models whose file was replaced or removed."""
        with self._changing:
            for version in [it for it in self._models if not it.is_current()]:
                del self._models[version]

    def _find(self, version: _Version) -> CountModel | None:
        with self._changing:
            if version in self._models:
                self._models.move_to_end(version)
            return self._models.get(version)

    def _keep(self, version: _Version, model: CountModel) -> CountModel:
        with self._changing:
            total = model.most_bytes + sum(it.most_bytes for it in self._models.values())
            while self._models and total > _BYTES_KEPT:
                total -= self._models.popitem(last=False)[1].most_bytes
            self._models[version] = model
        return model


_loaded = _LoadedModels()
