"""What the guided tour says."""

from typing import NamedTuple

from quizzes.wording import Text


class Script(NamedTuple):
    title: Text
    question: Text
    predictions: tuple[Text, ...]
    explanation: Text


GREEDY = Text("Glouton", "Greedy")
FIRST_STEPS = Text("Cinq tokens (␣ est l’espace)", "Five tokens (␣ is the space)")
SAMPLED = Text("T = 0,8 et top-p = 0,9", "T = 0.8 and top-p = 0.9")
AT_TEMPERATURE = Text.same("T = {value}")
AT_CONTEXT = Text("Contexte {value}", "Context {value}")
_FEWER_OR_MORE = (Text("Moins", "Fewer"), Text("Davantage", "More"))


def _about(*points: int) -> tuple[Text, ...]:
    return tuple(Text("Vers {share:%}", "About {share:%}").fill(share=it / 100) for it in points)


SCRIPTS = {
    "loop": Script(
        Text("Un token à la fois", "One token at a time"),
        Text(
            "Ici, un **token** est un caractère. Le modèle lit les trois derniers, "
            "et donne à chaque token une chance d’être le suivant.\n\nOn en écrit un. "
            "Pour le suivant, les chances sont-elles les mêmes ?",
            "Here a **token** is one character. The model reads the last three, "
            "and gives each token a chance of coming next.\n\nWe write one. For the one after, "
            "are the chances the same?",
        ),
        (Text("Les mêmes", "The same"), Text("Recalculées", "Worked out anew")),
        Text(
            "Chaque token écrit entre dans ce que lit le modèle, qui refait donc sa prédiction. "
            "C’est la **génération autorégressive**.",
            "Each token written becomes part of what the model reads, so it predicts again. "
            "This is **autoregressive generation**.",
        ),
    ),
    "greedy": Script(
        Text("Le choix le plus sûr", "The safest choice"),
        Text(
            "Le décodage **glouton** prend à chaque fois le token le plus probable.\n\nOn le lance "
            "après « Phileas Fogg ». Que va-t-il écrire ?",
            "**Greedy** decoding takes the most probable token every time.\n\nWe start it after "
            "“Phileas Fogg”. What will it write?",
        ),
        (
            Text("Une vraie phrase", "A real sentence"),
            Text("Une boucle", "A loop"),
            Text("Presque rien", "Almost nothing"),
        ),
        Text(
            "Dès qu’un contexte revient, les mêmes favoris s’enchaînent. Sans hasard, "
            "rien ne peut l’en faire sortir.",
            "As soon as a context comes back, the same favourites follow. With no chance involved, "
            "nothing can get it out.",
        ),
    ),
    "wheel": Script(
        Text("La roue", "The wheel"),
        Text(
            "Avec le **sampling**, chaque token reçoit une part de la roue proportionnelle à sa "
            "probabilité.\n\nPour simplifier, le modèle ne lit ici qu’un caractère. Après « r », "
            "le favori « e » a 24 %. Sur 1 000 lancers, combien de « e » ?",
            "With **sampling**, each token gets a slice of a wheel, "
            "sized by its probability.\n\nTo keep it simple, "
            "the model reads only one character here. After “r”, the favourite “e” has 24%. "
            "In 1,000 spins, how many times “e”?",
        ),
        (
            Text("Environ 240", "About 240"),
            Text("Environ 500", "About 500"),
            Text("Les 1 000", "All 1,000"),
        ),
        Text(
            "« e » est sorti {seen} fois. Être favori ne veut pas dire gagner : "
            "trois fois sur quatre, c’est un autre qui sort.",
            "“e” came up {seen} times. Being the favourite is not the same as winning: "
            "three times in four, another comes up.",
        ),
    ),
    "temperature": Script(
        Text("Refroidir la roue", "Cooling the wheel"),
        Text(
            "La **température** T divise les scores du modèle, ses logits, "
            "avant d’en faire des probabilités. À T = 1, « e » a 24 %.\n\nEt à T = 0,5 ?",
            "**Temperature** T divides the model’s scores, its logits, "
            "before they become probabilities. At T = 1, “e” has 24%.\n\nWhat about at T = 0.5?",
        ),
        _about(12, 24, 50),
        Text(
            "Il monte à {share:%}. Sous 1, T agrandit les écarts et le favori en profite. "
            "Au-dessus de 1, c’est l’inverse.",
            "It climbs to {share:%}. Below 1, T widens the gaps and the favourite gains. Above 1, "
            "it is the reverse.",
        ),
    ),
    "top-k": Script(
        Text("Garder les meilleurs", "Keeping the best"),
        Text(
            "**Top-k** = 3 ne laisse sur la roue que trois tokens : ceux à 24 %, "
            "14 % et 10 %.\n\nQuelle part revient alors au premier ?",
            "**Top-k** = 3 leaves only three tokens on the wheel: those at 24%, "
            "14% and 10%.\n\nWhat share does the first get then?",
        ),
        _about(24, 33, 50),
        Text(
            "À eux trois, ils pesaient {mass:%}, et « e » en tenait la moitié. "
            "Ils se partagent toute la roue dans ces proportions : c’est la **renormalisation**.",
            "Together they held {mass:%}, and “e” had half of that. "
            "They share the whole wheel in those proportions: this is **renormalisation**.",
        ),
    ),
    "top-p": Script(
        Text("Garder juste assez", "Keeping just enough"),
        Text(
            "**Top-p** = 0,5 prend les meilleurs tokens jusqu’à réunir au moins 50 %. "
            "Les premiers ont 24 %, 14 %, 10 % et 8 %.\n\nCombien en garde-t-il ?",
            "**Top-p** = 0.5 takes the best tokens until they make at least 50%. "
            "The first ones have 24%, 14%, 10% and 8%.\n\nHow many does it keep?",
        ),
        tuple(Text.same(f"{count} tokens") for count in (2, 3, 4)),
        Text(
            "Avec trois, il manque deux points. Le quatrième franchit le seuil, donc on le garde : "
            "{mass:%} en tout.",
            "Three fall two points short. The fourth crosses the threshold, so it is kept: "
            "{mass:%} in all.",
        ),
    ),
    "stopping": Script(
        Text("Qui dit stop ?", "Who says stop?"),
        Text(
            "Le texte s’arrête au premier point, ou après `max_tokens` tokens. "
            "On n’en autorise que 13, et le point est encore loin.\n\nQue dira `finish_reason` ?",
            "The text ends at the first full stop, or after `max_tokens` tokens. We allow only 13, "
            "and the full stop is still far off.\n\nWhat will `finish_reason` say?",
        ),
        (Text.same("stop"), Text.same("length")),
        Text(
            "`length` : la limite a tranché, en plein mot. `stop` signale une séquence d’arrêt ou, "
            "chez un vrai LLM, son token de fin.",
            "`length`: the limit cut in, in mid-word. `stop` means a stop sequence or, "
            "in a real LLM, its end token.",
        ),
    ),
    "beside-greedy": Script(
        Text("Côte à côte", "Side by side"),
        Text(
            "Voici le laboratoire de la leçon : on tire au sort avec T = 0,8 et top-p = 0,9.\n\nCe "
            "texte va-t-il boucler, comme le glouton ?",
            "Here is the lesson’s lab: we sample with T = 0.8 and top-p = 0.9.\n\nWill this text "
            "loop, as the greedy one does?",
        ),
        (Text("Oui", "Yes"), Text("Non", "No")),
        Text(
            "Un seul tirage hors du favori suffit à quitter l’ornière. Le prix à payer : "
            "quelques mots bizarres.",
            "One draw that misses the favourite is enough to leave the rut. "
            "The price is a few odd words.",
        ),
    ),
    "seeds": Script(
        Text("Un hasard qui se rejoue", "Chance that replays"),
        Text(
            "La **seed** est le numéro de départ du hasard. On génère avec 42, puis avec 7, "
            "puis encore avec 42.\n\nQuel sera le troisième texte ?",
            "The **seed** is the number that chance starts from. We generate with 42, then 7, "
            "then 42 again.\n\nWhat will the third text be?",
        ),
        (
            Text("Comme le premier", "Like the first"),
            Text("Comme le deuxième", "Like the second"),
            Text("Un nouveau", "A new one"),
        ),
        Text(
            "Une seed redonne toujours les mêmes lancers. Avec le même prompt et les mêmes "
            "réglages, le texte revient lettre pour lettre.",
            "A seed always gives the same spins. With the same prompt and settings, "
            "the text comes back letter for letter.",
        ),
    ),
    "hot": Script(
        Text("Chauffer à fond", "Full heat"),
        Text(
            "On passe de T = 0,8 à T = 2, avec la même seed et sans s’arrêter au point.\n\nY "
            "aura-t-il moins de mots inventés, ou davantage ?",
            "We go from T = 0.8 to T = 2, with the same seed and no stop at the full stop.\n\nWill "
            "there be fewer invented words, or more?",
        ),
        _FEWER_OR_MORE,
        Text(
            "Les mots absents du corpus, en gras, passent de {before} à {after}. "
            "Les lettres improbables ont maintenant de vraies chances.",
            "Words absent from the corpus, in bold, go from {before} to {after}. "
            "Unlikely letters now stand a real chance.",
        ),
    ),
    "frozen": Script(
        Text("Le zéro absolu", "Absolute zero"),
        Text(
            "On descend maintenant à T = 0.\n\nQu’obtient-on ?",
            "Now we go down to T = 0.\n\nWhat do we get?",
        ),
        (
            Text("Une erreur", "An error"),
            Text("Un texte au hasard", "A random text"),
            Text("Le texte glouton", "The greedy text"),
        ),
        Text(
            "Plus T baisse, plus le favori occupe la roue. À 0, le décodeur ne divise plus rien : "
            "il prend le favori.",
            "The lower T gets, the more of the wheel the favourite takes. "
            "At 0 the decoder divides nothing: it takes the favourite.",
        ),
    ),
    "greyed": Script(
        Text("Les tokens grisés", "The greyed tokens"),
        Text(
            "Avec top-p = 0,5, le « t » est coupé de justesse. Il avait 7 %.\n\nSur 1 000 lancers, "
            "combien de fois sort-il ?",
            "With top-p = 0.5, “t” only just gets cut. It had 7%.\n\nIn 1,000 spins, "
            "how often does it come up?",
        ),
        (Text("Jamais", "Never"), Text("Environ 10", "About 10"), Text("Environ 70", "About 70")),
        Text(
            "Un token coupé n’a plus de part du tout. La température rend un token rare ; un "
            "filtre le rend impossible.",
            "A cut token has no slice at all. Temperature makes a token rare; a filter "
            "makes it impossible.",
        ),
    ),
    "limits": Script(
        Text("Ce que les réglages ne font pas", "What settings cannot do"),
        Text(
            "Cette fois on change le modèle : il relit d’abord 1 caractère, puis 5, "
            "sans s’arrêter au point.\n\nAvec 5, y aura-t-il moins de mots "
            "inventés, ou davantage ?",
            "This time we change the model: it looks back 1 character, then 5, "
            "with no stop at the full stop.\n\nWith 5, "
            "will there be fewer invented words, or more?",
        ),
        _FEWER_OR_MORE,
        Text(
            "On passe de {before} à {after}, mais le sens manque toujours : il vient du modèle. "
            "Un vrai LLM prédit bien mieux, et se règle de la même façon.",
            "We go from {before} to {after}, but meaning is still missing: "
            "that comes from the model. A real LLM predicts far better, "
            "and is tuned in the same way.",
        ),
    ),
}
