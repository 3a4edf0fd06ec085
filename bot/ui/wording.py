"""The messages that several features use."""

from quizzes.wording import Text

BUSY = Text(
    "Le bot est très sollicité. Appuyez de nouveau dans un instant.",
    "The bot is very busy. Press again in a moment.",
)
STALE = Text(
    "Ce bouton ne mène plus à rien. Relancez la commande, ou tapez `/help`.",
    "This button no longer leads anywhere. Run the command again, or type `/help`.",
)
CRASHED = Text(
    "Le bot a rencontré une erreur, qui ne vient pas de vous. "
    "Réessayez, et prévenez l’équipe du cours si elle revient.",
    "The bot hit an error, which is not your doing. "
    "Try again, and tell the course team if it comes back.",
)
RESTARTING = Text(
    "Le bot redémarre. Réessayez dans un instant.", "The bot is restarting. Try again in a moment."
)
PREVIOUS_PAGE = Text("‹ Précédent", "‹ Previous")
NEXT_PAGE = Text("Suivant ›", "Next ›")
ABSENT_WORDS = Text(
    "En gras : les mots absents du texte d’origine (le corpus). Certains existent bel et bien.",
    "In bold: words absent from the original text (the corpus). Some of them are real words.",
)
NOTHING_DRAWN = Text(
    "À T = 0, rien n’est tiré au sort : le favori gagne toujours.",
    "At T = 0 nothing is drawn: the favourite always wins.",
)
BEFORE = Text("Avant", "Before")
CHANCES = Text("Chances", "Chances")
AFTER = Text("Après", "After")
LLM_BUSY = {
    "stopping": RESTARTING,
    "yours": Text(
        "Le LLM travaille déjà pour vous. Attendez ce résultat, puis réessayez.",
        "The LLM is already working for you. Wait for that result, then try again.",
    ),
    "full": Text(
        "La file d’attente du LLM est pleine. Réessayez dans une minute.",
        "The LLM’s queue is full. Try again in a minute.",
    ),
    "slow": Text(
        "Le LLM a dépassé son temps de calcul. Réessayez avec un `max_tokens` plus petit.",
        "The LLM ran out of time. Try again with a smaller `max_tokens`.",
    ),
    "loading": Text(
        "Le LLM est encore en cours de chargement. Réessayez dans quelques minutes.",
        "The LLM is still loading. Try again in a few minutes.",
    ),
}
MODEL_UNAVAILABLE = Text(
    "Ce modèle est en panne. Réessayez, et prévenez l’équipe du cours si cela dure.",
    "This model is out of order. Try again, and tell the course team if it goes on.",
)
SPACE_DROPPED = Text(
    "Espace final retiré : chez un LLM, l’espace fait partie du token suivant.",
    "Final space removed: for an LLM, the space is part of the next token.",
)
CODE = Text("**Votre code de restauration**", "**Your restore code**")
COPY = Text("Code à copier", "Code to copy")
MY_DATA = Text("Mes données", "My data")
AND_MORE = Text("et {count} de plus", "and {count} more")
MY_PROGRESS = Text("Ma progression", "My progress")
TAKE_QUIZ = Text("Faire le quiz", "Take the quiz")
ROLE_FAILURES = {
    "permission": Text(
        "donnez au bot la permission « Gérer les rôles ».",
        "give the bot the Manage Roles permission.",
    ),
    "hierarchy": Text(
        "placez le rôle du bot au-dessus de celui-ci.", "move the bot’s role above this one."
    ),
    "absent": Text("compte absent du serveur.", "the account is not in the server."),
    "outage": Text(
        "Discord n’a pas répondu. Le bot réessaie.",
        "Discord did not answer. The bot is trying again.",
    ),
}
