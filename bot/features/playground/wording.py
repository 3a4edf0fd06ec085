"""What several of this feature's cards say."""

from quizzes.wording import Text

GREEDY = Text("Le glouton, pour comparer", "Greedy, to compare")
EDIT = Text("Modifier", "Edit")
