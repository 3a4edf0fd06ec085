"""Messages shared by this feature's cards."""

from bot.chat.slash import Group
from quizzes.wording import Text

LEARNERS = Text("{count:élève/élèves}", "{count:learner/learners}")
COURSE = Group("course", Text("Outils des enseignants", "Teachers’ tools"))
SUMMARY = Text("Synthèse", "Summary")
BY_LEARNER = Text("Par élève", "By learner")
WAITING = Text("En attente", "Waiting")
OWN_ANSWERS = Text("Vos réponses", "Your answers")
QUESTION_GONE = Text(
    "Cette question n’est plus dans le rapport : elle a expiré, ou a été effacée.",
    "This question is no longer in the report: it has expired, or was erased.",
)
ANSWER_GONE = Text(
    "Cette réponse a été supprimée. Si `/ask` la propose encore, lancez `/course reload`.",
    "This answer has been deleted. If `/ask` still offers it, run `/course reload`.",
)
STATES = {
    "earned": Text("réussie", "earned"),
    "restored": Text("restaurée", "restored"),
    "stuck": Text("en difficulté", "stuck"),
    "started": Text("commencée", "started"),
    "none": Text("pas commencée", "not started"),
}
