"""What several of this feature's cards say."""

from bot.chat.slash import Group
from quizzes.wording import Text

LEARNERS = Text("{count:élève/élèves}", "{count:learner/learners}")
COMPUTED = Text("Question calculée", "Computed question")
COURSE = Group("course", Text("Outils des enseignants", "Teachers’ tools"))
