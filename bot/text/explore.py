"""The views behind a run's "Explore" menu."""

from quizzes.wording import Text

EXPLORE = Text("Explorer ce texte…", "Explore this text…")
BACK_TO_TEXT = Text("Retour au texte", "Back to the text")
ENTRIES = {
    "why": (
        Text("Pourquoi ce token ?", "Why this token?"),
        Text("Chaque choix, pas à pas", "Each choice, step by step"),
    ),
    "decode": (
        Text("Soyez le décodeur", "Be the decoder"),
        Text("Choisissez chaque token", "Pick each token yourself"),
    ),
    "spin": (
        Text("Lancer 1 000 fois", "Spin 1,000 times"),
        Text("Le hasard suit-il la roue ?", "Does chance follow the wheel?"),
    ),
    "compare": (
        Text("Même seed, un changement", "Same seed, one change"),
        Text("Où les textes se séparent", "Where the texts part"),
    ),
    "temperatures": (
        Text("De T = 0 à T = 2", "From T = 0 to T = 2"),
        Text("Cinq textes, une seed", "Five texts, one seed"),
    ),
    "contexts": (
        Text("Selon le contexte", "By context length"),
        Text("Plus ou moins de mémoire", "More or less memory"),
    ),
    "faults": (
        Text("Boucles et mots inventés", "Loops and invented words"),
        Text("Trop froid, trop chaud", "Too cold, too hot"),
    ),
    "beams": (
        Text("Recherche en faisceau", "Beam search"),
        Text("Plusieurs pistes à la fois", "Several paths at once"),
    ),
    "versus": (
        Text("Comptage contre LLM", "Count model against LLM"),
        Text("Mêmes réglages, deux modèles", "Same settings, two models"),
    ),
    "share": (
        Text("Partager", "Share"),
        Text("Poser une question au salon", "Ask the channel about it"),
    ),
    "code": (
        Text("En code", "As code"),
        Text("Commande, OpenAI, transformers", "Command, OpenAI, transformers"),
    ),
}

WHY_TITLE = Text("Pourquoi {token} ?", "Why {token}?")
POSITION = Text("Token {number} sur {total}", "Token {number} of {total}")
CERTAIN = Text("C’était le seul token sur la roue.", "It was the only token on the wheel.")
ALWAYS = Text(
    "C’était le favori : à T = 0, il gagne toujours.",
    "It was the favourite: at T = 0, it always wins.",
)
RUNNER_UP = Text(
    "Ce n’était pas le favori, mais il avait **{share:%}** de chances.",
    "It was not the favourite, but it had a **{share:%}** chance.",
)
WITHOUT_PICKS = Text(
    "Ces textes repartent du prompt, sans les choix faits à la main.",
    "These texts start again from the prompt, without the picks made by hand.",
)
FAVOURITE = Text(
    "C’était le favori, avec **{share:%}** de chances.",
    "It was the favourite, with a **{share:%}** chance.",
)
OUTSIDER = Text(
    "Il avait **{share:%}** de chances, soit environ 1 fois sur {odds}. "
    "C’est normal : toute part de la roue finit par sortir.",
    "It had a **{share:%}** chance, or about 1 time in {odds}. "
    "That is normal: every slice of the wheel comes up in the end.",
)
IMPOSED = Text(
    "Ce token vient d’un choix ou d’un lancer à la main, pas de la seed.",
    "This token comes from a pick or a spin by hand, not from the seed.",
)
AFTER_CONTEXT = Text("après {context}", "after {context}")
ANYWHERE = Text("sans contexte", "with no context")
COUNTED = Text(
    "**Comptage** : {where}, il apparaît {count} fois sur {total}, soit {share:%}.",
    "**Counts**: {where}, it comes {count} times in {total}, or {share:%}.",
)
PREDICTED = Text("**Modèle** : il lui donne {share:%}.", "**Model**: it gives it {share:%}.")
PENALISED = Text(
    "**Pénalités** : son logit passe de {before:.2} à {after:.2}.",
    "**Penalties**: its logit goes from {before:.2} to {after:.2}.",
)
SPARED = Text(
    "**Pénalités** : son logit n’est pas touché.", "**Penalties**: its logit is untouched."
)
TEMPERED = Text(
    "**Température** : logit {logit:.2} ÷ {temperature}, puis softmax : {share:%}.",
    "**Temperature**: logit {logit:.2} ÷ {temperature}, then softmax: {share:%}.",
)
FROZEN = Text(
    "**Température** 0 : le favori l’emporte, sans tirage.",
    "**Temperature** 0: the favourite wins, with no draw.",
)
FILTERED = Text(
    "**Filtre** : {kept:token gardé/tokens gardés} sur {size}, soit {mass:%}.",
    "**Filter**: {kept} of {size:token/tokens} kept, or {mass:%}.",
)
UNFILTERED = Text("**Filtre** : rien n’est coupé.", "**Filter**: nothing is cut.")
RENORMALISED = Text(
    "**Renormalisation** : {before:.1} % ÷ {mass:.1} % ≈ {after:%}.",
    "**Renormalisation**: {before:.1}% ÷ {mass:.1}% ≈ {after:%}.",
)
LANDED = Text(
    "**Tirage** : {draw} tombe dans sa part, de {start} à {end}.",
    "**Draw**: {draw} lands in its slice, from {start} to {end}.",
)
ENDS_TEXT = Text(
    "Ce token arrête le texte, et n’y figure pas.",
    "This token stops the text, and is left out of it.",
)
DRAW = Text("tirage", "draw")
WHEEL_ALT = Text(
    "Dessous, la roue : le tirage {draw} tombe sur {token}.",
    "Below, the wheel: the draw {draw} lands on {token}.",
)
PREVIOUS = Text("‹ Précédent", "‹ Previous")
NEXT = Text("Suivant ›", "Next ›")
GO_TO = Text("Aller à…", "Go to…")
WHICH_POSITION = Text("Numéro du token, de 1 à {total}", "Token number, from 1 to {total}")
NO_SUCH_POSITION = Text(
    "{given} n’est pas un numéro de token. Il en faut un de 1 à {total}.",
    "{given} is not a token number. It takes one from 1 to {total}.",
)
SURPRISE = Text("Le plus surprenant", "Most surprising")
DECODE_HERE = Text("Choisir ici", "Pick here")
SPIN_HERE = Text("1 000 tirages", "1,000 draws")

