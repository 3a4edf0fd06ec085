"""/lab: the guided tour and the challenges."""

from quizzes.wording import Text

WHERE = Text(
    "Étape {number} sur {total} · section {section} de la leçon",
    "Step {number} of {total} · section {section} of the lesson",
)
PREDICT = Text(
    "Faites votre pronostic : il n’est pas noté.", "Make your prediction: it is not marked."
)
FORESEEN = Text("✅ Bien vu : {answer}", "✅ Well predicted: {answer}")
SURPRISE = Text("💡 En fait : {answer}", "💡 In fact: {answer}")
YOU_PREDICTED = Text("Votre pronostic : {answer}", "Your prediction: {answer}")
STEP_LINE = Text("Il lit {context} → il écrit {token}", "It reads {context} → it writes {token}")
NEXT = Text("Étape suivante", "Next step")
END = Text("Terminer la visite", "Finish the tour")

DONE = Text("### Visite terminée", "### Tour complete")
QUIZ_IS_LEFT = Text(
    "Il ne reste qu’à valider la leçon, en trois questions. Les défis sont là pour le plaisir.",
    "All that is left is to validate the lesson, in three questions. The challenges are for fun.",
)
RUNNING = Text("Cumuls exacts : {totals}", "Exact running totals: {totals}")
CHALLENGES_DONE = Text(
    "**{done:défi réussi/défis réussis} sur {total}**",
    "**{done} of {total:challenge/challenges} met**",
)
PICK_CHALLENGE = Text("Choisir un défi…", "Pick a challenge…")
AGAIN = Text("Refaire la visite", "Take the tour again")
CHALLENGE = Text("Défi : {title}", "Challenge: {title}")
MET = Text("✅ Défi réussi", "✅ Challenge met")
NOT_YET = Text("Pas encore", "Not yet")
TRY = Text("Changer les réglages", "Change the settings")
HINT = Text("Indice", "Hint")
NEXT_CHALLENGE = Text("Défi suivant", "Next challenge")
ALL_CHALLENGES = Text("Tous les défis", "All challenges")

SUMMARY = Text(
    "🧪 **Laboratoire**\n-# visite : {steps} sur {all_steps} · défis : "
    "{challenges} sur {all_challenges}",
    "🧪 **Lab**\n-# tour: {steps} of {all_steps} · challenges: {challenges} of {all_challenges}",
)
RESTORED = Text(
    "🧪 {steps:étape/étapes} de la visite et {challenges:défi/défis}",
    "🧪 {steps:step/steps} of the tour and {challenges:challenge/challenges}",
)
START = Text("Visite guidée", "Guided tour")
