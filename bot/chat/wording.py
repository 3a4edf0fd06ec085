"""What the bot says when an interaction cannot go ahead."""

from quizzes.wording import Text

TOO_FAST = Text(
    "Trop de demandes d’un coup. Réessayez dans {seconds:seconde/secondes}.",
    "Too many requests at once. Try again in {seconds:second/seconds}.",
)
NOT_SAVED = Text(
    "La base de données du bot ne répond pas : cette action **n’a pas été enregistrée**. "
    "Réessayez dans un instant, et prévenez l’équipe du cours si cela dure.",
    "The bot’s database is failing, so this action **was not saved**. "
    "Try again in a moment, and tell the course team if it goes on.",
)
OLD_COMMAND = Text(
    "Cette commande a changé. Fermez Discord, rouvrez-le, puis réessayez.",
    "This command has changed. Close Discord, open it again, then retry.",
)
NOT_SHOWN = Text(
    "Discord a refusé d’afficher cette carte. Votre progression n’est pas touchée. Réessayez, "
    "au besoin en message privé au bot.",
    "Discord would not show this card. Your progress is unaffected. Try again, "
    "in a direct message to the bot if need be.",
)
STATUS = {
    "loading": Text(
        "⏳ Le modèle se charge, depuis {count} s.", "⏳ The model has been loading for {count} s."
    ),
    "waiting": Text(
        "⏳ En attente : {count:personne/personnes} devant vous.",
        "⏳ Waiting: {count:person/people} ahead of you.",
    ),
    "writing": Text(
        "✍️ Le modèle écrit : {count:token calculé/tokens calculés}.",
        "✍️ The model is writing: {count:token/tokens} worked out.",
    ),
}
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
TOO_MANY = Text(
    "Vous venez de partager plusieurs essais. Réessayez dans {minutes:minute/minutes}.",
    "You have just shared several runs. Try again in {minutes:minute/minutes}.",
)
JOINED = Text(
    "👋 Vous rejoignez la classe de ce serveur. Ses enseignants voient votre nom et les résultats "
    "des quiz que vous faites ici ou en message privé.",
    "👋 You are joining this server’s class. Its teachers see your name and the results of the "
    "quizzes that you take here or in direct messages.",
)
NOT_A_COURSE = Text(
    "Les outils d’enseignant ne fonctionnent que dans les serveurs du cours. Pour en ajouter un, "
    "la personne qui héberge le bot met son identifiant dans `MINILAB_COURSE_GUILDS`.",
    "Teacher tools work only in the course’s servers. To add one, "
    "whoever hosts the bot puts its id in `MINILAB_COURSE_GUILDS`.",
)
NOT_A_TEACHER = Text(
    "C’est réservé aux enseignants : il faut la permission « Gérer le serveur », "
    "ou le rôle indiqué dans `MINILAB_TEACHER_ROLE`.",
    "This is for teachers: it takes the Manage Server permission, "
    "or the role named in `MINILAB_TEACHER_ROLE`.",
)
POSTED = Text("C’est publié dans {channel}.", "Posted in {channel}.")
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
