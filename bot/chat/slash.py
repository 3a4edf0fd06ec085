"""Turning a handler into a slash command, described in both languages."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeVar

import discord
from discord import app_commands

from bot.app import App
from bot.chat import undocumented
from bot.chat.clicks import Handler
from bot.chat.failures import log_crash
from bot.chat.handling import answer, require_teacher
from bot.chat.message_command import MessageCommand
from bot.chat.translation import described
from bot.chat.turn import Refusal, Turn
from bot.errors import StoreError
from bot.ui.cards import LONGEST_FIELD, LONGEST_OPTION, MOST_OPTIONS
from quizzes.wording import Text

# A suggester takes what has been typed so far, and returns {value: label}.
Suggester = Callable[[Turn, str], Awaitable[dict[str, str]]]
_Listed = TypeVar(
    "_Listed",
    bound=app_commands.Command[Any, ..., None] | app_commands.Group | app_commands.ContextMenu,
)

_LONGEST_VALUE = LONGEST_FIELD  # a refused value has to fit the form that corrects it
_SECONDS_TO_SUGGEST = 2  # suggestions cannot be deferred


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
    # Who sees the reply. A function is given the options, and returns True if everyone does.
    audience: Literal["private", "everyone"] | Callable[[Turn, dict[str, Any]], bool] = "private"
    teachers: bool = False
    group: Group | None = None
    enrols: bool = True  # whether using it puts someone on the class list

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
    groups: dict[Group, list[Slash]] = {}
    for command in commands:
        if isinstance(command, Slash) and command.group:
            groups.setdefault(command.group, []).append(command)
        elif command.teachers:
            tree.add_command(_for_teachers(app, command.build(app)))
        else:
            tree.add_command(command.build(app))
    for (name, description), members in groups.items():
        group = app_commands.Group(
            name=name, description=described(app, description), auto_locale_strings=False
        )
        for member in members:
            group.add_command(member.build(app))
        tree.add_command(_for_teachers(app, group) if all(it.teachers for it in members) else group)


def _for_teachers(app: App, command: _Listed) -> _Listed:
    """Hide the command from learners. Admins can undo that, so each use is checked too."""
    command.allowed_contexts = app_commands.AppCommandContext(
        guild=True, dm_channel=False, private_channel=False
    )
    # A bot cannot restrict a command to a role, so with a teacher role it stays visible to all.
    if not app.config.teacher_roles:
        command.default_permissions = discord.Permissions(manage_guild=True)
    return command


def _callback(app: App, command: Slash) -> Any:
    async def callback(interaction: discord.Interaction, **options: Any) -> None:
        turn, given = Turn(app, interaction), {k: v for k, v in options.items() if v is not None}
        audience = command.audience
        turn.public = audience(turn, given) if callable(audience) else audience == "everyone"
        await answer(
            turn,
            lambda turn: command.handler(turn, **given),
            teachers=command.teachers,
            enrols=command.enrols,
        )

    undocumented.declare_options(callback, [option.parameter() for option in command.options])
    return callback


def _completer(app: App, suggester: Suggester, teachers: bool) -> Any:
    async def complete(
        interaction: discord.Interaction, typed: str
    ) -> list[app_commands.Choice[str]]:
        turn = Turn(app, interaction)
        offers: dict[str, str] = {}
        try:
            turn.profile = await app.profiles.of(turn.user_id)
            async with asyncio.timeout(_SECONDS_TO_SUGGEST):
                await turn.check_membership()
            if teachers:
                require_teacher(turn)
            offers = await suggester(turn, typed)
        except (StoreError, Refusal, TimeoutError):
            pass  # suggestions cannot show an error; running the command will
        except Exception as error:
            log_crash(error)
        return [
            app_commands.Choice(name=label[:LONGEST_OPTION], value=value)
            for value, label in offers.items()
            if len(value) <= LONGEST_OPTION
        ][:MOST_OPTIONS]

    return complete
