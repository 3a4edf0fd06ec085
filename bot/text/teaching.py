"""/course and /live, and what learners are told of them."""

from quizzes.wording import Text

JOINED = Text(
    "👋 Vous rejoignez la classe de ce serveur. Ses enseignants voient votre nom et les résultats "
    "des quiz que vous faites ici ou en message privé.",
    "👋 You are joining this server’s class. Its teachers see your name and the results of the "
    "quizzes that you take here or in direct messages.",
)
NOT_A_COURSE = Text(
    "Les outils d’enseignant ne fonctionnent que dans les serveurs du cours. Pour en ajouter un, "
    "la personne qui héberge le bot met son identifiant dans `MINILAB_COURSE_GUILDS`.",
    "Teacher tools work only in the course’s servers. To add one, "
    "whoever hosts the bot puts its id in `MINILAB_COURSE_GUILDS`.",
)
NOT_A_TEACHER = Text(
    "C’est réservé aux enseignants : il faut la permission « Gérer le serveur », "
    "ou le rôle indiqué dans `MINILAB_TEACHER_ROLE`.",
    "This is for teachers: it takes the Manage Server permission, "
    "or the role named in `MINILAB_TEACHER_ROLE`.",
)

REPORT_TITLE = Text(
    "Leçon validée : {passed} sur {size}",
    "Lesson validated: {passed} of {size}",
)
REPORT_COUNTS = Text(
    "Commencée : **{started}**\nQuiz réussi : **{earned}**\nRestaurée par un code : "
    "**{restored}**\nEn difficulté ({after} échecs ou plus) : **{stuck}**",
    "Started: **{started}**\nQuiz passed: **{earned}**\nRestored from a code: "
    "**{restored}**\nStuck ({after} failures or more): **{stuck}**",
)
NO_ANSWERS = Text("Aucune réponse pour l’instant.", "No answers yet.")
FIRST_TRY = Text("Juste au 1er essai", "Right first time")
COMMON_MISTAKES = Text("**Erreurs les plus répandues**", "**Commonest mistakes**")
LEARNERS = Text("{count:élève/élèves}", "{count:learner/learners}")
BY_QUESTION = Text("Par question", "By question")
QUESTIONS_TITLE = Text(
    "### Les questions, de la plus ratée à la plus réussie", "### Questions, hardest first"
)
QUESTION_LINE = Text(
    "**{share:%}** au 1er essai, sur {tries}", "**{share:%}** right first time, of {tries}"
)
COMPUTED = Text("Question calculée", "Computed question")
REMOVED = Text("Question retirée depuis", "Question removed since")
MORE = Text("La suite", "More")
SUMMARY = Text("Synthèse", "Summary")
EXPORT = Text("Exporter en CSV", "Export as CSV")
EXPORTED = Text(
    "{count:élève/élèves}, avec une ligne par leçon. Ce fichier contient des noms : "
    "gardez-le pour l’équipe.",
    "{count:learner/learners}, with a row per lesson. This file holds names: "
    "keep it within the team.",
)
COLUMNS = Text(
    "Nom|Compte Discord|Leçon|Titre|État|Tentatives|Réponses|Réponses justes|Dernière "
    "tentative (UTC)|Réponses à l’entraînement|Réponses justes à l’entraînement",
    "Name|Discord account|Lesson|Title|Status|Attempts|Answers|Right answers|Last attempt (UTC)"
    "|Practice answers|Right practice answers",
)
STATES = {
    "earned": Text("réussie", "earned"),
    "restored": Text("restaurée", "restored"),
    "stuck": Text("en difficulté", "stuck"),
    "started": Text("commencée", "started"),
    "none": Text("pas commencée", "not started"),
}

ROLE_WAITING = Text(
    "⚠️ Rôle {role} en attente pour {learners} : {why}",
    "⚠️ Role {role} is pending for {learners}: {why}",
)
ROLE_FAILURES = {
    "permission": Text(
        "donnez au bot la permission « Gérer les rôles ».",
        "give the bot the Manage Roles permission.",
    ),
    "hierarchy": Text(
        "placez le rôle du bot au-dessus de celui-ci.", "move the bot’s role above this one."
    ),
    "absent": Text("compte absent du serveur.", "the account is not in the server."),
    "outage": Text(
        "Discord n’a pas répondu. Le bot réessaie.",
        "Discord did not answer. The bot is trying again.",
    ),
}
ROLE_UNKNOWN = Text(
    "⚠️ Le rôle {role} de `MINILAB_PASS_ROLES` n’existe dans aucun serveur du cours.",
    "⚠️ The role {role} in `MINILAB_PASS_ROLES` exists in none of the course’s servers.",
)
EARN_THE_ROLE = Text(
    "Un code ne donne pas le rôle de la leçon. Trois bonnes réponses à `/quiz` vous le donneront.",
    "A code does not give the lesson’s role. Three right answers in `/quiz` will earn it.",
)

