"""The labels that /help and the welcome card share."""

from quizzes.wording import Text

ASK = Text("Poser une question", "Ask a question")
GENERATE = Text("Générer", "Generate")
GUIDED_TOUR = Text("Visite guidée", "Guided tour")
LAB_IS_ELSEWHERE = Text(
    "Le laboratoire et sa visite guidée appartiennent à la leçon 09.",
    "The lab and its guided tour belong to lesson 09.",
)
