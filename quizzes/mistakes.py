"""The slips that wrong choices are made from. Answers store these ids, so they never change."""

from typing import NamedTuple

from quizzes.wording import Text


class Mistake(NamedTuple):
    name: Text
    correction: Text


def _mistake(name_fr: str, name_en: str, fr: str, en: str) -> Mistake:
    return Mistake(Text(name_fr, name_en), Text(fr, en))


MISTAKES = {
    "first-listed": _mistake(
        "Ordre de la liste",
        "Going by the list’s order",
        "Seuls les scores classent les tokens.",
        "Only the scores rank the tokens.",
    ),
    "ignores-sign": _mistake(
        "Signe oublié",
        "Dropping the sign",
        "Un logit très négatif est un très mauvais score.",
        "A very negative logit is a very poor score.",
    ),
    "avoids-repeat": _mistake(
        "Répétition évitée",
        "Avoiding a repeat",
        "Sans pénalité, rien n’empêche d’écrire deux fois le même token.",
        "With no penalty, nothing stops a token from being written twice.",
    ),
    "repeats-last": _mistake(
        "Dernier token recopié",
        "Copying the last token",
        "Le glouton ne regarde que les scores de cette étape.",
        "Greedy looks only at this step’s scores.",
    ),
    "multiplies-by-t": _mistake(
        "Multiplier par T",
        "Multiplying by T",
        "On divise par T : c’est un petit T qui creuse les écarts.",
        "We divide by T: it is a small T that widens the gaps.",
    ),
    "ignores-t": _mistake(
        "Température oubliée",
        "Leaving T out",
        "Seul T = 1 laisse les valeurs telles quelles.",
        "Only T = 1 leaves the values as they are.",
    ),
    "adds-t": _mistake("Ajouter T", "Adding T", "T est un diviseur.", "T is a divisor."),
    "subtracts-t": _mistake(
        "Soustraire T", "Subtracting T", "T est un diviseur.", "T is a divisor."
    ),
    "divides-t": _mistake(
        "Division à l’envers",
        "Dividing the wrong way",
        "C’est le logit qu’on divise par T.",
        "It is the logit that is divided by T.",
    ),
    "divides-probabilities": _mistake(
        "Diviser les probabilités",
        "Dividing the probabilities",
        "T divise les logits. Les probabilités, elles, font toujours 100 % en tout.",
        "T divides the logits. The probabilities always total 100%.",
    ),
    "scales-probabilities": _mistake(
        "Multiplier les probabilités",
        "Multiplying the probabilities",
        "T agit sur les logits. Les probabilités, elles, font toujours 100 % en tout.",
        "T acts on the logits. The probabilities always total 100%.",
    ),
    "reverses-order": _mistake(
        "Classement inversé",
        "Reversing the ranking",
        "La température ne change jamais l’ordre des tokens.",
        "Temperature never changes the tokens’ order.",
    ),
    "cold-is-greedy": _mistake(
        "T bas pris pour T = 0",
        "Taking a low T for T = 0",
        "Tant que T dépasse 0, les autres tokens gardent une chance.",
        "As long as T is above 0, the other tokens keep a chance.",
    ),
    "hot-is-uniform": _mistake(
        "Chances rendues égales",
        "Making the chances equal",
        "Un T élevé réduit les écarts sans les effacer.",
        "A high T narrows the gaps without erasing them.",
    ),
    "draws-at-zero": _mistake(
        "Tirer au sort à T = 0",
        "Drawing at T = 0",
        "À T = 0, le tirage ne sert à rien.",
        "At T = 0, the draw is not used.",
    ),
    "zero-fails": _mistake(
        "Division par zéro",
        "Dividing by zero",
        "T = 0 est un cas prévu : on ne divise pas.",
        "T = 0 is a special case: nothing is divided.",
    ),
    "zero-flips": _mistake(
        "Température inversée",
        "Reversing temperature",
        "Plus T est bas, plus le favori domine.",
        "The lower T is, the more the favourite dominates.",
    ),
    "no-renormalisation": _mistake(
        "Renormalisation oubliée",
        "No renormalisation",
        "Après la coupe, les survivants doivent refaire 100 %.",
        "After the cut, the survivors must make 100% again.",
    ),
    "equal-shares": _mistake(
        "Parts égales",
        "Equal shares",
        "Chaque token garde une part à la mesure de sa probabilité.",
        "Each token keeps a slice in proportion to its probability.",
    ),
    "spreads-evenly": _mistake(
        "Reste partagé également",
        "Splitting the rest evenly",
        "La masse coupée se répartit selon le poids de chacun.",
        "The mass cut is shared by the weight of each.",
    ),
    "favourite-inherits": _mistake(
        "Tout au favori",
        "Giving it all to the favourite",
        "La masse coupée profite à tous les survivants.",
        "The mass cut goes to all the survivors.",
    ),
    "gives-mass": _mistake(
        "Masse gardée prise pour la part",
        "Giving the mass kept",
        "Ce total est le diviseur, pas le résultat.",
        "That total is the divisor, not the result.",
    ),
    "one-too-few": _mistake(
        "Un token de moins",
        "One token too few",
        "Top-k garde exactement k tokens, favori compris.",
        "Top-k keeps exactly k tokens, the favourite included.",
    ),
    "one-too-many": _mistake(
        "Un token de trop",
        "One token too many",
        "Le favori compte parmi les k.",
        "The favourite is one of the k.",
    ),
    "removes-k": _mistake(
        "Retirer k tokens",
        "Removing k tokens",
        "k compte les tokens gardés.",
        "k counts the tokens kept.",
    ),
    "keeps-worst": _mistake(
        "Garder la traîne",
        "Keeping the tail",
        "Un filtre garde les plus probables.",
        "A filter keeps the most probable.",
    ),
    "k-for-p": _mistake(
        "Confondre k et p",
        "Taking k for p",
        "k est un nombre de tokens ; p, une somme de probabilités.",
        "k is a number of tokens; p is a sum of probabilities.",
    ),
    "stops-early": _mistake(
        "Arrêt un token trop tôt",
        "Stopping one token early",
        "Le token qui fait franchir le seuil est gardé.",
        "The token that crosses the threshold is kept.",
    ),
    "stops-late": _mistake(
        "Arrêt un token trop tard",
        "Stopping one token late",
        "On s’arrête dès que le seuil est atteint.",
        "We stop as soon as the threshold is reached.",
    ),
    "each-above-p": _mistake(
        "Seuil appliqué à chaque token",
        "Applying p to each token",
        "p se compare au cumul, et le favori reste toujours.",
        "p is compared with the running total, and the favourite always stays.",
    ),
    "counts-the-cut": _mistake(
        "Compter les tokens coupés",
        "Counting the tokens cut",
        "On demande ceux qui restent.",
        "The question is about those that remain.",
    ),
    "keeps-all": _mistake(
        "Filtre oublié",
        "Leaving the filter out",
        "Un token filtré n’a plus aucune chance.",
        "A filtered token has no chance left.",
    ),
    "fixed-size": _mistake(
        "Noyau de taille fixe",
        "A nucleus of fixed size",
        "C’est top-k qui garde toujours le même nombre.",
        "It is top-k that always keeps the same number.",
    ),
    "reversed-nucleus": _mistake(
        "Noyau inversé",
        "Reversing the nucleus",
        "Plus le modèle hésite, plus il faut de tokens.",
        "The more the model hesitates, the more tokens it takes.",
    ),
    "filter-first": _mistake(
        "Filtrer avant T",
        "Filtering before T",
        "Le filtre voit les probabilités après la température.",
        "The filter sees the probabilities after temperature.",
    ),
    "always-favourite": _mistake(
        "Toujours le favori",
        "Always the favourite",
        "C’est le glouton. En sampling, le tirage décide.",
        "That is greedy. In sampling, the draw decides.",
    ),
    "nearest-share": _mistake(
        "Probabilité la plus proche",
        "Taking the nearest probability",
        "Le tirage se compare au cumul des parts.",
        "The draw is compared with the running total of the slices.",
    ),
    "slice-before": _mistake(
        "La part d’avant",
        "The slice before",
        "C’est le premier cumul qui dépasse le tirage qui gagne.",
        "The first running total above the draw is the one that wins.",
    ),
    "slice-after": _mistake(
        "La part d’après",
        "The slice after",
        "Un cumul marque la fin d’une part, pas son début.",
        "A running total marks the end of a slice, not its start.",
    ),
    "from-the-end": _mistake(
        "Roue lue à l’envers",
        "Reading the wheel backwards",
        "La première part commence à 0.",
        "The first slice starts at 0.",
    ),
    "seed-alone": _mistake(
        "La seed suffit",
        "Trusting the seed alone",
        "Elle fixe les tirages ; un autre T dessine une autre roue.",
        "It fixes the draws; another T shapes another wheel.",
    ),
    "settings-alone": _mistake(
        "Les réglages suffisent",
        "Trusting the settings alone",
        "Hors de T = 0, une autre seed donne d’autres tirages.",
        "Except at T = 0, another seed gives other draws.",
    ),
    "near-seed": _mistake(
        "Seeds voisines",
        "Neighbouring seeds",
        "Deux seeds qui se suivent donnent des tirages sans rapport.",
        "Two seeds in a row give unrelated draws.",
    ),
    "keeps-stop": _mistake(
        "Séquence d’arrêt gardée",
        "Keeping the stop sequence",
        "Elle est retirée du texte renvoyé.",
        "It is left out of the text returned.",
    ),
    "ignores-stop": _mistake(
        "Séquence d’arrêt oubliée",
        "Missing the stop sequence",
        "Elle arrête le texte dès qu’elle apparaît.",
        "It ends the text as soon as it appears.",
    ),
    "ignores-limit": _mistake(
        "Limite oubliée",
        "Missing the limit",
        "max_tokens coupe, même si la séquence d’arrêt allait venir.",
        "max_tokens cuts in, even if the stop sequence was coming.",
    ),
    "counts-prompt": _mistake(
        "Compter le prompt",
        "Counting the prompt",
        "Seuls les tokens générés comptent.",
        "Only generated tokens count.",
    ),
    "swaps-reasons": _mistake(
        "Confondre stop et length",
        "Mixing up stop and length",
        "length signale la limite ; stop, une séquence d’arrêt ou le token de fin.",
        "length means the limit; stop means a stop sequence or the end token.",
    ),
    "once-only": _mistake(
        "Pénalité comptée une fois",
        "Counting the penalty once",
        "La pénalité de fréquence compte chaque apparition.",
        "The frequency penalty counts every appearance.",
    ),
    "presence-each-time": _mistake(
        "Présence comptée à chaque fois",
        "Counting presence each time",
        "La pénalité de présence ne compte qu’une fois.",
        "The presence penalty counts only once.",
    ),
    "counts-next": _mistake(
        "Une apparition de trop",
        "One appearance too many",
        "Le token à venir n’est pas encore écrit.",
        "The coming token is not written yet.",
    ),
    "adds-penalty": _mistake(
        "Pénalité ajoutée",
        "Adding the penalty",
        "Une pénalité positive fait baisser le logit.",
        "A positive penalty lowers the logit.",
    ),
    "ignores-penalty": _mistake(
        "Pénalité oubliée",
        "Leaving a penalty out",
        "Chaque pénalité agit sur le logit, avant tout le reste.",
        "Each penalty acts on the logit, before anything else.",
    ),
    "gives-penalty": _mistake(
        "Pénalité prise pour le logit",
        "Giving the penalty itself",
        "Il reste à la retirer du logit.",
        "It still has to be taken off the logit.",
    ),
    "bans-token": _mistake(
        "Token interdit",
        "Banning the token",
        "Une pénalité baisse le logit sans le remettre à zéro.",
        "A penalty lowers the logit; it does not reset it.",
    ),
    "absolute-threshold": _mistake(
        "Seuil absolu",
        "An absolute threshold",
        "Le seuil de min-p est une fraction du favori.",
        "Min-p’s threshold is a fraction of the favourite.",
    ),
    "min-p-as-top-p": _mistake(
        "Confondre min-p et top-p",
        "Taking min-p for top-p",
        "Min-p juge chaque token seul, sans cumul.",
        "Min-p judges each token alone, with no running total.",
    ),
    "keeps-first-under": _mistake(
        "Un token sous le seuil",
        "Keeping one under the threshold",
        "Avec min-p, tout ce qui est sous le seuil est coupé.",
        "With min-p, all that is under the threshold is cut.",
    ),
    "forgets-favourite": _mistake(
        "Favori oublié",
        "Forgetting the favourite",
        "Il passe toujours le seuil, et compte parmi les survivants.",
        "It always passes the threshold, and is one of the survivors.",
    ),
}
