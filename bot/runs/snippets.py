"""A run's settings as commands, and as calls to real APIs."""

import json
import shlex
from collections.abc import Collection
from typing import Any, Literal

from bot.runs.recipes import Draft, Recipe
from bot.runs.user_input import as_typed
from engine.beam import IGNORED_BY_BEAMS
from engine.loading import DEFAULT_MODEL
from engine.settings import SETTINGS, Settings, acting_on
from quizzes.faq.apis import providers
from quizzes.wording import Language

Target = Literal["slash", "openai", "ollama", "transformers"]

_GPT2_WINDOW = 1024

# Lines are short because a phone shows about 26 characters of code.
# Hosted models get retired, so the learner fills in the model's name.
_OPENAI = """\
from openai import OpenAI

prompt = {prompt}
chat = OpenAI().chat
api = chat.completions
reply = api.create(
  model="YOUR_MODEL",
  messages=[{{
    "role": "user",
    "content": prompt,
  }}],
{arguments})
choice = reply.choices[0]
message = choice.message
print(message.content)"""

_OLLAMA = """\
import ollama

prompt = {prompt}
reply = ollama.chat(
  model="YOUR_MODEL",
  messages=[{{
    "role": "user",
    "content": prompt,
  }}],
  options={{
{options}  }},
)
message = reply.message
print(message.content)"""

_TRANSFORMERS = """\
import torch
import transformers as hf

name = (
  "distilbert/distilgpt2")
tok = (hf.AutoTokenizer
  .from_pretrained(name))
model = (
  hf.AutoModelForCausalLM
  .from_pretrained(name))
{side}inputs = tok(
  {prompt},
  return_tensors="pt",
{truncation})
torch.manual_seed({seed})
ids = model.generate(
  **inputs,
{arguments}  tokenizer=tok,
)
print(tok.decode(ids[0]))"""


def snippet(target: Target, recipe: Recipe, language: Language) -> str:
    if target == "slash":
        return _slash(recipe, language)
    write = {"openai": _openai, "ollama": _ollama, "transformers": _transformers}[target]
    return write(recipe)


def lacking(target: Target) -> list[str]:
    """The lab's settings that an API does not have."""
    if target == "slash":
        return []
    return [name for name in SETTINGS if providers()[target].parameter(name) is None]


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
    """The settings that a command needs to reproduce this run, leaving out defaults."""
    ignored = IGNORED_BY_BEAMS if recipe.settings.beams else ()
    needed = {
        name: value
        for name, value in vars(recipe.settings).items()
        if value != SETTINGS[name].default and name not in ignored
    }
    return needed if recipe.model == DEFAULT_MODEL else needed | {"model": recipe.model}


def _translated(api: str, settings: Settings, without: Collection[str] = ()) -> dict[str, Any]:
    """The settings under the API's names, except any that is off here and by default there."""
    return {
        parameter.name: value
        for name, value in vars(settings).items()
        if (parameter := providers()[api].parameter(name))
        and parameter.name
        and name not in without
        and value not in (None, ())
        and not (SETTINGS[name].is_off(value) and value == parameter.default)
    }


def _openai(recipe: Recipe) -> str:
    arguments = _arguments(**_translated("openai", recipe.settings))
    return _OPENAI.format(prompt=_literal(recipe.prompt), arguments=arguments)


def _ollama(recipe: Recipe) -> str:
    options = "".join(
        f'    "{name}": {_literal(value)},\n'
        for name, value in _translated("ollama", recipe.settings).items()
    )
    return _OLLAMA.format(prompt=_literal(recipe.prompt), options=options)


def _transformers(recipe: Recipe) -> str:
    settings = recipe.settings
    samples = not settings.beams and settings.temperature > 0
    unused = acting_on("draw") if samples else acting_on("temperature", "filter", "draw")
    arguments = _arguments(
        do_sample=samples,
        **_translated("transformers", settings, IGNORED_BY_BEAMS if settings.beams else unused),
        # By default transformers' beam search favours long texts, and the engine's does not.
        length_penalty=0.0 if settings.beams else None,
    )
    # A GPT-2 token starts with its space, so a space left at the prompt's end derails the model.
    text, room = recipe.prompt.rstrip(" \u00a0\u202f"), _GPT2_WINDOW - settings.max_tokens
    too_long = len(text.encode()) > room  # a text has no more tokens than bytes
    return _TRANSFORMERS.format(
        prompt=_literal(text) if text else "tok.bos_token",
        side='tok.truncation_side = "left"\n' if too_long else "",
        truncation=_arguments(truncation=True, max_length=room) if too_long else "",
        seed=settings.seed,
        arguments=arguments,
    )


def _arguments(**values: object) -> str:
    return "".join(f"  {name}={_literal(it)},\n" for name, it in values.items() if it is not None)


def _literal(value: object) -> str:
    if isinstance(value, bool):
        return repr(value)
    # Written as an escape, a backtick cannot close the code block around it.
    return json.dumps(value, ensure_ascii=False).replace("`", "\\x60")
