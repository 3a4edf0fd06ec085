"""The messages that several of this feature's modules use."""

from quizzes.wording import Text

ALL_QUESTIONS = Text("Toutes les questions", "All the questions")
NEXT_QUESTION = Text("Autre question", "Ask another")
YOUR_QUESTION = Text("Votre question", "Your question")
ASK_CHANNEL = Text("Demander au salon", "Ask the channel")
WHO_SEES = Text(
    "Le salon verra votre nom et votre question. Les enseignants en gardent la liste.",
    "The channel will see your name and your question. The teachers keep a list of these.",
)
