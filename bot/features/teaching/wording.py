"""What several of this feature's cards say."""

from quizzes.wording import Text

LEARNERS = Text("{count:élève/élèves}", "{count:learner/learners}")
COMPUTED = Text("Question calculée", "Computed question")
