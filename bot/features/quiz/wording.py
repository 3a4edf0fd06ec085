"""Messages shared by this feature's cards."""

from quizzes.wording import Text

RULE = Text(
    "Un sans-faute valide la leçon. Tentatives illimitées.",
    "Getting them all right validates the lesson. Unlimited tries.",
)
