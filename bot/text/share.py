"""Sharing a run, with people or as code."""

from quizzes.wording import Text

FORM_TITLE = Text("Partager dans le salon", "Share in the channel")
QUESTION = Text("Votre question", "Your question")
QUESTION_HELP = Text(
    "Le salon verra votre nom, le prompt, le texte et les réglages.",
    "The channel will see your name, the prompt, the text and the settings.",
)
ASKS = Text("**{who} demande :**", "**{who} asks:**")
SHARES = Text("**{who} partage un essai**", "**{who} shares a run**")
REPLAY = Text("Rejouer et explorer", "Replay and explore")
POSTED = Text("C’est publié dans {channel}.", "Posted in {channel}.")
NO_CHANNEL = Text(
    "Ce serveur n’a pas de salon textuel `#{channel}`. Demandez à l’équipe du cours de le créer.",
    "This server has no text channel `#{channel}`. Ask the course team to create it.",
)
NO_CHANNEL_FROM_DM = Text(
    "Le partage depuis un message privé n’est pas activé. "
    "Relancez `/generate` dans le salon de la leçon, avec la même seed.",
    "Sharing from a direct message is not set up. Run `/generate` again in the lesson’s channel, "
    "with the same seed.",
)
NOT_ALLOWED = Text(
    "Vous ne pouvez pas écrire dans le salon de la leçon, donc le bot ne le fera pas pour vous. "
    "Voyez avec l’équipe du cours.",
    "You cannot write in the lesson’s channel, so the bot will not do it for you. "
    "Ask the course team.",
)
BOT_REFUSED = Text(
    "Discord n’a pas laissé le bot écrire dans {channel}. Relancez `/generate` dans ce salon, "
    "avec la même seed.",
    "Discord did not let the bot write in {channel}. Run `/generate` again in that channel, "
    "with the same seed.",
)
TOO_MANY = Text(
    "Vous venez de partager plusieurs essais. Réessayez dans {minutes:minute/minutes}.",
    "You have just shared several runs. Try again in {minutes:minute/minutes}.",
)

CODE_TITLES = {
    "slash": Text("Ces réglages, en commande", "These settings, as a command"),
    "openai": Text("Ces réglages chez OpenAI", "These settings with OpenAI"),
    "transformers": Text("Ces réglages avec transformers", "These settings with transformers"),
}
CODE_TABS = {"slash": "/generate", "openai": "OpenAI", "transformers": "transformers"}
LACKS = Text("**Absent de cette API :** {names}.", "**Missing from this API:** {names}.")
CODE_NOTES = {
    "slash": Text("Collez-la dans Discord.", "Paste it into Discord."),
    "openai": Text(
        "Autre modèle, autre texte. La seed n’y est pas garantie, "
        "et les modèles de raisonnement refusent une partie de ces réglages.",
        "Another model, another text. The seed is not guaranteed there, "
        "and reasoning models refuse some of these settings.",
    ),
    "transformers": Text(
        "Autre modèle, autre texte. La séquence d’arrêt y reste dans le résultat.",
        "Another model, another text. There, the stop sequence stays in the result.",
    ),
}
IN_FILE = Text("Le code exact est dans le fichier.", "The exact code is in the file.")
