"""The messages that several of this feature's modules use."""

from quizzes.wording import Text

ALL_QUESTIONS = Text("Toutes les questions", "All the questions")
NEXT_QUESTION = Text("Autre question", "Ask another")
ASK_CHANNEL = Text("Demander au salon", "Ask the channel")
WHO_SEES = Text(
    "Si vous demandez au salon, votre nom y paraîtra. Les enseignants gardent ces questions.",
    "If you ask the channel, your name will show there. The teachers keep these questions.",
)
