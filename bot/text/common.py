from quizzes.wording import Text

CANCEL = Text("Annuler", "Cancel")

TOO_FAST = Text(
    "Trop de demandes d’un coup. Réessayez dans {seconds:seconde/secondes}.",
    "Too many requests at once. Try again in {seconds:second/seconds}.",
)
BUSY = Text(
    "Le bot est très sollicité. Appuyez de nouveau dans un instant.",
    "The bot is very busy. Press again in a moment.",
)
STALE = Text(
    "Ce bouton ne mène plus à rien. Relancez la commande, ou tapez `/help`.",
    "This button no longer leads anywhere. Run the command again, or type `/help`.",
)
NOT_SAVED = Text(
    "La base de données du bot ne répond pas : cette action **n’a pas été enregistrée**. "
    "Réessayez dans un instant, et prévenez l’équipe du cours si cela dure.",
    "The bot’s database is failing, so this action **was not saved**. "
    "Try again in a moment, and tell the course team if it goes on.",
)
CRASHED = Text(
    "Le bot a rencontré une erreur, qui ne vient pas de vous. "
    "Réessayez, et prévenez l’équipe du cours si elle revient.",
    "The bot hit an error, which is not your doing. "
    "Try again, and tell the course team if it comes back.",
)
OLD_COMMAND = Text(
    "Cette commande a changé. Fermez Discord, rouvrez-le, puis réessayez.",
    "This command has changed. Close Discord, open it again, then retry.",
)
RESTARTING = Text(
    "Le bot redémarre. Réessayez dans un instant.", "The bot is restarting. Try again in a moment."
)
NOT_SHOWN = Text(
    "Discord a refusé d’afficher cette carte. Votre progression n’est pas touchée. Réessayez, "
    "au besoin en message privé au bot.",
    "Discord would not show this card. Your progress is unaffected. Try again, "
    "in a direct message to the bot if need be.",
)
