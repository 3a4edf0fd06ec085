"""Turning a handler into a slash command, described in both languages."""

import inspect
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import discord
from discord import app_commands

from bot.app import App
from bot.chat.channels import lessons_here
from bot.chat.clicks import Handler
from bot.chat.handling import answer, require_teacher
from bot.chat.message_command import MessageCommand
from bot.chat.turn import Refusal, Turn
from bot.errors import StoreError
from corpus.own import model_name
from engine.loading import LLM
from quizzes.wording import Language, Text

# Given what has been typed so far, it offers {value: label}.
Suggester = Callable[[Turn, str], Awaitable[dict[str, str]]]

_LONGEST_VALUE = 4000  # what a form's field holds, should the value need correcting
_MOST_SUGGESTIONS = 25
_LONGEST_SUGGESTION = 100
_LOCALES: dict[discord.Locale, Language] = {
    discord.Locale.french: "fr",
    discord.Locale.american_english: "en",
    discord.Locale.british_english: "en",
}


class SlashOption(NamedTuple):
    name: str
    description: Text
    kind: object = str  # or int, bool, or a Literal of the choices
    suggest: Suggester | None = None
    required: bool = False

    def parameter(self) -> inspect.Parameter:
        return inspect.Parameter(
            self.name,
            inspect.Parameter.KEYWORD_ONLY,
            default=inspect.Parameter.empty if self.required else None,
            annotation=app_commands.Range[str, 1, _LONGEST_VALUE]
            if self.kind is str
            else self.kind,
        )


class Group(NamedTuple):
    name: str
    description: Text


@dataclass(frozen=True)
class Slash:
    """A slash command. Its handler takes a `Turn`, and the options that were given by name."""

    name: str
    description: Text
    handler: Handler
    options: Sequence[SlashOption] = ()
    # "lab" is everyone in a lesson's channel or a DM, and the learner alone elsewhere
    # or with the option `private`.
    audience: Literal["private", "lab", "everyone"] = "private"
    teachers: bool = False
    group: Group | None = None

    @property
    def full_name(self) -> str:
        return f"{self.group.name} {self.name}" if self.group else self.name

    def build(self, app: App) -> app_commands.Command[Any, ..., None]:
        callback = _callback(app, self)
        descriptions = {it.name: described(app, it.description) for it in self.options}
        command: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=self.name,
            description=described(app, self.description),
            callback=app_commands.describe(**descriptions)(callback),
            auto_locale_strings=False,
        )
        for option in self.options:
            if option.suggest:
                command.autocomplete(option.name)(_completer(app, option.suggest, self.teachers))
        return command


Command = Slash | MessageCommand


def add_commands(
    tree: app_commands.CommandTree[Any], app: App, commands: Sequence[Command]
) -> None:
    slashes = [it for it in commands if isinstance(it, Slash)]
    groups = {
        group: app_commands.Group(
            name=group.name,
            description=described(app, group.description),
            auto_locale_strings=False,
        )
        for group in dict.fromkeys(slash.group for slash in slashes)
        if group
    }
    for command in commands:
        if isinstance(command, Slash) and command.group:
            groups[command.group].add_command(command.build(app))
        else:
            tree.add_command(command.build(app))
    for group in groups.values():
        tree.add_command(group)


def _callback(app: App, command: Slash) -> Any:
    async def callback(interaction: discord.Interaction, **options: Any) -> None:
        turn, given = Turn(app, interaction), {k: v for k, v in options.items() if v is not None}
        private = given.pop("private", False) or stays_private(given.get("model"))
        lab = command.audience == "lab" and not private
        turn.public = command.audience == "everyone" or (lab and is_lab_channel(turn))
        await answer(turn, lambda turn: command.handler(turn, **given), teachers=command.teachers)

    # discord.py reads a command's options from its callback's signature.
    first, _ = inspect.signature(callback).parameters.values()
    signature = inspect.Signature([first, *(option.parameter() for option in command.options)])
    callback.__signature__ = signature  # type: ignore[attr-defined]
    return callback


class Translator(app_commands.Translator):
    """Descriptions only: one name for everyone lets people help each other."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: Any
    ) -> str | None:
        text: Text | None = string.extras.get("text")
        return text.render(_LOCALES[locale]) if text and locale in _LOCALES else None


def is_lab_channel(turn: Turn) -> bool:
    return turn.interaction.guild_id is None or bool(lessons_here(turn.course, turn.interaction))


def stays_private(model: str | None) -> bool:
    """What the LLM writes is unfiltered. This goes by its name, as it may not have loaded yet."""
    return model_name(model or "") == LLM


def described(app: App, text: Text) -> app_commands.locale_str:
    return app_commands.locale_str(text.render(app.config.language), text=text)


def _completer(app: App, suggester: Suggester, teachers: bool) -> Any:
    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        turn = Turn(app, interaction)
        offers: dict[str, str] = {}
        # The command itself will tell the learner.
        with suppress(StoreError, Refusal):
            await turn.identify()
            if teachers:
                require_teacher(turn)
            offers = await suggester(turn, typed)
        return [
            app_commands.Choice(name=label[:_LONGEST_SUGGESTION], value=value)
            for value, label in offers.items()
            if len(value) <= _LONGEST_SUGGESTION
        ][:_MOST_SUGGESTIONS]

    return complete
