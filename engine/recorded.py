"""A real LLM's next-token logits, recorded for a few prompts, so that no install needs torch."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache, cached_property
from itertools import accumulate, pairwise, starmap
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from corpus.text import plain_forms
from engine.distribution import Candidates
from engine.model import Capabilities, Model, ModelError, Prediction, spell

RECORDED = "recorded"
SOURCE = "HuggingFaceTB/SmolLM2-360M"
CREDIT = "SmolLM2-360M (Hugging Face, Apache 2.0)"
FILE = Path(__file__).parent / "data" / "recorded.npz"
STEPS_PER_LOGIT = 1000  # logits are stored as 16-bit integers

# This prompt has a clear favourite and a long tail, so the temperature's effect is easy to see.
EXAMPLE_PROMPT = "Le Tour du monde en quatre-vingts"
PROMPTS = (
    "Bonjour, comment allez-",  # top-p 0.9 keeps one token
    "Le mot du jour :",  # top-p 0.9 keeps thousands
    "Liberté, égalité, fratern",  # the favourite is the end of a word
    "Il était une",  # the favourite is the start of a word
    EXAMPLE_PROMPT,  # two close rivals
    "N’hésitez pas à laisser un commentaire. Merci !",  # the favourite is the end token
    "France : Paris. Italie : Rome. Australie :",  # the favourite is not the capital
    "Le premier homme sur Mars est Neil",  # the model goes along with a made-up fact
)


class RecordedModel(Model):
    """Knows the first token after each of `PROMPTS`, and nothing else.

    Its state is the prompt's index in that list, or None once a token has been written.
    The vocabulary and the logits are read on first use, so asking what it can do costs nothing.
    """

    def __init__(self, path: Path = FILE) -> None:
        self.name, self._path = RECORDED, path
        self.capabilities = Capabilities(
            keeps_final_space=False,
            only_prompts=PROMPTS,
            example_prompt=EXAMPLE_PROMPT,
            writes_text=False,
            credit=CREDIT,
        )
        if tuple(self._read("prompts")) != PROMPTS:
            raise ModelError(f"{path} holds other prompts. Run `python -m engine.llm.save_logits`.")
        self.fingerprint = str(self._read("fingerprint"))
        self.end_tokens = frozenset[int](self._read("end_tokens").tolist())

    def _read(self, name: str) -> NDArray[Any]:
        with np.load(self._path, allow_pickle=False) as arrays:
            return np.asarray(arrays[name])

    @cached_property
    def pieces(self) -> Sequence[bytes]:  # type: ignore[override]
        joined = self._read("pieces").tobytes()
        return [joined[it] for it in _slices(self._read("piece_lengths"))]

    @cached_property
    def _logits(self) -> NDArray[np.int16]:
        return self._read("logits")

    def normalise(self, prompt: str) -> str:
        """The recorded prompt that was meant, whatever its case, spaces and apostrophes."""
        return next((it for it in PROMPTS if _bare(it) == _bare(prompt)), prompt)

    def split(self, prompt: str) -> list[str]:
        place = list(_slices(self._read("prompt_lengths")))[self.begin(prompt, 0)]
        return [spell(self, token) for token in self._read("prompt_tokens")[place].tolist()]

    def begin(self, prompt: str, context: int) -> int:
        if (meant := self.normalise(prompt)) not in PROMPTS:
            listed = ", ".join(f'"{it}"' for it in PROMPTS)
            raise ModelError(f"the recorded model has only these prompts. Choose from: {listed}.")
        return PROMPTS.index(meant)

    def advance(self, state: Hashable, token: int, context: int) -> None:
        return None

    def predict(self, state: Hashable, exact: bool = True) -> Prediction:
        if not isinstance(state, int):
            raise ModelError(
                "only the first token after a prompt was recorded. "
                "Look at its distribution, or write the text with another model."
            )
        return Prediction(Candidates.from_logits(self._logits[state] / STEPS_PER_LOGIT))


@cache
def load_recorded() -> RecordedModel:
    return RecordedModel()


def _bare(prompt: str) -> str:
    return "".join(plain_forms(prompt).casefold().split())


def _slices(lengths: NDArray[np.integer]) -> Iterator[slice]:
    return starmap(slice, pairwise(accumulate(lengths.tolist(), initial=0)))
