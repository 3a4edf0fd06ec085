"""/language."""

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.slash import Slash, SlashOption
from bot.chat.turn import Turn
from bot.features.help.actions import Action
from bot.store import learners
from bot.ui import markdown as md
from bot.ui.cards import Button, Card, Row
from bot.ui.speaker import Speaker
from quizzes.wording import Language, Text

LANGUAGE_NAMES = {"fr": "Français", "en": "English"}
SPEAKING = Text("### Le bot vous parle en français", "### The bot speaks English to you")
CORPUS_STAYS = Text(
    "Les textes générés suivent la langue du modèle.",
    "Generated texts follow the model’s language: French, for Jules Verne.",
)


async def language(turn: Turn, language: Language | None = None) -> Reply:
    return await choose(turn, language) if language else language_card(turn.say)


COMMAND = Slash(
    "language",
    Text("Français ou English", "Français or English"),
    language,
    [
        SlashOption(
            "language", Text("La langue du bot, pour vous", "The bot’s language, for you"), Language
        )
    ],
)


@on(Action.LANGUAGE)
async def choose(turn: Turn, language: Language) -> Reply:
    await turn.app.db.write(learners.set_language, turn.user_id, language)
    turn.app.profiles.changed(turn.user_id)
    return language_card(Speaker(language))


def language_card(say: Speaker) -> Card:
    buttons = [
        Button(name, Action.LANGUAGE.id(language), emoji="✔️" if language == say.language else None)
        for language, name in LANGUAGE_NAMES.items()
    ]
    return Card([md.lines(say(SPEAKING), md.small(say(CORPUS_STAYS))), Row(*buttons)])
