"""A run's settings as a slash command, and as calls to two real APIs."""

import json
import shlex
from typing import Any, Literal

from bot.runs.recipes import Draft, Recipe
from bot.runs.user_input import as_typed
from engine.beam import IGNORED_BY_BEAMS
from engine.loading import DEFAULT_MODEL
from engine.settings import SETTINGS
from quizzes.wording import Language

Target = Literal["slash", "openai", "transformers"]

_GPT2_WINDOW = 1024

# The settings that each API has.
_OPENAI = (
    "temperature",
    "top_p",
    "frequency_penalty",
    "presence_penalty",
    "seed",
    "max_tokens",
    "stop",
)
_TRANSFORMERS = ("temperature", "top_k", "top_p", "min_p", "seed", "max_tokens", "stop", "beams")
_IN_ORDER = sorted(
    SETTINGS, key=lambda name: SETTINGS[name].acts_on == "context"
)  # ours alone, so last
LACKING: dict[Target, list[str]] = {
    "slash": [],
    "openai": [name for name in _IN_ORDER if name not in _OPENAI],
    "transformers": [name for name in _IN_ORDER if name not in _TRANSFORMERS],
}


def snippet(target: Target, recipe: Recipe, language: Language) -> str:
    if target == "slash":
        return _slash(recipe, language)
    return _openai(recipe) if target == "openai" else _transformers(recipe)


def flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def shell_command(recipe: Recipe) -> str:
    words = ["minilab", "generate"]
    for name, value in _needed(recipe).items():
        if name == "stop":
            words += [f"--stop={stop}" for stop in value] or ["--no-stop"]
        else:
            words += [flag(name), str(value)]
    if recipe.prompt.startswith("-"):
        words.append("--")
    return shlex.join([*words, recipe.prompt])


def _slash(recipe: Recipe, language: Language) -> str:
    draft = Draft(recipe)
    options = [f"{name}:{as_typed(draft, name, language)}" for name in _needed(recipe)]
    prompt = as_typed(draft, "prompt", language) or '""'
    return " ".join(["/generate", *options, f"prompt:{prompt}"])


def _needed(recipe: Recipe) -> dict[str, Any]:
    """What a command must say to give this run again: all that acts, and is not the default."""
    ignored = IGNORED_BY_BEAMS if recipe.settings.beams else ()
    needed = {
        name: value
        for name, value in vars(recipe.settings).items()
        if value != SETTINGS[name].default and name not in ignored
    }
    return needed if recipe.model == DEFAULT_MODEL else needed | {"model": recipe.model}


def _openai(recipe: Recipe) -> str:
    settings = recipe.settings
    arguments = _arguments(
        model="gpt-4.1-mini",
        messages=[{"role": "user", "content": recipe.prompt}],
        temperature=settings.temperature,
        top_p=settings.top_p,
        frequency_penalty=settings.frequency_penalty or None,
        presence_penalty=settings.presence_penalty or None,
        seed=settings.seed,
        max_completion_tokens=settings.max_tokens,
        stop=list(settings.stop) or None,
    )
    return (
        "from openai import OpenAI\n\n"
        f"api = OpenAI().chat.completions\nreply = api.create(\n{arguments})\n"
        "print(reply.choices[0].message.content)"
    )


def _transformers(recipe: Recipe) -> str:
    settings = recipe.settings
    if settings.beams:
        choice = _arguments(do_sample=False, num_beams=settings.beams, length_penalty=0.0)
    elif settings.temperature == 0:
        choice = _arguments(do_sample=False)
    else:
        # top_k is always given, since leaving it out means 50 there.
        choice = _arguments(
            do_sample=True,
            temperature=settings.temperature,
            top_k=settings.top_k,
            top_p=settings.top_p,
            min_p=settings.min_p or None,
        )
    limits = _arguments(
        max_new_tokens=settings.max_tokens, stop_strings=list(settings.stop) or None
    )
    # There, a space belongs to the next token, and one left alone derails the model.
    text, room = recipe.prompt.rstrip(" \u00a0\u202f"), _GPT2_WINDOW - settings.max_tokens
    prompt = _literal(text) if text else "tok.bos_token"
    encoding = 'inputs = tok(prompt, return_tensors="pt")\n'
    if len(text.encode()) > room:  # a token is at least a byte
        encoding = (
            f"# {_GPT2_WINDOW} tokens in all: keep the prompt's end\n"
            'tok.truncation_side = "left"\ninputs = tok(\n  prompt,\n'
            f"{_arguments(return_tensors='pt', truncation=True, max_length=room)})\n"
        )
    return (
        "import torch\nimport transformers as hf\n\n"
        'name = "distilbert/distilgpt2"\n'
        "tok = hf.AutoTokenizer.from_pretrained(name)\n"
        "model = hf.AutoModelForCausalLM.from_pretrained(name)\n"
        f"prompt = {prompt}\n{encoding}"
        f"torch.manual_seed({settings.seed})\n"
        "ids = model.generate(\n  **inputs,\n"
        f"{choice}{limits}  tokenizer=tok,\n)\n"
        "print(tok.decode(ids[0]))"
    )


def _arguments(**values: object) -> str:
    return "".join(f"  {name}={_literal(it)},\n" for name, it in values.items() if it is not None)


def _literal(value: object) -> str:
    if isinstance(value, bool):
        return repr(value)
    # Written as an escape, a backtick cannot close the code block around it.
    return json.dumps(value, ensure_ascii=False).replace("`", "\\x60")
