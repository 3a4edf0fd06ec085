"""A real language model as a source of logits. Only `network` imports torch."""

from importlib.util import find_spec

from engine.llm.model import LlmModel
from engine.model import ModelError


def require_extra() -> None:
    if not (find_spec("torch") and find_spec("transformers")):
        raise ModelError(
            "the LLM needs the `llm` extra. In a checkout: `uv run --extra llm minilab …`; "
            "otherwise install the project again with [llm] after its name."
        )


def load_llm(name: str) -> LlmModel:
    """`name` is a model on huggingface.co, or a folder."""
    require_extra()
    from engine.llm.network import TorchNetwork

    return LlmModel(TorchNetwork(name))
