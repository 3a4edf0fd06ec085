"""A causal model from transformers. It gives logits, and chooses nothing."""

import hashlib
import threading
from collections import OrderedDict
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, DynamicCache

from engine.llm.model import ROOM_TO_WRITE, Description, Logits, State, Tokens
from engine.llm.pieces import byte_level_piece, sentence_piece
from engine.model import ModelError

# How many positions' logits are cached: enough for the longest run and its greedy text.
_LOGITS_KEPT = 2 * ROOM_TO_WRITE + 50


class _Reader:
    """The model's key-value cache, with the tokens that it was filled from."""

    def __init__(self, model: Any, prompt: Tokens) -> None:
        self._model, self._cache = model, DynamicCache()
        self.prompt, self.generated = prompt, Tokens()
        self.after_prompt = self._run(prompt, 1)[0]
        # A model that does not support the cache ignores it silently, and would forget the prompt.
        if self._cache.get_seq_length() != len(prompt):
            raise ModelError(
                "this model does not fill a key-value cache. "
                "Upgrade transformers, or choose another model."
            )

    def rewind_for(self, generated: Tokens) -> int:
        """Crop the cache to the start that it shares with `generated`, and return that length.

        The last token is never kept, because reading it is what gives the logits after it.
        """
        pairs = zip(self.generated, generated[:-1], strict=False)
        kept = next(
            (n for n, (a, b) in enumerate(pairs) if a != b),
            min(len(self.generated), len(generated) - 1),
        )
        if extra := len(self.generated) - kept:
            self._cache.crop(-extra)
        self.generated = self.generated[:kept]
        return kept

    def read(self, tokens: Tokens) -> list[Logits]:
        logits = self._run(tokens, len(tokens))
        self.generated += tokens
        return logits

    def _run(self, tokens: Tokens, wanted: int) -> list[Logits]:
        with torch.inference_mode():
            output = self._model(torch.tensor([tokens]), cache=self._cache, logits_to_keep=wanted)
        return [row.numpy().copy() for row in output.logits[0, -wanted:]]


class TorchNetwork:
    def __init__(self, name: str) -> None:
        try:
            self._tokenizer: Any = AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            # In bfloat16, rounding is coarse enough to change the greedy text.
            self._model: Any = AutoModelForCausalLM.from_pretrained(
                name, trust_remote_code=False, use_safetensors=True, dtype=torch.float32
            )
        except (OSError, ValueError) as error:
            raise ModelError(
                f"{name!r} could not be loaded as a causal model with safetensors weights "
                f"and no remote code: {str(error).splitlines()[0]}"
            ) from None
        self._one_at_a_time = threading.Lock()
        self._readers: dict[bool, _Reader] = {}
        self._known: OrderedDict[tuple[State, bool], Logits] = OrderedDict()

    def describe(self) -> Description:
        config = self._model.config.get_text_config()
        stated = self._model.generation_config.eos_token_id
        ends = {self._tokenizer.eos_token_id, *(stated if isinstance(stated, list) else [stated])}
        digest = hashlib.sha256()
        for weights in self._model.parameters():
            digest.update(weights.detach().flatten()[:256].numpy().tobytes())
        window = getattr(config, "max_position_embeddings", 2048)
        return Description(
            self._pieces(config.vocab_size),
            frozenset(ends - {None}),
            window,
            digest.hexdigest()[:16],
        )

    def encode(self, prompt: str) -> Tokens:
        tokenizer = self._tokenizer
        start = tokenizer.eos_token_id if tokenizer.bos_token_id is None else tokenizer.bos_token_id
        return tuple(tokenizer.encode(prompt)) or (start,)

    def logits(self, state: State, exact: bool) -> Logits:
        """The logits after the state's tokens.

        Reading many tokens in one pass costs about as much as reading one, but rounds differently.
        A seed must always give the same text, so `exact` logits are read a token at a time.
        """
        with self._one_at_a_time:
            return self._logits(state, exact)

    def _logits(self, state: State, exact: bool) -> Logits:
        for key in ((state, True), (state, exact)):
            if key in self._known:
                self._known.move_to_end(key)
                return self._known[key]
        prompt, generated = state
        reader = self._readers.get(exact)
        if reader is None or reader.prompt != prompt:
            reader = self._readers[exact] = _Reader(self._model, prompt)
        if not generated:
            return reader.after_prompt
        done = reader.rewind_for(generated)
        while done < len(generated):
            for logits in reader.read(generated[done : done + 1] if exact else generated[done:]):
                done += 1
                self._known[State(prompt, generated[:done]), exact] = logits
                if len(self._known) > _LOGITS_KEPT:
                    self._known.popitem(last=False)
        return logits

    def _pieces(self, size: int) -> list[bytes]:
        vocabulary: dict[str, int] = self._tokenizer.get_vocab()
        added = self._tokenizer.get_added_vocab()
        piece = byte_level_piece if "Ġ" in vocabulary and "▁" not in vocabulary else sentence_piece
        by_id = {
            n: token.encode() if token in added else piece(token) for token, n in vocabulary.items()
        }
        # A model's output is often padded past its vocabulary.
        return [by_id.get(token, b"") for token in range(size)]
