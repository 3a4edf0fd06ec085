"""Reading the prompts and settings that learners type, and writing them back into a form."""

import re
from collections.abc import Mapping
from itertools import starmap

from bot.runs.recipes import Draft, Recipe
from bot.runs.wording import MODEL_HINTS
from corpus.own_texts import model_name
from engine import Model, SettingError, Settings
from engine.parsing import read_setting
from engine.settings import RANGES, check_prompt
from quizzes.inline_code import LINE_MARK, SPACE_MARK
from quizzes.wording import Language, number

TEMPERATURE_LADDER = (0, 0.5, 0.8, 1, 1.5, 2)
PENALTIES = ("frequency_penalty", "presence_penalty")
# Discord sends a suggestion's label in place of its value when a command is edited or pasted.
LABEL_SEPARATOR = " · "

# Discord trims what is typed, so `_` stands for an outer space: every phone keyboard has one, and
# the corpus has none. Spaces next to it are ignored, as a keyboard's word suggestions add them.
_OUTER_MARKS = re.compile(r"\A *([_␣]+)|(?<![ _␣]) *([_␣]+) *\Z")
# A stop sequence in straight or curly quotes, in French quotes, or in single quotes.
_QUOTED_STOP = re.compile(r"""["“]([^"“”]+)["”]|«([^«»|]+)»|['‘’]([^'‘’|]+)['’]""")
_STOP_ITEM = re.compile(rf"\s*(?:{_QUOTED_STOP.pattern})\s*(?=\||\Z)|([^|]+)")
# Punctuation marks listed without `|`: `. ! ?` and `., !, ?`.
_SPACED_MARKS = re.compile(r"([^\w\s|␣⏎] +)+[^\w\s|␣⏎]")
_MARKS_AND_COMMAS = re.compile(r"([^\w\s|␣⏎,\"“”] *, *)+[^\w\s|␣⏎,\"“”]")
_NO_STOP = ("aucun", "aucune", "none")
_SPACE_WORDS = ("espace", "space")


def apply_typed(
    draft: Draft,
    typed: Mapping[str, str],
    model: Model | None,
    defaults: Settings,
    language: Language = "fr",
) -> tuple[Draft, list[SettingError]]:
    """Apply the typed values to the draft, and return the new draft with any errors.

    Invalid values are kept in the draft's `refused`. A blank field goes back to its default.
    `model` is None if the typed model name was itself refused.
    """
    recipe, refused, errors = draft.recipe.inputs(), {}, []
    values = _split_penalties(draft.refused) | _split_penalties(typed)
    values.pop("model", None)
    # The context is checked even if it was not typed, since the model may have changed.
    values.setdefault("context", str(recipe.settings.context))
    for name, text in values.items():
        try:
            recipe = _with_value(recipe, name, text, model, defaults, language)
        except SettingError as error:
            refused[name] = text
            errors.append(for_model(error, model))
    return Draft(recipe.on(model) if model else recipe, refused), errors


def for_model(error: SettingError, model: Model | None) -> SettingError:
    """Make an error about `context` quote this model's range rather than the widest one."""
    longest = model and model.capabilities.max_context
    if error.name != "context" or not longest:
        return error
    return SettingError(
        error.name, error.problem, error.given, error.allowed._replace(high=longest)
    )


def as_typed(draft: Draft, name: str, language: Language) -> str:
    """What to put in the field `name` so that submitting it leaves the draft unchanged."""
    recipe = draft.recipe
    if name in draft.refused:
        return draft.refused[name]
    if name == "model":
        return recipe.model
    if name == "prompt":
        return mark_spaces(recipe.prompt)
    if name == "penalties":
        return " ; ".join(as_typed(draft, penalty, language) for penalty in PENALTIES)
    if name == "stop":
        return write_stops(recipe.settings.stop, language)
    value = getattr(recipe.settings, name)
    if value is None:
        return ""
    return str(value) if isinstance(value, int) else number(value, language)


def _split_penalties(typed: Mapping[str, str]) -> dict[str, str]:
    """Split the form's single `penalties` field into the frequency and presence penalties."""
    values = dict(typed)
    if "penalties" in values:
        frequency, _, presence = values.pop("penalties").partition(";")
        values |= zip(PENALTIES, (frequency.strip(), presence.strip()), strict=True)
    return values


