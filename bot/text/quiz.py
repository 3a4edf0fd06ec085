from quizzes.wording import Text

QUESTION_OF = Text("Question {number} sur {total}", "Question {number} of {total}")
RESUMED = Text("Vous reprenez où vous en étiez.", "You are picking up where you left off.")
RULE = Text(
    "Un sans-faute valide la leçon. Tentatives illimitées.",
    "Getting them all right validates the lesson. Unlimited tries.",
)
SEVERAL = Text("-# Cochez toutes les bonnes réponses.", "-# Tick every right answer.")
PICK_SEVERAL = Text("Vos réponses…", "Your answers…")
TYPE_ANSWER = Text("Saisir ma réponse", "Type my answer")
YOUR_ANSWER_FIELD = Text("Votre réponse", "Your answer")
TYPING_HELP = {
    "percent": Text("Par exemple 25, 25 % ou 0,25", "For example 25, 25% or 0.25"),
    "number": Text("Un nombre, par exemple 3 ou 0,5", "A number, such as 3 or 0.5"),
    "text": Text("Un mot ou une courte expression", "A word or a short phrase"),
}
UNREADABLE = Text(
    "{given} ne se lit pas comme une réponse, et n’est pas compté. {help}.",
    "{given} cannot be read as an answer, and is not counted. {help}.",
)
RIGHT = Text("✅ Bonne réponse", "✅ Right")
WRONG = Text("❌ Ce n’est pas ça", "❌ Not this time")
YOU_ANSWERED = Text("**Votre réponse :** {answer}", "**Your answer:** {answer}")
THE_ANSWER = Text("**Bonne réponse :** {answer}", "**Right answer:** {answer}")
SECTION = Text("Leçon, section {number} : {title}", "Lesson, section {number}: {title}")
NEXT = Text("Question suivante", "Next question")
SEE_RESULT = Text("Voir mon résultat", "See my result")
GONE = Text(
    "Cette tentative n’existe plus. Tapez `/quiz` pour en commencer une.",
    "This attempt no longer exists. Type `/quiz` to start one.",
)
CLASS_ONLY = Text(
    "Cette leçon est réservée aux membres du serveur du cours. Reprenez-la là-bas, avec `/quiz`.",
    "This lesson is for the members of the course’s server. Pick it up there, with `/quiz`.",
)

PASSED = Text("🎉 Leçon validée : {total} sur {total}", "🎉 Lesson validated: {total} of {total}")
APART = Text(
    "Cette validation est celle du bot. Le site du cours garde sa propre progression, à part.",
    "This is the bot’s record. The course website keeps its own progress, apart from it.",
)
FAILED = Text("{score} sur {total}", "{score} of {total}")
TRY_AGAIN = Text(
    "Il faut un sans-faute pour valider. La prochaine tentative revient sur ce qui a manqué, "
    "avec d’autres questions.",
    "It takes them all to validate. The next try comes back to what you missed, "
    "with other questions.",
)
STILL_VALIDATED = Text("Votre leçon reste validée.", "Your lesson stays validated.")
ALREADY_VALIDATED = Text(
    "Leçon déjà validée : vous ne risquez rien.", "Already validated: you have nothing to lose."
)
RETRY = Text("Réessayer", "Try again")
MY_PROGRESS = Text("Ma progression", "My progress")
UNLOCKED = Text("🔓 Vous ouvrez **{lesson}**.", "🔓 This opens **{lesson}**.")
START_NEXT = Text("La suite", "What’s next")
LOCKED = Text(
    "**{lesson}** n’est pas encore accessible. Validez d’abord : {missing}.",
    "**{lesson}** is not open yet. First validate: {missing}.",
)
TAKE_QUIZ = Text("Faire le quiz", "Take the quiz")
UNKNOWN_LESSON = Text(
    "Aucune leçon ne correspond à {given}. Choisissez dans la liste que propose la commande.",
    "No lesson matches {given}. Pick from the list that the command offers.",
)

PRACTICE = Text("Entraînement", "Practice")
PRACTISE = Text("S’entraîner", "Practise")
NOTES = Text("Mémo", "Notes")
NOTES_SECTION = Text("Mémo, point {number} : {title}", "Notes, part {number}: {title}")
TO_LAB = Text("Voir au labo", "See in the lab")
MISTAKE = Text("**Le piège : {name}.** {correction}", "**The slip: {name}.** {correction}")
