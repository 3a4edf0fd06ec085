"""Messages shared by this feature's cards."""

from quizzes.wording import Text

LESSONS_A_PAGE = 6  # as many as fit on a card, with their links

EARN_THE_ROLE = Text(
    "Un code ne donne pas le rôle de la leçon. Trois bonnes réponses à `/quiz` vous le donneront.",
    "A code does not give the lesson’s role. Three right answers in `/quiz` will earn it.",
)
SHIPPED_PASS_ONLY = Text(
    "Vous avez validé la version du bot, mais ce cours a ses propres questions.",
    "You validated the bot’s version, but this course has its own questions.",
)
