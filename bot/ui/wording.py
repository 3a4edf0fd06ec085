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
ENTRIES = {
    "why": (
        Text("Pourquoi ce token ?", "Why this token?"),
        Text("Chaque choix, pas à pas", "Each choice, step by step"),
    ),
    "decode": (
        Text("Soyez le décodeur", "Be the decoder"),
        Text("Choisissez chaque token", "Pick each token yourself"),
    ),
    "spin": (
        Text("Lancer 1 000 fois", "Spin 1,000 times"),
        Text("Le hasard suit-il la roue ?", "Does chance follow the wheel?"),
    ),
    "compare": (
        Text("Même seed, un changement", "Same seed, one change"),
        Text("Où les textes se séparent", "Where the texts part"),
    ),
    "temperatures": (
        Text("De T = 0 à T = 2", "From T = 0 to T = 2"),
        Text("Cinq textes, une seed", "Five texts, one seed"),
    ),
    "contexts": (
        Text("Selon le contexte", "By context length"),
        Text("Plus ou moins de mémoire", "More or less memory"),
    ),
    "faults": (
        Text("Boucles et mots inventés", "Loops and invented words"),
        Text("Trop froid, trop chaud", "Too cold, too hot"),
    ),
    "beams": (
        Text("Recherche en faisceau", "Beam search"),
        Text("Plusieurs pistes à la fois", "Several paths at once"),
    ),
    "versus": (
        Text("Comptage contre LLM", "Count model against LLM"),
        Text("Mêmes réglages, deux modèles", "Same settings, two models"),
    ),
    "share": (
        Text("Partager", "Share"),
        Text("Poser une question au salon", "Ask the channel about it"),
    ),
    "code": (
        Text("En code", "As code"),
        Text("Commande, OpenAI, transformers", "Command, OpenAI, transformers"),
    ),
}
PREVIOUS_PAGE = Text("‹ Précédent", "‹ Previous")
NEXT_PAGE = Text("Suivant ›", "Next ›")
ABSENT_WORDS = Text(
    "En gras : les mots absents du texte d’origine (le corpus). Certains existent bel et bien.",
    "In bold: words absent from the original text (the corpus). Some of them are real words.",
)
COMMANDS = {
    "lab": Text(
        "La leçon en visite guidée, puis des défis", "A guided tour of the lesson, then challenges"
    ),
    "generate": Text(
        "Générer un texte et le comparer au glouton", "Generate a text and compare it with greedy"
    ),
    "temperature": Text(
        "Voir l’effet de T, top-k et top-p sur le prochain token",
        "See what T, top-k and top-p do to the next token",
    ),
    "quiz": Text("Valider la leçon en trois questions", "Validate the lesson in three questions"),
    "progress": Text(
        "Voir votre progression et votre code de restauration",
        "See your progress and your restore code",
    ),
    "restore": Text("Retrouver une progression avec son code", "Bring back progress with its code"),
    "live": Text("Enseignants : faire voter la classe", "Teachers: have the class vote"),
    "course": Text("Outils des enseignants", "Teachers’ tools"),
    "course report": Text("Où en est la classe", "Where the class stands"),
    "course export": Text("Les résultats de la classe en CSV", "The class’s results as CSV"),
    "course reload": Text("Recharger les fichiers de leçon", "Load the lesson files again"),
    "course preview": Text(
        "Relire une leçon avant de la recharger", "Read a lesson before loading it"
    ),
    "language": Text("Français ou English", "Français or English"),
    "help": Text("Par où commencer, et ce que le bot garde", "Where to start, and what is stored"),
}
OPTIONS = {
    "kind": Text(
        "Une question, ou la roue que chacun lance une fois",
        "A question, or the wheel that everyone spins once",
    ),
    "question": Text(
        "La question. Sinon : une au hasard.", "The question. Otherwise: one at random."
    ),
    "code": Text("Votre code, MINILAB-…", "Your code, MINILAB-…"),
    "lesson": Text(
        "La leçon. Sinon : celle du salon, ou la prochaine.",
        "The lesson. Otherwise: the channel’s, or the next one.",
    ),
    "language": Text("La langue du bot, pour vous", "The bot’s language, for you"),
}
NOTHING_DRAWN = Text(
    "À T = 0, rien n’est tiré au sort : le favori gagne toujours.",
    "At T = 0 nothing is drawn: the favourite always wins.",
)
BEFORE = Text("Avant", "Before")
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
