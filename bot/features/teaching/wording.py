"""What several of this feature's cards say."""

from bot.chat.slash import Group
from quizzes.wording import Text

LEARNERS = Text("{count:élève/élèves}", "{count:learner/learners}")
COURSE = Group("course", Text("Outils des enseignants", "Teachers’ tools"))
SUMMARY = Text("Synthèse", "Summary")
BY_LEARNER = Text("Par élève", "By learner")
STATES = {
    "earned": Text("réussie", "earned"),
    "restored": Text("restaurée", "restored"),
    "stuck": Text("en difficulté", "stuck"),
    "started": Text("commencée", "started"),
    "none": Text("pas commencée", "not started"),
}
