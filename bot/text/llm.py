"""The real language model."""

from bot.text.common import RESTARTING
from quizzes.wording import Text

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
BUSY = {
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
UNAVAILABLE = Text(
    "Ce modèle est en panne. Réessayez, et prévenez l’équipe du cours si cela dure.",
    "This model is out of order. Try again, and tell the course team if it goes on.",
)
CLASSES_ONLY = Text(
    "Le LLM est réservé aux classes : utilisez-le dans un serveur du cours "
    "(`MINILAB_COURSE_GUILDS`).",
    "The LLM is for the classes only: use it in one of the course’s servers "
    "(`MINILAB_COURSE_GUILDS`).",
)
SPACE_DROPPED = Text(
    "Espace final retiré : chez un LLM, l’espace fait partie du token suivant.",
    "Final space removed: for an LLM, the space is part of the next token.",
)
SHORTENED = Text(
    "Ramené à {count} tokens, car ce modèle est lent.",
    "Cut down to {count} tokens, as this model is slow.",
)
UNFILTERED = Text(
    "Texte non filtré, privé tant que vous ne le partagez pas.",
    "Unfiltered text, private until you share it.",
)

VERSUS_TITLE = Text("Deux modèles, un seul décodeur", "Two models, one decoder")
VERSUS_LESSON = Text(
    "Les réglages et les tirages sont les mêmes. Seules les probabilités changent, "
    "et la taille des tokens.",
    "The settings and the draws are the same. Only the probabilities differ, "
    "and the size of the tokens.",
)
COUNT_MODEL = Text("Modèle par comptage", "Count model")
REAL_MODEL = Text("Vrai LLM", "Real LLM")
FIRST_TOKENS = Text(
    "{size} tokens possibles. Ses premiers : {tokens}",
    "{size} possible tokens. Its first ones: {tokens}",
)
OPEN = Text("Ouvrir : {model}", "Open: {model}")
