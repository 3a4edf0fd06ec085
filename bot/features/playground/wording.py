"""Messages shared by this feature's cards."""

from quizzes.wording import Text

GREEDY = Text("Le glouton, pour comparer", "Greedy, to compare")
EDIT = Text("Modifier", "Edit")
