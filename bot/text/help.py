"""/help, /language, and how commands describe themselves."""

from quizzes.wording import Text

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

HELP = Text(
    "### Comment un modèle choisit-il son prochain token ?\n"
    "Commencez par la visite guidée : tout s’y fait avec des boutons.",
    "### How does a model pick its next token?\nStart with the guided tour: "
    "it is all done with buttons.",
)
STORED_IN_SHORT = Text(
    "Le bot garde votre identifiant, vos réponses, votre progression et vos essais. "
    "Dans un serveur du cours, il garde aussi votre nom affiché, "
    "et les enseignants voient vos résultats.",
    "The bot keeps your id, your answers, your progress and your runs. "
    "In a course server it also keeps your display name, and the teachers see your results.",
)
STORED = Text(
    "### Ce que le bot garde sur vous\n"
    "- Votre identifiant Discord et votre langue.\n"
    "- Vos réponses, votre progression et votre code.\n"
    "- Vos prompts et réglages, pendant {days} jours, pour faire marcher les boutons.\n"
    "- Dans un serveur du cours, votre nom affiché. Ses enseignants voient les résultats de vos "
    "quiz faits là ou en message privé, mais pas vos votes.\n\n"
    "Quiconque a votre code voit votre progression et peut la copier.\n\n"
    "Ses sauvegardes sont gardées {backup_days} jours. Il ne lit pas vos messages et ne vous écrit "
    "jamais de lui-même.",
    "### What the bot keeps about you\n"
    "- Your Discord id and your language.\n"
    "- Your answers, your progress and your code.\n"
    "- Your prompts and settings, for {days} days, to make the buttons work.\n"
    "- In a course server, your display name. Its teachers see the results of your quizzes taken "
    "there or in direct messages, but not your votes.\n\n"
    "Whoever has your code sees your progress and can copy it.\n\n"
    "Its backups are kept for {backup_days} days. It does not read your messages, "
    "and never writes to you unasked.",
)
LANGUAGE_NAMES = {"fr": "Français", "en": "English"}
SPEAKING = Text("### Le bot vous parle en français", "### The bot speaks English to you")
CORPUS_STAYS = Text(
    "Les textes générés suivent la langue du modèle.",
    "Generated texts follow the model’s language: French, for Jules Verne.",
)
