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
UNDER_WAY = Text("une en cours", "one under way")
MORE_LESSONS = Text("Autres leçons", "More lessons")

CODE = Text("**Votre code de restauration**", "**Your restore code**")
CODE_HELP = Text(
    "Gardez-le pour vous. Avec `/restore`, il ramène votre progression sur n’importe quel compte.",
    "Keep it to yourself. With `/restore`, it brings your progress to any account.",
)
COPY = Text("Copier le code", "Copy the code")
MY_DATA = Text("Mes données", "My data")
EXPORT = Text("Exporter", "Export")
EXPORTED = Text(
    "Voici tout ce que le bot garde sur vous. Ce fichier est privé.",
    "Here is all that the bot keeps about you. This file is private.",
)
REPLACE = Text("Remplacer mon code", "Replace my code")
REPLACE_ASK = Text(
    "### Remplacer votre code ?\nTous vos anciens codes cesseront de fonctionner. "
    "Votre progression ne change pas.",
    "### Replace your code?\nAll of your old codes will stop working. "
    "Your progress stays as it is.",
)
REPLACE_YES = Text("Oui, le remplacer", "Yes, replace it")
REPLACED = Text(
    "### Code remplacé\nLes anciens ne fonctionnent plus.",
    "### Code replaced\nThe old ones no longer work.",
)
ERASE = Text("Tout effacer", "Erase everything")
ERASE_ASK = Text(
    "### Effacer toutes vos données ?\nVotre progression, vos réponses et vos essais seront "
    "supprimés, sans retour possible. Un code que vous avez noté restaurera encore vos leçons : "
    "pour l’en empêcher, remplacez-le d’abord.",
    "### Erase all of your data?\nYour progress, answers and runs will be deleted for good. "
    "A code that you wrote down will still restore your lessons: to prevent that, "
    "replace it first.",
)
ERASE_YES = Text("Oui, tout effacer", "Yes, erase everything")
ERASED = Text(
    "### Données effacées\nVous pouvez repartir de zéro quand vous voulez, avec `/quiz`.",
    "### Data erased\nYou can start afresh whenever you like, with `/quiz`.",
)

RESTORED_TITLE = Text("### Progression restaurée", "### Progress restored")
AND_MORE = Text("et {count} de plus", "and {count} more")
NOTHING_NEW = Text(
    "### Code valide\nIl n’apporte rien que vous n’ayez déjà.",
    "### Valid code\nIt holds nothing that you do not already have.",
)
NOT_OFFERED = Text(
    "Ce code porte aussi une leçon que le bot ne propose pas en ce moment. Gardez-le.",
    "This code also carries a lesson that the bot does not offer just now. Keep it.",
)
CODE_FAULTS = {
    "shape": Text(
        "Ce n’est pas un code de restauration : il doit commencer par `MINILAB-` et compter trois "
        "parties. Vous trouverez le vôtre dans `/progress`, sur votre ancien compte.",
        "This is not a restore code: it should start with `MINILAB-` and have three parts. "
        "Yours is in `/progress`, on your old account.",
    ),
    "site": Text(
        "Ce code vient du **site du cours**, et le bot ne sait pas le lire : "
        "chacun garde sa propre "
        "progression. Pour valider la leçon ici, répondez aux trois questions de `/quiz`.",
        "This code comes from the **course website**, and the bot cannot read it: each keeps its "
        "own progress. To validate the lesson here, answer the three questions in `/quiz`.",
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
