"""/progress and /restore."""

from quizzes.wording import Text

TITLE = Text(
    "{done:leçon validée/leçons validées} sur {total}",
    "{done} of {total:lesson/lessons} validated",
)
EARNED = Text("validée", "validated")
RESTORED = Text("restaurée par un code", "restored from a code")
TO_DO = Text("à valider", "to validate")
LOCKED = Text("s’ouvre après {missing}", "opens after {missing}")
ATTEMPTS = Text("{count:tentative/tentatives}", "{count:attempt/attempts}")
UNDER_WAY = Text("quiz en cours", "quiz under way")
MORE_LESSONS = Text("Autres leçons", "More lessons")

CODE = Text("**Votre code de restauration**", "**Your restore code**")
CODE_HELP = Text(
    "Gardez-le pour vous. Avec `/restore`, il ramène votre progression sur n’importe quel compte.",
    "Keep it to yourself. With `/restore`, it brings your progress to any account.",
)
COPY = Text("Code à copier", "Code to copy")
MY_DATA = Text("Mes données", "My data")
EXPORT = Text("Exporter", "Export")
EXPORTED = Text(
    "Voici tout ce que le bot garde sur vous. Ce fichier est privé.",
    "Here is all that the bot keeps about you. This file is private.",
)
REPLACE = Text("Remplacer mon code", "Replace my code")
REPLACE_ASK = Text(
    "### Remplacer votre code ?\nIl cessera de fonctionner, ses versions précédentes aussi. "
    "Votre progression ne change pas.\n-# Un code d’avant un effacement de vos données n’est plus "
    "lié à vous, et reste valable.",
    "### Replace your code?\nIt will stop working, and so will its earlier versions. "
    "Your progress stays as it is.\n-# A code from before your data was erased is no longer tied "
    "to you, and stays valid.",
)
REPLACE_YES = Text("Oui, le remplacer", "Yes, replace it")
REPLACED = Text(
    "### Code remplacé\nL’ancien ne fonctionne plus.",
    "### Code replaced\nThe old one no longer works.",
)
ERASE = Text("Tout effacer", "Erase everything")
ERASE_ASK = Text(
    "### Effacer toutes vos données ?\nVos leçons, vos réponses, votre visite, vos défis et vos "
    "essais seront supprimés. Un rôle déjà reçu sur le serveur reste.",
    "### Erase all of your data?\nYour lessons, answers, tour, challenges and runs will be "
    "deleted. A role that you were given on the server stays.",
)
KEEP_CODE = Text(
    "**Notez ce code.** Lui seul ramènera vos leçons validées, sans le reste.",
    "**Write this code down.** Only it will bring back your validated lessons, and nothing else.",
)
KILL_CODE = Text(
    "Pour qu’un code déjà partagé ne marche plus, remplacez-le d’abord.",
    "To stop a code that you have shared from working, replace it first.",
)
CONFIRM = Text("Confirmer…", "Confirm…")
LAST_CODE = Text(
    "**Notez ce code** : il ne sera plus affiché. Avec `/restore`, il ramène les leçons "
    "que vous aviez validées.",
    "**Write this code down**: it will not be shown again. With `/restore`, it brings back the "
    "lessons that you had validated.",
)
ROLE_STAYS = Text(
    "Un rôle déjà reçu reste : seule l’équipe du serveur peut le retirer.",
    "A role that you were given stays: only the server’s team can take it away.",
)
ERASE_YES = Text("Oui, tout effacer", "Yes, erase everything")
ERASED = Text(
    "### Données effacées\nVous pouvez repartir de zéro quand vous voulez, avec `/quiz`.",
    "### Data erased\nYou can start afresh whenever you like, with `/quiz`.",
)

RESTORED_TITLE = Text("### Progression restaurée", "### Progress restored")
AND_MORE = Text("et {count} de plus", "and {count} more")
NOTHING_NEW = Text(
    "### Code valide\nVotre progression est déjà à jour. Ce code porte :",
    "### Valid code\nYour progress is already up to date. This code carries:",
)
NOTHING_RESTORED = Text("### Code valide, rien d’ajouté", "### Valid code, nothing added")
NO_LESSON = Text(
    "**Ce code ne porte aucune leçon** : il date d’avant toute validation. Le code change à chaque "
    "leçon validée. Cherchez-en un plus récent, ou repassez le `/quiz`.",
    "**This code carries no lesson**: it dates from before any was validated. The code changes "
    "with each lesson validated. Look for a later one, or take the `/quiz` again.",
)
NOT_OFFERED = Text(
    "Ce code porte une leçon que le bot ne propose pas ici en ce moment. Gardez-le.",
    "This code carries a lesson that the bot does not offer here just now. Keep it.",
)
CODE_CHANGED = Text(
    "**Votre code a changé** : notez celui-ci, qui porte cette leçon.",
    "**Your code has changed**: write down this one, which carries this lesson.",
)
CODE_FAULTS = {
    "shape": Text(
        "Ce n’est pas un code de restauration : il doit commencer par `MINILAB-` et compter trois "
        "parties. Vous trouverez le vôtre dans `/progress`, sur votre ancien compte.",
        "This is not a restore code: it should start with `MINILAB-` and have three parts. "
        "Yours is in `/progress`, on your old account.",
    ),
    "site": Text(
        "Ce code a la forme de ceux du **site du cours**, que le bot ne sait pas lire : "
        "chacun garde sa propre progression. Pour valider la leçon ici, "
        "répondez aux trois questions de `/quiz`. S’il vient du bot, il lui manque sa fin.",
        "This code has the shape of the **course website**’s, which the bot cannot read: "
        "each keeps its own progress. To validate the lesson here, "
        "answer the three questions in `/quiz`. If it came from the bot, its end is missing.",
    ),
    "proof": Text(
        "Ce code n’est pas reconnu. Il contient sans doute une faute de frappe, ou bien il vient "
        "d’un autre bot MiniLab. Vérifiez-le : sa dernière partie compte 16 caractères.",
        "This code is not recognised. It probably has a typing slip, or it comes from another "
        "MiniLab bot. Check it: its last part has 16 characters.",
    ),
}
YOU_TYPED = Text("Vous avez saisi : {code}", "You typed: {code}")
CODE_REPLACED = Text(
    "Ce code a été remplacé par son propriétaire. Utilisez le nouveau, "
    "affiché dans son `/progress`.",
    "This code was replaced by its owner. Use the new one, shown in their `/progress`.",
)
TOO_MANY_GUESSES = Text(
    "Trop de codes erronés. Réessayez dans {minutes:minute/minutes}.",
    "Too many wrong codes. Try again in {minutes:minute/minutes}.",
)

SKILLS = Text("**Vos compétences**\n-# {lesson}", "**Your skills**\n-# {lesson}")
SKILLS_KEY = Text(
    "Bonnes réponses, sur les {recent} dernières au plus",
    "Right answers, out of the last {recent} at most",
)
DUE = Text("à revoir", "to review")
OTHER_SKILLS = Text("Une autre leçon…", "Another lesson…")