def _with_value(
    recipe: Recipe,
    name: str,
    text: str,
    model: Model | None,
    defaults: Settings,
    language: Language,
) -> Recipe:
    if name == "prompt":
        prompt = read_prompt(text)
        check_prompt(prompt)
        return recipe.changed(prompt)
    text = text.partition(LABEL_SEPARATOR)[0]
    if name == "stop":
        return recipe.changed(stop=read_stops(text))
    # In English `1,000` tokens are a thousand, but a temperature of `1,250` can only be 1.25.
    decimal_comma = language == "fr" or not RANGES[name].whole
    value = read_setting(name, text, decimal_comma) if text.strip() else getattr(defaults, name)
    if name == "context" and model and model.capabilities.max_context:
        model.begin("", int(value))
    return recipe.changed(**{name: value})


def read_model_name(typed: str) -> str:
    """The model's name, from the name itself or from the label of its autocomplete suggestion.

    The text after the separator is dropped only for a model that has such a label. Otherwise `llm ·
    x` would get a public card, since it is not the LLM's name, and then reach the LLM.
    """
    labelled = model_name(typed.partition(LABEL_SEPARATOR)[0])
    return labelled if labelled in MODEL_HINTS else model_name(typed)


def read_prompt(typed: str) -> str:
    return "" if typed.strip() == '""' else _unmark(typed)


def mark_spaces(text: str) -> str:
    """The text with visible marks in place of its outer spaces and its line breaks."""
    marked = re.sub(r"\A +| +\Z", lambda spaces: SPACE_MARK * len(spaces[0]), text)
    return marked.replace("\n", LINE_MARK)


def read_stops(typed: str) -> tuple[str, ...]:
    """Parse typed stop sequences.

    `. | !` is two sequences, `aucun` is none, and `espace` or `_` is a space. Quoted text is taken
    literally.
    """
    bare = typed.strip()
    if bare.lower() in _NO_STOP:
        return ()
    if bare == "|" or (typed and not bare):
        return (bare or typed,)
    if not _QUOTED_STOP.fullmatch(bare):
        if _SPACED_MARKS.fullmatch(bare):
            return tuple(bare.split())
        if _MARKS_AND_COMMAS.fullmatch(bare):
            return tuple(mark.strip() for mark in bare.split(","))
    return tuple(filter(None, starmap(_read_stop, _STOP_ITEM.findall(typed))))


def _read_stop(double: str, french: str, single: str, unquoted: str) -> str:
    if french:  # the spaces inside « » belong to the quotes
        return (french.strip() or " ").replace(SPACE_MARK, " ").replace(LINE_MARK, "\n")
    if double or single:
        return (double or single).replace(LINE_MARK, "\n")
    if unquoted.strip().lower() in _SPACE_WORDS:
        return " "
    return _unmark(unquoted.strip()).replace("\\n", "\n")


def write_stops(stops: tuple[str, ...], language: Language) -> str:
    """The text that `read_stops` reads as these sequences."""
    return " | ".join(map(_write_stop, stops)) or ("aucun" if language == "fr" else "none")


def _write_stop(stop: str) -> str:
    """A sequence needs quotes if it would be misread, either alone or in a list."""
    plain = mark_spaces(stop)
    if read_stops(plain) == (stop,) and read_stops(f"{plain} | x") == (stop, "x"):
        return plain
    return '"' + stop.replace("\n", LINE_MARK) + '"'


def _unmark(typed: str) -> str:
    spaced = _OUTER_MARKS.sub(lambda marks: " " * len(marks[1] or marks[2]), typed)
    return spaced.replace(SPACE_MARK, " ").replace(LINE_MARK, "\n")


def next_temperature(temperature: float, direction: int) -> float:
    """The next temperature of the ladder, up (1) or down (-1). It stays put at either end."""
    beyond = [rung for rung in TEMPERATURE_LADDER if (rung - temperature) * direction > 0]
    return min(beyond, key=lambda rung: abs(rung - temperature), default=temperature)
