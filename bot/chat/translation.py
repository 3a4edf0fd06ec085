"""Commands' descriptions, in the language of each person's Discord."""

from typing import Any

import discord
from discord import app_commands

from bot.app import App
from quizzes.wording import Language, Text

_LOCALES: dict[discord.Locale, Language] = {
    discord.Locale.french: "fr",
    discord.Locale.american_english: "en",
    discord.Locale.british_english: "en",
}


class Translator(app_commands.Translator):
    """Translates descriptions. Slash commands keep one name, so people can help each other."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: Any
    ) -> str | None:
        text: Text | None = string.extras.get("text")
        return text.render(_LOCALES[locale]) if text and locale in _LOCALES else None


def described(app: App, text: Text) -> app_commands.locale_str:
    return app_commands.locale_str(text.render(app.config.language), text=text)
