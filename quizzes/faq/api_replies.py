"""Replies about real APIs: those generated from the table, and written ones that quote it.

Each reply is given as the fields that a data file would hold, plus its `topic`.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from typing import Any

from quizzes.faq.apis import Parameter, Provider, providers
from quizzes.questions import Strict, Wording
from quizzes.shipped import read_shipped
from quizzes.wording import LANGUAGES, Language, Text, typeset

Fields = dict[str, Any]

_HOW = Text("Comment {action} {at} ?", "How do I {action} {at}?")
_WHETHER = Text("Peut-on {action} {at} ?", "Can I {action} {at}?")
_ARGUMENT = Text("Pour {action} {at}, utilisez `{name}`.", "To {action} {at}, use `{name}`.")
_ENTRY = Text(
    "Pour {action} {at}, mettez `{name}` dans `{inside}`.",
    "To {action} {at}, put `{name}` in `{inside}`.",
)
_LACKING = Text(
    "Il n’y a pas de paramètre pour {action} {at}.", "There is no parameter to {action} {at}."
)
_RANGE = Text("de {low} à {high}", "from {low} to {high}")
_VALUES = Text("Valeurs : {range}.", "Values: {range}.")
_DEFAULT = Text("Par défaut : {default}.", "Default: {default}.")
_MODELS_DEFAULT = Text(
    "Par défaut : {default}, sauf si le modèle en décide autrement.",
    "Default: {default}, unless the model sets its own.",
)
_BY_DEFAULT = Text("{default} par défaut", "{default} by default")
_ITEM = Text("- {label} : {value}", "- {label}: {value}")
_ABSENT = Text("absent", "missing")
_REFUSED = Text("refusé par les modèles", "refused by the models")
_WHY = Text(
    "Comment savoir pourquoi le texte s’arrête {at} ?", "How do I know why the text ended {at}?"
)
_READ = Text("La raison de l’arrêt est dans `{field}` :", "The reason it stopped is in `{field}`:")
_WHICH = Text("Quels réglages existent {at} ?", "Which settings are there {at}?")
_HAS = Text("Vous pouvez régler {at} : {names}.", "You can set these {at}: {names}.")
_IN_BRACKETS = Text("Les valeurs par défaut sont entre parenthèses.", "Defaults are in brackets.")
_HAS_NOT = Text("Il manque : {names}.", "Missing: {names}.")
_WHERE = Text("Quelles API permettent de {action} ?", "Which APIs let me {action}?")
_DIFFERS = Text(
    "Chaque API a ses propres noms et ses propres limites.",
    "Each API has its own names and its own limits.",
)
_CHECKED = Text("-# Vérifié pour {versions}", "-# Checked for {versions}")
_SPACE, _COMMA, _NEW_LINE = Text.same(" "), Text.same(", "), Text.same("\n")
_QUOTE = re.compile(r"\$\{([\w.]+)\}")


class _Subject(Strict):
    """A setting, as people ask about it."""

    topic: str
    action: Wording
    words: tuple[str, ...]
    example: str | None = None
    sampler: bool = True  # whether it is a decoding setting, as opposed to a feature of the API
    number: bool = True  # whether people ask for its range and its default


class _Questions(Strict):
    templates: dict[str, str]
    settings: dict[str, _Subject]

    def phrasings(self, kinds: Iterable[str], apis: Sequence[str], words: Sequence[str]) -> str:
        lines = [line for kind in kinds for line in self.templates[kind].splitlines()]
        return "".join(
            line.format(api=api, setting=word) + "\n"
            for line, api, word in zip(lines, cycle(apis), cycle(words))
        )


def api_reply_fields() -> Iterator[Fields]:
    questions = read_shipped("09/apis/questions.toml", _Questions)
    written = read_shipped("09/apis/replies.toml", dict[str, list[Fields]])["replies"]
    for reply in (*_generated(questions), *map(_quoting_the_table, written)):
        names = reply.get("providers", list(providers()))
        versions = ", ".join(
            f"`{it.package} {it.version}`" for name, it in providers().items() if name in names
        )
        text = _NEW_LINE.join([reply["text"], _CHECKED.fill(versions=versions)])
        yield reply | {"text": text, "providers": names, "section": reply.get("section") or False}


def example(provider: Provider, row: Parameter, value: str | None) -> str:
    """A call that uses the setting, narrow enough for a phone."""
    if row.code:
        return row.code
    plain = f'{row.inside}={{\n  "{row.name}": {value}}}' if row.inside else f"{row.name}={value}"
    arguments = ",\n".join(["...", *(row.arguments or [plain])])
    return f"{provider.call}(\n  " + arguments.replace("\n", "\n  ") + ")"


def _generated(questions: _Questions) -> Iterator[Fields]:
    for name, provider in providers().items():
        replies = {
            "settings": _overview(provider, questions),
            "ending": _ending(provider, questions),
        } | {setting: _setting(provider, setting, questions) for setting in provider.settings}
        for subject, reply in replies.items():
            yield reply | {"id": f"{name}-{subject.removesuffix('_penalty')}", "providers": [name]}
    for setting, it in questions.settings.items():
        if it.sampler:
            yield _comparison(setting, questions)


def _setting(provider: Provider, setting: str, questions: _Questions) -> Fields:
    row, subject = provider.settings[setting], questions.settings[setting]
    values = {"action": subject.action, "at": provider.at, "name": row.name, "inside": row.inside}
    if row.usable:
        facts = [(_ENTRY if row.inside else _ARGUMENT).fill(**values)]
        if row.range:
            facts.append(_VALUES.fill(range=_range(row)))
        if row.default is not None:
            wording = _MODELS_DEFAULT if provider.model_has_defaults else _DEFAULT
            facts.append(wording.fill(default=row.default))
        code = [_block(example(provider, row, subject.example))]
    else:
        facts, code = [_LACKING.fill(**values)], []
    rejections = [provider.rejection.format(name=it) for it in provider.rejected_names(setting)]
    errors = [*rejections, *row.errors, *row.reported_errors]
    kinds = ["setting", "number"] if subject.number else ["setting"]
    words = list(dict.fromkeys([*subject.words, row.name or subject.words[0]]))
    return {
        "topic": subject.topic,
        "title": (_HOW if row.usable else _WHETHER).fill(**values),
        "text": _NEW_LINE.join([_SPACE.join([*facts, _typeset(row.note)]), *code]),
        "phrasings": questions.phrasings(kinds, provider.words, words)
        + row.phrasings
        + "\n".join(errors),
        "errors": errors,
        "section": row.section,
    }


def _ending(provider: Provider, questions: _Questions) -> Fields:
    ending = provider.ending
    lines = [
        *([_READ.fill(field=ending.field)] if ending.field else []),
        *(_ITEM.fill(label=f"`{value}`", value=it) for value, it in ending.values.items()),
        _block(ending.code),
    ]
    if ending.note:
        lines.insert(len(lines) if ending.field else 0, _typeset(ending.note))
    words = [f"{provider.words[0]} {ending.field} {value}" for value in ending.values]
    return {
        "topic": "cut-off",
        "title": _WHY.fill(at=provider.at),
        "text": _NEW_LINE.join(lines),
        "phrasings": questions.phrasings(
            ["ending"], provider.words, words or [f"{provider.words[0]} finish_reason"]
        )
        + ending.phrasings
        + "\n".join(words),
        "section": ending.section,
    }


def _overview(provider: Provider, questions: _Questions) -> Fields:
    rows = {
        name: row for name, row in provider.settings.items() if questions.settings[name].sampler
    }
    present = [
        Text.same("`{name}` ({default})" if isinstance(row.default, float) else "`{name}`").fill(
            name=row.name, default=row.default
        )
        for row in rows.values()
        if row.usable
    ]
    lacking = ", ".join(
        "beam search" if name == "beams" else f"`{name}`"
        for name, row in rows.items()
        if not row.usable
    )
    lines = [_HAS.fill(at=provider.at, names=_COMMA.join(present)), _HAS_NOT.fill(names=lacking)]
    if any(isinstance(row.default, float) for row in rows.values()):
        lines.insert(1, _IN_BRACKETS)
    return {
        "topic": "real-llm",
        "title": _WHICH.fill(at=provider.at),
        "text": _SPACE.join(lines),
        "phrasings": questions.phrasings(["overview"], provider.words, [""]),
    }


def _comparison(setting: str, questions: _Questions) -> Fields:
    subject = questions.settings[setting]
    return {
        "id": f"apis-{setting}",
        "topic": subject.topic,
        "title": _WHERE.fill(action=subject.action),
        "text": _NEW_LINE.join([_DIFFERS, _in_each_api(setting)]),
        "phrasings": questions.phrasings(["comparison"], [""], subject.words),
        "errors": [f"create() got an unexpected keyword argument {setting}"],
    }


def _in_each_api(setting: str) -> Text:
    lines = []
    for provider in providers().values():
        row = provider.settings[setting]
        facts = [Text.same(f"`{row.name}`") if row.usable else _REFUSED if row.name else _ABSENT]
        if row.range:
            facts.append(_range(row))
        if isinstance(row.default, float):
            facts.append(_BY_DEFAULT.fill(default=row.default))
        lines.append(_ITEM.fill(label=provider.name, value=_COMMA.join(facts)))
    return _NEW_LINE.join(lines)


def _quoting_the_table(reply: Fields) -> Fields:
    def filled(language: Language) -> str:
        text = _QUOTE.sub(lambda found: _quoted(found[1])[language], reply["text"][language])
        return typeset(text, language)

    errors = [*reply.get("errors", ()), *reply.pop("reported_errors", ())]
    return reply | {"text": Text(*map(filled, LANGUAGES)), "errors": errors}


def _quoted(path: str) -> Text:
    match path.split("."):
        case ["each", setting]:
            return _in_each_api(setting)
        case [name, "ending"] if field := providers()[name].ending.field:
            return Text.same(field)
        case [name, setting] if known := providers()[name].settings[setting].name:
            return Text.same(known)
        case [name, setting, "range"]:
            return _range(providers()[name].settings[setting])
        case [name, setting, "default"]:
            return Text.same("{it}").fill(it=providers()[name].settings[setting].default)
    raise ValueError(f"The table of APIs has no {path}.")


def _range(row: Parameter) -> Text:
    assert row.range is not None
    low, high = row.range
    return _RANGE.fill(low=low, high=high)


def _block(code: str) -> Text:
    return Text.same(f"```python\n{code}\n```")


def _typeset(text: Text) -> Text:
    return Text(*(typeset(text[language], language) for language in LANGUAGES))
