"""`minilab generate` and `minilab temperature`."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import asdict, replace
from decimal import Decimal
from typing import Any

from bot.cli.verbs import AddParser, verb
from bot.config import load_config
from bot.errors import OperatorError
from bot.runs.recipes import Recipe
from bot.runs.snippets import flag, shell_command
from bot.runs.user_input import for_model, mark_spaces
from bot.runs.wording import WORDING, stop_reason
from bot.ui import wording as common
from bot.ui.settings import RECORDED_FROM
from corpus.own_texts import model_name
from engine import (
    Beam,
    Model,
    SettingError,
    Settings,
    beam_search,
    generate,
    load_model,
    look_ahead,
)
from engine.beam import IGNORED_BY_BEAMS
from engine.llm import load_llm, require_extra
from engine.loading import DEFAULT_MODEL, LLM
from engine.parsing import read_setting
from engine.settings import (
    DEFAULT_PROMPT,
    DEFAULTS,
    RANGES,
    TABLE_PROMPT,
    TABLE_SETTINGS,
    acting_on,
)
from quizzes.inline_code import SPACE_MARK

_SHAPING = acting_on("temperature", "filter", "context")
_FLAGS = {name: flag(name) for name in RANGES}
_ROWS = 15
_BAR_WIDTH = 30


def add_verbs(add_parser: AddParser) -> None:
    parser = verb(add_parser, "generate", run_generate, "continue a prompt")
    _add_settings(parser, DEFAULT_PROMPT, DEFAULTS, list(RANGES))
    stops = parser.add_mutually_exclusive_group()
    stops.add_argument("--stop", action="append", help="a stop sequence, up to 4 (default: .)")
    stops.add_argument("--no-stop", action="store_true", help="go on to --max-tokens")

    parser = verb(add_parser, "temperature", run_temperature, "show the next token's distribution")
    _add_settings(parser, TABLE_PROMPT, TABLE_SETTINGS, _SHAPING)
    parser.set_defaults(prompt=None)  # the default prompt depends on the model


def join_values(argv: Sequence[str]) -> list[str]:
    """Join a flag and a value such as `-0,5` with `=`, or argparse takes the value for a flag."""
    joined: list[str] = []
    for word in argv:
        takes_value = joined and joined[-1] in (*_FLAGS.values(), "--stop")
        if takes_value and word.startswith("-") and not word.startswith("--"):
            joined[-1] += f"={word}"
        else:
            joined.append(word)
    return joined


def run_generate(arguments: Namespace) -> None:
    model = _model(arguments.model)
    if not model.capabilities.writes_text:
        raise OperatorError(
            f"{model.name} writes no text: only its first token was recorded. "
            f"Try `minilab temperature --model {model.name}`."
        )
    settings = _settings(arguments, DEFAULTS, model)
    if arguments.stop or arguments.no_stop:
        settings = replace(settings, stop=tuple(arguments.stop or ()))
    beams = beam_search(model, arguments.prompt, settings, settings.beams) if settings.beams else []
    run = generate(model, arguments.prompt, settings, prefix=beams[0].tokens if beams else ())
    if arguments.json:
        return _print_json(
            text=run.text,
            finish_reason=run.finish_reason,
            seed=run.seed,
            stop_sequence=run.stop_sequence,
            prompt=run.prompt,
            model=model.name,
            settings=asdict(run.settings),
            **(
                {"beams": list(map(_beam_json, beams)), "ignored": IGNORED_BY_BEAMS}
                if beams
                else {}
            ),
        )
    why = stop_reason("en", model, run.tokens, run.ending, lambda it: f"“{mark_spaces(it)}”")
    print(f"{run.prompt}{run.text}\n")
    print(f"finish_reason  {run.finish_reason} ({why})")
    print(f"replay         {shell_command(Recipe(run.prompt, run.settings, model.name))}")
    if beams:
        _print_beams(beams, beam_search(model, arguments.prompt, settings, 1)[0])
    return _notes(model, arguments.prompt)


def run_temperature(arguments: Namespace) -> None:
    model = _model(arguments.model)
    settings = _settings(arguments, TABLE_SETTINGS, model)
    prompt = arguments.prompt
    if prompt is None:
        prompt = model.capabilities.example_prompt or TABLE_PROMPT
    outlook = look_ahead(model, prompt, settings)
    distribution, context = outlook.distribution, outlook.prediction.context
    shares = zip(distribution.base.tolist(), distribution.final.tolist(), strict=True)
    tokens: list[dict[str, Any]] = [
        {
            "token": outlook.spell(rank),
            "base": base,
            "final": final,
            "cut_by": distribution.cut_by(rank),
        }
        for rank, (base, final) in enumerate(shares)
    ]
    if arguments.json:
        return _print_json(
            tokens=tokens,
            kept=distribution.kept,
            kept_mass=distribution.kept_mass,
            context=context,
            model=model.name,
            temperature=settings.temperature,
        )
    reading = "" if context is None else f", reading “{mark_spaces(context)}”"
    print(f"After “{mark_spaces(prompt)}”{reading}, at T = {settings.temperature:g}\n")
    print(f"{'token':<12}{'base':>8}{'final':>9}")
    for row in tokens[:_ROWS]:
        bar = "█" * round(row["final"] * _BAR_WIDTH)
        final = (
            f"{'cut':>9}  by {row['cut_by']}" if row["cut_by"] else f"{row['final']:9.2%}  {bar}"
        )
        token = mark_spaces(row["token"]).replace(" ", SPACE_MARK)
        print(f"{token:<12}{row['base']:8.2%}{final}".rstrip())
    if len(tokens) > _ROWS:
        print(f"… and {len(tokens) - _ROWS} more (--json lists them all)")
    print(
        f"\nKept {distribution.kept} of {len(tokens)} tokens, "
        f"{distribution.kept_mass:.2%} of the mass."
    )
    return _notes(model, prompt)


def _add_settings(
    parser: ArgumentParser, prompt: str, defaults: Settings, names: Sequence[str]
) -> None:
    parser.add_argument(
        "prompt",
        nargs="?",
        default=prompt,
        type=lambda typed: typed.replace(SPACE_MARK, " "),
        help=f"default: {prompt!r}",
    )
    for name in names:
        default = getattr(defaults, name)
        summary = WORDING[name].help.en.removesuffix(".").replace("Blank", "Default")
        summary += "" if default is None else f". Default: {default:g}"
        parser.add_argument(_FLAGS[name], metavar="N", help=summary)
    parser.add_argument(
        "--model",
        default=DEFAULT_MODEL,
        help="llm, recorded (temperature only), or one from `minilab corpus list`",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")


def _model(name: str) -> Model:
    config = load_config()
    if model_name(name) != LLM:
        return load_model(name, config.corpora_dir)
    require_extra()
    if config.llm is None:
        raise OperatorError(
            "set MINILAB_LLM to a model's name on huggingface.co, or to its folder."
        )
    return load_llm(config.llm)


def _settings(arguments: Namespace, defaults: Settings, model: Model) -> Settings:
    typed = {name: getattr(arguments, name, None) for name in RANGES}
    try:
        values: dict[str, Any] = {
            name: read_setting(name, text, decimal_comma=not RANGES[name].whole)
            for name, text in typed.items()
            if text is not None
        }
    except SettingError as error:
        raise for_model(error, model) from None
    return replace(defaults, **values)


def _beam_json(beam: Beam) -> dict[str, object]:
    return beam.ending._asdict() | {"log_probability": beam.log_probability}


def _print_beams(beams: Sequence[Beam], greedy: Beam) -> None:
    print(f"no effect      {', '.join(_FLAGS[name] for name in IGNORED_BY_BEAMS)}\n")
    for place, beam in [*enumerate(beams, 1), ("greedy", greedy)]:
        probability = Decimal(beam.log_probability).exp()
        print(f"{place:<7}p = {probability:<10.2e}{beam.ending.text}")


def _notes(model: Model, prompt: str) -> None:
    if credit := model.capabilities.credit:
        print(RECORDED_FROM.render("en", credit=credit))
    if prompt.endswith(" ") and not model.capabilities.keeps_final_space:
        print(common.SPACE_DROPPED.en)
    if unknown := model.unknown_characters(model.normalise(prompt)):
        print(f"The model has never seen “{unknown}”, so it reads only what comes after.")


def _print_json(**fields: object) -> None:
    print(json.dumps(fields, ensure_ascii=False))