RELOADED = Text("### {count:leçon chargée/leçons chargées}", "### {count:lesson/lessons} loaded")
REMOVED_LESSONS = Text(
    "⚠️ Retirées, car leur fichier n’est plus là : {ids}", "⚠️ Removed, as their file is gone: {ids}"
)
LESSON_UNKNOWN = Text(
    "⚠️ `MINILAB_PASS_ROLES` cite la leçon {lesson}, qui n’existe pas.",
    "⚠️ `MINILAB_PASS_ROLES` names the lesson {lesson}, which does not exist.",
)
WHEEL_OR_QUESTION = Text(
    "`temperature` et `top_p` règlent la roue, pas une question. Gardez l’un ou l’autre.",
    "`temperature` and `top_p` set the wheel, not a question. Keep one or the other.",
)
NO_COUNT = Text(
    "Le compteur ne bougera pas : le bot n’a pas accès à ce salon. Les votes comptent.",
    "The count will not move, as the bot cannot view this channel. Votes still count.",
)
BROKEN = Text(
    "### ⚠️ {count:problème/problèmes} dans les fichiers\nLes leçons en service n’ont pas changé.",
    "### ⚠️ {count:problem/problems} in the files\nThe running lessons are unchanged.",
)
PREVIEW = Text("Aperçu {number} sur {total}", "Preview {number} of {total}")
PREVIEW_NOTE = Text(
    "Lu dans le fichier. `/course reload` le met en service.",
    "Read from the file. `/course reload` puts it into service.",
)

LIVE_QUESTION = Text("📣 Question à la classe", "📣 A question for the class")
LIVE_AGAIN = Text("📣 Vote n° {number}", "📣 Vote {number}")
VOTES = Text(
    "**{count:vote/votes}** · le vôtre est privé, et modifiable",
    "**{count:vote/votes}** · yours is private, and can be changed",
)
REVEAL = Text("Révéler (prof)", "Reveal (teacher)")
VOTED = Text(
    "Votre vote : {choice}\n-# Vous pouvez en changer jusqu’au résultat.",
    "Your vote: {choice}\n-# You can change it until the result.",
)
CLOSED = Text(
    "Ce vote est clos. Attendez le prochain.", "This vote is closed. Wait for the next one."
)
FOLLOWED = Text(
    "La suite a déjà été lancée. Pour un autre tour, tapez `/live`.",
    "The next round has been started already. For another, type `/live`.",
)
NOTHING_TO_ASK = Text(
    "Aucune question à choix unique ou vrai/faux ne correspond. "
    "Choisissez dans la liste que propose `/live`.",
    "No single-choice or true/false question matches. Pick from the list that `/live` offers.",
)
LIVE_RESULT = Text(
    "Bonnes réponses : {right} sur {total}",
    "Right answers: {right} of {total}",
)
SLIP = Text("Piège : {name}", "Slip: {name}")
NTH_VOTE = Text("Vote n° {number}", "Vote {number}")
THE_VOTES = Text("Votes", "Votes")
REVOTE = Text("Revoter", "Vote again")
NEXT_ROUND = Text("Question suivante", "Next question")

WHEEL_TITLE = Text("🎡 La classe est la roue", "🎡 The class is the wheel")
WHEEL_INTRO = Text(
    "Quel token vient après {prompt} ? Chacun lance la roue une fois, "
    "puis on compare aux probabilités.",
    "Which token follows {prompt}? Everyone spins once, then we compare with the probabilities.",
)
SPINS = Text("**{count:lancer/lancers}**", "**{count:spin/spins}**")
SPIN = Text("Lancer la roue", "Spin the wheel")
DREW = Text(
    "Vous avez tiré {token}, qui avait {share:%} de chances.\n-# Un seul lancer par personne.",
    "You drew {token}, which had a {share:%} chance.\n-# One spin each.",
)
WHEEL_RESULT = Text("{token} : {seen} fois sur {total}", "{token}: {seen} of {total}")
WHEEL_LESSON = Text(
    "La roue lui donnait {share:%}. Plus il y a de lancers, plus les barres épousent les cadres.",
    "The wheel gave it {share:%}. The more spins, the better the bars fit the frames.",
)
WHEEL_KEY = Text("Barre : tirés · cadre : prévus", "Bar: drawn · frame: expected")
SPIN_AGAIN = Text("Relancer", "Spin again")