DECODER_TITLE = Text("À vous de choisir le token {number}", "You pick token {number}")
DECODER_DONE = Text("Votre texte est terminé", "Your text is finished")
YOU_PICKED = Text(
    "Vous avez choisi {token} ({share:%} sur la roue).",
    "You picked {token} ({share:%} on the wheel).",
)
YOU_SPUN = Text("La roue a donné {token} ({share:%}).", "The wheel gave {token} ({share:%}).")
ALL_TOKENS = Text("Un autre token…", "Another token…")
CUT_OPTION = Text(
    "{share:%} avant le filtre, qui le coupe", "{share:%} before the filter, which cuts it"
)
SPIN_ONCE = Text("Lancer la roue", "Spin")
UNDO = Text("⌫ Effacer", "⌫ Undo")
FINISH = Text("Laisser le modèle finir", "Let the model finish")
SEE_TEXT = Text("Voir le résultat", "See the result")
HAND_PICKED = Text(
    "Avec {count:token choisi/tokens choisis} à la main : la seed seule ne rejoue pas ce texte.",
    "With {count:token/tokens} picked by hand, the seed alone does not replay this text.",
)

SPIN_TITLE = Text(
    "{token} sort {seen} fois sur {spins}", "{token} comes up {seen} times in {spins}"
)
SPIN_LESSON = Text(
    "Avec une part de {share:%}, on en attendait {expected:.0}. "
    "Le hasard suit la roue, en moyenne.",
    "Its {share:%} slice led us to expect {expected:.0}. Chance follows the wheel on average.",
)
NEVER_CUT = Text("Les tokens coupés ne sortent jamais.", "Cut tokens never come up.")
EXPECTED = Text("Attendu", "Expected")
OBSERVED = Text("Observé", "Observed")
ZERO_CUT = Text("0, coupé", "0, cut")
SPIN_AGAIN = Text("Relancer", "Spin again")

PARTED = Text("Ils se séparent au token {number}", "They part at token {number}")
IDENTICAL = Text("Les deux textes sont identiques", "The two texts are identical")
IDENTICAL_WHY = Text(
    "Ce changement n’a déplacé aucun tirage sur un autre token. Essayez-en un autre.",
    "This change moved no draw onto another token. Try another one.",
)
SAME_DRAW = Text(
    "Le tirage est le même ({draw}), mais il tombe sur {a} pour A et sur {b} pour B.",
    "The draw is the same ({draw}), but it lands on {a} for A and on {b} for B.",
)
CHOICES = Text("A écrit {a}, et B écrit {b}.", "A writes {a}, and B writes {b}.")
CAUSE_GREEDY = Text(
    "À T = 0, {side} ignore le tirage et prend le favori.",
    "At T = 0, {side} ignores the draw and takes the favourite.",
)
CAUSE_CUT = Text("Pour {side}, {filter} a coupé {token}.", "For {side}, {filter} has cut {token}.")
CAUSES = {
    "temperature": Text(
        "La température a changé la taille des parts.", "Temperature has resized the slices."
    ),
    "context": Text(
        "Un autre contexte donne d’autres comptes, donc une autre roue.",
        "Another context gives other counts, and so another wheel.",
    ),
    "frequency_penalty": Text(
        "La pénalité a rogné la part des tokens déjà écrits.",
        "The penalty has shrunk the slices of tokens already written.",
    ),
}
CAUSE_RENORMALISED = Text(
    "Le filtre a retiré des parts, et les autres se sont élargies.",
    "The filter has removed slices, and the others have widened.",
)
OTHER_CHANGE = Text("Changer autre chose…", "Change something else…")
OPEN_B = Text("Ouvrir B", "Open B")
TEMPERATURES_TITLE = Text("Un prompt, cinq températures", "One prompt, five temperatures")
TEMPERATURES_LESSON = Text(
    "La seed est la même : les tirages ne changent pas, seule la roue se déforme.",
    "The seed is the same, so the draws do not change: only the wheel does.",
)
CONTEXTS_TITLE = Text("Un prompt, plus ou moins de mémoire", "One prompt, more or less memory")
CONTEXTS_LESSON = Text(
    "Plus le modèle relit de caractères, plus ses mots ressemblent à ceux du corpus.",
    "The more characters the model looks back, the more its words resemble the corpus’s.",
)

