"""The settings: their names, their help, and why a value is refused."""

from quizzes.wording import Text

NAMES = {
    "prompt": Text.same("Prompt"),
    "temperature": Text("Température", "Temperature"),
    "top_k": Text.same("Top-k"),
    "top_p": Text.same("Top-p"),
    "min_p": Text.same("Min-p"),
    "seed": Text.same("Seed"),
    "max_tokens": Text("Longueur (max_tokens)", "Length (max_tokens)"),
    "stop": Text("Séquences d’arrêt (stop)", "Stop sequences"),
    "context": Text("Contexte", "Context"),
    "frequency_penalty": Text("Pénalité de fréquence", "Frequency penalty"),
    "presence_penalty": Text("Pénalité de présence", "Presence penalty"),
    "penalties": Text("Pénalités : fréquence ; présence", "Penalties: frequency ; presence"),
    "beams": Text("Faisceaux (beams)", "Beams"),
    "model": Text("Modèle", "Model"),
}
IN_A_LINE = {
    "temperature": Text.same("T"),
    "top_k": Text.same("top-k"),
    "top_p": Text.same("top-p"),
    "min_p": Text.same("min-p"),
    "context": Text("contexte", "context"),
}
HELP = {
    "model": Text(
        "Le modèle. Par défaut : verne, celui de la leçon.",
        "The model. By default: verne, the lesson’s.",
    ),
    "prompt": Text(
        "Le début du texte. Terminez par _ pour un espace final.",
        "The start of the text. End with _ for a final space.",
    ),
    "temperature": Text(
        "De 0 (toujours le favori) à 2 (très audacieux)",
        "From 0 (always the favourite) to 2 (very bold)",
    ),
    "top_k": Text(
        "Garder les k meilleurs tokens (0 = aucun filtre)", "Keep the k best tokens (0 = no filter)"
    ),
    "top_p": Text(
        "Garder les meilleurs jusqu’à cumuler p, de 0 à 1 (1 = aucun filtre)",
        "Keep the best until they add up to p, from 0 to 1 (1 = no filter)",
    ),
    "min_p": Text(
        "Couper sous cette fraction du favori, de 0 à 1 (0 = aucun filtre)",
        "Cut below this fraction of the favourite, from 0 to 1 (0 = no filter)",
    ),
    "seed": Text(
        "Un entier qui rejoue les mêmes tirages. Vide : au hasard.",
        "A whole number that replays the same draws. Blank: random.",
    ),
    "max_tokens": Text("De 1 à 1 000 tokens", "From 1 to 1,000 tokens"),
    "stop": Text(
        "Jusqu’à 4, séparées par |. Ou : espace, aucun.",
        "Up to 4, separated by |. Or: space, none.",
    ),
    "context": Text(
        "Combien de caractères le modèle relit (0 à 5 pour Verne)",
        "How many characters the model looks back (0 to 5 for Verne)",
    ),
    "frequency_penalty": Text(
        "Freine un token à chaque répétition, de −2 à 2",
        "Holds a token back on each repeat, from −2 to 2",
    ),
    "presence_penalty": Text(
        "Freine un token dès qu’il a été écrit, de −2 à 2",
        "Holds a token back once it has been written, from −2 to 2",
    ),
    "penalties": Text(
        "Freinent les répétitions, de −2 à 2. Exemple : 0,5 ; 0",
        "They curb repetition, from −2 to 2. Example: 0.5 ; 0",
    ),
    "beams": Text(
        "Recherche en faisceau : suivre de 2 à 8 pistes, sans tirage",
        "Beam search: follow 2 to 8 paths, with no draw",
    ),
}

_OFF = Text("désactivé", "off")
_PENALTIES = {
    0: _OFF,
    0.2: Text("légère", "light"),
    0.5: Text("nette", "clear"),
    1: Text("forte", "strong"),
}
SUGGESTIONS: dict[str, dict[float, Text]] = {
    "temperature": {
        0: Text("glouton", "greedy"),
        0.5: Text("prudent", "careful"),
        0.8: Text("le laboratoire de la leçon", "the lesson’s lab"),
        1: Text("la distribution du modèle", "the model’s distribution"),
        1.5: Text("audacieux", "bold"),
        2: Text("chaotique", "chaotic"),
    },
    "top_p": {
        0.5: Text("noyau serré", "tight nucleus"),
        0.9: Text("le laboratoire de la leçon", "the lesson’s lab"),
        1: _OFF,
    },
    "min_p": {0: _OFF, 0.05: Text("léger", "light"), 0.2: Text("strict", "strict")},
    "frequency_penalty": _PENALTIES,
    "presence_penalty": _PENALTIES,
}
STOP_SUGGESTIONS = {
    (".",): Text("à la fin de la phrase", "at the end of the sentence"),
    (): Text("aller jusqu’à max_tokens", "go on to max_tokens"),
    (" ",): Text("au premier espace", "at the first space"),
    (".", "!", "?"): Text("au premier des trois", "at the first of the three"),
}

NUMBER = Text("un nombre", "a number")
WHOLE_NUMBER = Text("un nombre entier", "a whole number")
PROBLEMS = {
    "range": Text(
        "**{name}** : {given} ne convient pas. Il faut {kind} de {low} à {high}.",
        "**{name}**: {given} will not do. It takes {kind} from {low} to {high}.",
    ),
    "too_long": Text(
        "**{name}** : {given} caractères, c’est trop. La limite est de {high}.",
        "**{name}**: {given} characters is too long. The limit is {high}.",
    ),
    "too_many": Text(
        "**{name}** : il y en a {given}. Gardez-en {high} au plus.",
        "**{name}**: there are {given}. Keep {high} at most.",
    ),
    "empty": Text(
        "**{name}** : l’une est vide. Écrivez au moins un caractère.",
        "**{name}**: one is empty. Write at least one character.",
    ),
}
NO_UPPER_LIMIT = Text(
    "**{name}** : {given} ne convient pas. Il faut un nombre entier, 0 ou plus.",
    "**{name}**: {given} will not do. It takes a whole number, 0 or more.",
)
SHARE_EXAMPLE = Text("Par exemple `0,9` ou `90 %`.", "For example `0.9` or `90%`.")
REFUSED_TITLE = Text("Un réglage à corriger", "A setting to correct")
NOTHING_LOST = Text("Tout ce que vous avez saisi est conservé.", "All that you typed is kept.")
CORRECT = Text("Corriger", "Correct it")
FORM_TITLE = Text("Prompt et réglages", "Prompt and settings")
MORE = Text("Autres réglages", "More settings")
