"""A real LLM's next-token logits, recorded for a few prompts, so that no install needs torch."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cache
from itertools import accumulate, pairwise, starmap
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from corpus.text import plain_forms
from engine.model import Capabilities, ModelError, Prediction
from engine.sampler import Candidates

RECORDED = "recorded"
SOURCE = "HuggingFaceTB/SmolLM2-360M"
CREDIT = "SmolLM2-360M (Hugging Face, Apache 2.0)"
FILE = Path(__file__).parent / "data" / "recorded.npz"
STEPS_PER_LOGIT = 1000  # logits are stored as 16-bit integers

PROMPTS = (
    "Bonjour, comment allez-",  # top-p 0.9 keeps one token
    "Le mot du jour :",  # and here, thousands
    "Liberté, égalité, fratern",  # the favourite is the end of a word
    "Il était une",  # and here, the start of one
    "Le Tour du monde en quatre-vingts",  # two close rivals
    "N’hésitez pas à laisser un commentaire. Merci !",  # the favourite is the end token
    "France : Paris. Italie : Rome. Australie :",  # the favourite is not the capital
    "Le premier homme sur Mars est Neil",  # it goes along with a made-up fact
)


def recorded_prompt(typed: str) -> str:
    """The recorded prompt that `typed` stands for, whatever its case, spaces and apostrophes."""
    prompt = _closest(typed)
    if prompt not in PROMPTS:
        listed = ", ".join(f'"{it}"' for it in PROMPTS)
        raise ModelError(f"the recorded model has only these prompts. Choose from: {listed}.")
    return prompt


class RecordedModel:
    """It knows the first token after each of its `prompts`, and nothing else.

    Its state is the prompt's place in that list, or None once a token has been written.
    """

    prompts = PROMPTS

    def __init__(self, path: Path = FILE) -> None:
        self.name = RECORDED
        self.capabilities = Capabilities(
            keeps_final_space=False, only_prompts=PROMPTS, credit=CREDIT
        )
        with np.load(path, allow_pickle=False) as arrays:
            if tuple(arrays["prompts"]) != PROMPTS:
                raise ModelError(
                    f"{path} holds other prompts. Run `python -m engine.llm.save_logits`."
                )
            self.fingerprint = str(arrays["fingerprint"])
            self.end_tokens = frozenset[int](arrays["end_tokens"].tolist())
            spelt = arrays["pieces"].tobytes()
            self.pieces: Sequence[bytes] = [spelt[it] for it in _slices(arrays["piece_lengths"])]
            tokens = arrays["prompt_tokens"].tolist()
            self._tokens = [tokens[it] for it in _slices(arrays["prompt_lengths"])]
            self._logits = arrays["logits"]

    def tokens_of(self, prompt: str) -> Sequence[int]:
        """How the model's tokenizer cut this prompt."""
        return tuple(self._tokens[self.begin(prompt, 0)])

    def normalise(self, prompt: str) -> str:
        return _closest(prompt)

    def unknown_characters(self, prompt: str) -> str:
        return ""

    def knows_word(self, word: str) -> bool:
        return True

    def begin(self, prompt: str, context: int) -> int:
        return PROMPTS.index(recorded_prompt(prompt))

    def advance(self, state: Hashable, token: int, context: int) -> None:
        return None

    def predict(self, state: Hashable, exact: bool = True) -> Prediction:
        if not isinstance(state, int):
            raise ModelError(
                "only the first token after a prompt was recorded. "
                "Look at its distribution, or write the text with another model."
            )
        return Prediction(Candidates.from_logits(self._logits[state] / STEPS_PER_LOGIT))

    def transitions(self, context: int) -> None:
        return None


@cache
def load_recorded() -> RecordedModel:
    return RecordedModel()


def _closest(typed: str) -> str:
    wanted = _bare(typed)
    return next((prompt for prompt in PROMPTS if _bare(prompt) == wanted), typed)


def _bare(prompt: str) -> str:
    return "".join(plain_forms(prompt).casefold().split())


def _slices(lengths: NDArray[np.integer]) -> Iterator[slice]:
    return starmap(slice, pairwise(accumulate(lengths.tolist(), initial=0)))
