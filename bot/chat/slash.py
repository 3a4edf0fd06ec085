"""Turning a handler into a slash command, described in both languages."""

import functools
import inspect
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

import discord
from discord import app_commands

from bot.app import App
from bot.chat.channels import lessons_here
from bot.chat.clicks import Handler
from bot.chat.handling import answer, require_teacher
from bot.chat.turn import Refusal, Turn
from bot.errors import StoreError
from bot.runs import wording as settings_text
from bot.ui import wording as common
from corpus.own import model_name
from engine.loading import LLM
from quizzes.wording import Language, Text

# Given what has been typed so far, it offers {value: label}.
Suggester = Callable[[Turn, str], Awaitable[dict[str, str]]]

# The engine refuses what is out of range. These bounds only keep a value small enough for a form.
if TYPE_CHECKING:
    Typed = str | None
else:
    Typed = app_commands.Range[str, 1, 4000] | None

_MOST_SUGGESTIONS = 25
_LONGEST_SUGGESTION = 100
_LOCALES: dict[discord.Locale, Language] = {
    discord.Locale.french: "fr",
    discord.Locale.american_english: "en",
    discord.Locale.british_english: "en",
}


@dataclass(frozen=True)
class Slash:
    """The handler's parameters after `turn` are the command's options."""

    name: str
    handler: Handler
    suggest: Mapping[str, Suggester] = field(default_factory=dict)
    # "lab" is everyone in a lesson's channel or a DM, and the learner alone elsewhere.
    audience: Literal["private", "lab", "everyone"] = "private"
    teachers: bool = False

    def build(self, app: App) -> app_commands.Command[Any, ..., None]:
        @functools.wraps(self.handler)
        async def callback(interaction: discord.Interaction, **options: Any) -> None:
            turn = Turn(app, interaction)
            lab = self.audience == "lab" and not stays_private(options.get("model"))
            turn.public = self.audience == "everyone" or (lab and is_lab_channel(turn))
            await answer(turn, lambda turn: self.handler(turn, **options), teachers=self.teachers)

        _, *options = inspect.signature(self.handler).parameters
        helps = settings_text.HELP | common.OPTIONS
        app_commands.describe(**{name: described(app, helps[name]) for name in options})(callback)
        command: app_commands.Command[Any, ..., None] = app_commands.Command(
            name=self.name.split()[-1],
            description=described(app, common.COMMANDS[self.name]),
            callback=callback,
            auto_locale_strings=False,
        )
        for option, suggester in self.suggest.items():
            command.autocomplete(option)(_completer(app, suggester, self.teachers))
        return command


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