FAULTS_TITLE = Text("Froid, il radote. Chaud, il invente.", "Cold, it repeats. Hot, it invents.")
LOOPS = Text(
    "**Votre texte boucle** : {passage} revient {turns} fois.",
    "**Your text loops**: {passage} comes round {turns} times.",
)
GREEDY_LOOPS = Text(
    "**Pas de boucle** dans votre texte. Le glouton, lui, répète {passage} {turns} fois :",
    "**No loop** in your text. Greedy, though, repeats {passage} {turns} times:",
)
NO_LOOP = Text("**Pas de boucle** dans votre texte.", "**No loop** in your text.")
INVENTED = Text(
    "**{count:mot absent/mots absents} du corpus** dans votre texte :",
    "**{count:word/words} absent from the corpus** in your text:",
)
NONE_INVENTED = Text(
    "**Aucun mot inventé** : tous sont dans le corpus.",
    "**No invented word**: all are in the corpus.",
)
REPEATED_CURVE = Text("Mots répétés", "Repeated words")
INVENTED_CURVE = Text("Mots inventés", "Invented words")
RATES = Text(
    "De T = 0 à T = 2, les mots répétés passent de {r0:%} à {r2:%}, "
    "et les mots inventés de {i0:%} à {i2:%}.",
    "From T = 0 to T = 2, repeated words go from {r0:%} to {r2:%}, "
    "and invented words from {i0:%} to {i2:%}.",
)
FILTER_WINS = Text(
    "Votre filtre ne garde que le favori : T n’y change rien.",
    "Your filter keeps only the favourite, so T changes nothing.",
)
ABSENT_WORDS = Text(
    "En gras : les mots absents du texte d’origine (le corpus). Certains existent bel et bien.",
    "In bold: words absent from the original text (the corpus). Some of them are real words.",
)
LOOP_MARKED = Text(
    "Le gras alterne à chaque répétition.",
    "Bold alternates with each repeat.",
)
LOOP_BEGUN = Text(
    "Une boucle commence à la fin du texte : seule la limite l’a coupée.",
    "A loop is starting at the end of the text: only the limit cut it off.",
)
RATES_METHOD = Text(
    "{seeds} textes de {length} tokens par point, avec vos autres réglages.",
    "{seeds} texts of {length} tokens per point, with your other settings.",
)

BEAMS_TITLE = Text("Faisceau à {count} pistes", "Beam search, {count} paths")
BEAM_WINS = Text(
    "Sa meilleure piste est **plus probable** que le texte glouton.",
    "Its best path is **more probable** than the greedy text.",
)
BEAM_TIES = Text(
    "Sa meilleure piste est aussi probable que le texte glouton.",
    "Its best path is as probable as the greedy text.",
)
BEAM_LOSES = Text(
    "Ici, le glouton fait mieux : le faisceau a abandonné sa piste en route.",
    "Here greedy does better: the beam dropped its path on the way.",
)
PATH = Text(
    "**{place}.** {probability} · {count:token/tokens}",
    "**{place}.** {probability} · {count:token/tokens}",
)
GREEDY_PATH = Text("**Glouton** : {probability}", "**Greedy**: {probability}")
PATHS = Text("Chaque piste, avec sa probabilité :", "Each path, with its probability:")
SHORT_WINS = Text(
    "Chaque token multiplie la probabilité par moins de 1 : les textes courts sont avantagés.",
    "Each token multiplies the probability by less than 1, so short texts have the edge.",
)
BEAMS_IGNORE = Text(
    "Sans effet ici : T, top-k, top-p, min-p, pénalités et seed.",
    "No effect here: T, top-k, top-p, min-p, penalties and seed.",
)
FEWER = Text("Moins de pistes", "Fewer paths")
MORE = Text("Plus de pistes", "More paths")
BACK_TO_SAMPLING = Text("Revenir au tirage", "Back to sampling")
