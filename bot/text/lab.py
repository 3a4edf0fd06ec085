"""The cards of /generate and /temperature."""

from quizzes.wording import Text

SAMPLED = Text("Tirage au sort, à T = {temperature}", "Sampled at T = {temperature}")
NO_DRAW = Text("À T = 0, toujours le favori", "At T = 0, always the favourite")
GREEDY = Text("Le glouton, pour comparer", "Greedy, to compare")
SAME_AS_GREEDY = Text(
    "C’est exactement le texte du **glouton**.", "This is exactly the **greedy** text."
)
NOTHING_WRITTEN = Text("(rien n’est ajouté)", "(nothing is added)")
STOPPED_ON = Text("Séquence d’arrêt {stop} rencontrée", "Met the stop sequence {stop}")
STOPPED_AT_END = Text("Token de fin {token} produit", "Wrote the end token {token}")
STOPPED_AT_LIMIT = Text(
    "Limite de {count:token/tokens} atteinte", "Reached the limit of {count:token/tokens}"
)
PROMPT = Text("Prompt : {prompt}", "Prompt: {prompt}")
EMPTY = Text("vide", "empty")
NONE = Text("aucun", "none")
PREVIOUS_SEED = Text(
    "La seed précédente était {seed} : reprenez-la avec « Modifier ».",
    "The previous seed was {seed}: take it again with “Edit”.",
)
WITHOUT_PICKS = Text(
    "Ce texte repart du prompt, sans vos choix faits à la main.",
    "This text starts again from the prompt, without the picks that you made by hand.",
)
BACK_TO_PICKS = Text("Mon texte écrit à la main", "My hand-written text")
UNKNOWN_CHARACTERS = Text(
    "Le modèle n’a jamais vu {characters} : il ne lit que ce qui vient après.",
    "The model has never seen {characters}: it reads only what comes after.",
)
ATTACHED = Text(
    "Texte abrégé ici, et entier dans le fichier.", "Shortened here, and whole in the file."
)
POINTER = Text(
    "Cette carte est privée. Pour la montrer, lancez la commande dans {channel}.",
    "Only you see this card. To show it to others, run the command in {channel}.",
)
YOUR_COPY = Text(
    "Voici votre copie privée. L’original n’a pas changé.",
    "This is your private copy. The original is unchanged.",
)
EXPIRED = Text(
    "Cet essai n’existe plus : il a plus de {days} jours, ou son auteur l’a effacé. "
    "Refaites-le avec `/generate` et les réglages affichés sur la carte.",
    "This run is gone: it is over {days} days old, or its author erased it. "
    "Make it again with `/generate` and the settings shown on the card.",
)
MODEL_CHANGED = Text(
    "Le modèle {model} a changé ou a été retiré depuis cet essai, qui ne peut donc plus être "
    "rejoué. Lancez-en un nouveau avec `/generate`.",
    "The model {model} has changed or been removed since this run, so it cannot be replayed. "
    "Start a new one with `/generate`.",
)
UNKNOWN_MODEL = Text(
    "Il n’y a pas de modèle {given} ici. Choisissez parmi : {names}.",
    "There is no model {given} here. Choose from: {names}.",
)
MODEL = Text("modèle {name}", "model {name}")

NEW_SEED = Text("Autre seed", "New seed")
COLDER = Text("Plus froid", "Colder")
HOTTER = Text("Plus chaud", "Hotter")
EDIT = Text("Modifier", "Edit")
ADD_SPACE = Text("Ajouter l’espace final ␣", "Add the final space ␣")
GENERATE = Text("Générer un texte", "Generate a text")

TABLE_TITLE = Text("Le prochain token, selon T", "The next token, as T changes")
TABLE_LESSON = Text(
    "Le favori {token} a **{cold:%}** de chances à T = {low}, et **{hot:%}** à T = {high}. "
    "Le classement, lui, ne change pas.",
    "The favourite {token} has a **{cold:%}** chance at T = {low}, and **{hot:%}** at "
    "T = {high}. The ranking does not change.",
)
CHANGE_TITLE = Text(
    "{token} passe de {before:%} à {after:%}", "{token} goes from {before:%} to {after:%}"
)
NO_CHANGE_TITLE = Text("{token} reste à {after:%}", "{token} stays at {after:%}")
COLD = Text(
    "T = {temperature} creuse les écarts, au profit du favori.",
    "T = {temperature} widens the gaps, in the favourite’s favour.",
)
HOT = Text(
    "T = {temperature} réduit les écarts, au profit des tokens rares.",
    "T = {temperature} narrows the gaps, in favour of rare tokens.",
)
NEUTRAL = Text(
    "T = 1 laisse les probabilités du modèle telles quelles.",
    "T = 1 leaves the model’s probabilities as they are.",
)
PENALISED = Text(
    "Les pénalités changent le logit des tokens déjà générés.",
    "The penalties change the logit of tokens already generated.",
)
WITH_PENALTY = Text("pénalisé", "penalised")
FROZEN = Text(
    "À T = 0, rien n’est tiré au sort : le favori gagne toujours.",
    "At T = 0 nothing is drawn: the favourite always wins.",
)
ONLY_ONE = Text(
    "Le modèle ne connaît qu’une suite ici : aucun réglage n’y change rien.",
    "The model knows only one continuation here, so no setting changes anything.",
)
KEPT = Text(
    "Le filtre garde **{kept:token/tokens}** sur {size}, soit **{mass:%}** du total.",
    "The filter keeps **{kept:token/tokens}** of {size}, or **{mass:%}** of the total.",
)
RENORMALISED = Text(
    "On renormalise : {before:.1} % ÷ {mass:.1} % ≈ {after:%} pour {token}.",
    "Renormalising gives {before:.1}% ÷ {mass:.1}% ≈ {after:%} for {token}.",
)
NOTHING_CUT = Text("Le filtre ne coupe aucun token ici.", "The filter cuts no token here.")
CONTEXT_READ = Text("le modèle lit {context}", "the model reads {context}")
CONTEXT_NONE = Text("le modèle ne lit aucun contexte", "the model reads no context")
BACKED_OFF = Text(
    "Le modèle n’a jamais vu de suite à {ending} : il se replie sur un contexte plus court.",
    "The model has seen nothing follow {ending}, so it backs off to a shorter context.",
)
BEFORE = Text("Avant", "Before")
AFTER = Text("Après", "After")
CUT = Text("coupé", "cut")
SPACE = Text("espace", "space")
OTHERS = Text("{count} autres", "{count} more")
MANY_OTHERS = Text.same("+{count}")
CHART_ALT = Text("Graphique en barres. {rows}", "Bar chart. {rows}")
