"""Questions that the engine writes.

A *family* is a function that draws one random *case* of a kind of question. `assemble` turns that
case into a question with choices.
"""

from functools import partial

from quizzes.computed import draws, filters, logits, stopping, temperature
from quizzes.computed.assemble import Family
from quizzes.wording import Text

# Stored answers refer to these names, so never change one.
FAMILIES: dict[str, Family] = {
    "greedy-choice": logits.greedy_choice,
    "temperature-logit": logits.tempered_logit,
    "temperature-shape": temperature.reshaped,
    "temperature-zero": temperature.at_zero,
    "top-k-survivors": filters.top_k_survivors,
    "top-k-share": partial(filters.share_after, "top_k"),
    "nucleus-size": filters.nucleus_size,
    "nucleus-share": partial(filters.share_after, "top_p"),
    "nucleus-adapts": filters.nucleus_adapts,
    "stage-order": temperature.then_filtered,
    "draw-lands": draws.where_it_lands,
    "seed-replays": draws.what_replays,
    "finish-reason": stopping.what_is_returned,
    "frequency-penalty": partial(logits.penalised_logit, both=False),
    "both-penalties": partial(logits.penalised_logit, both=True),
    "min-p-size": filters.min_p_size,
}

# The families that need a sum or a division.
ARITHMETIC = frozenset(
    {
        "temperature-logit",
        "top-k-share",
        "nucleus-size",
        "nucleus-share",
        "nucleus-adapts",
        "stage-order",
        "draw-lands",
        "frequency-penalty",
        "both-penalties",
        "min-p-size",
    }
)

# What reports call each family, since a question's own text changes with every draw.
TITLES = {
    "greedy-choice": Text("Le choix du glouton", "The greedy choice"),
    "temperature-logit": Text("Un logit divisé par T", "A logit divided by T"),
    "temperature-shape": Text("Les chances à une autre température", "The chances at another T"),
    "temperature-zero": Text("Le token écrit à T = 0", "The token written at T = 0"),
    "top-k-survivors": Text("Les tokens que garde top-k", "The tokens that top-k keeps"),
    "top-k-share": Text("Une chance après top-k", "A chance after top-k"),
    "nucleus-size": Text("Combien de tokens garde top-p", "How many tokens top-p keeps"),
    "nucleus-share": Text("Une chance après top-p", "A chance after top-p"),
    "nucleus-adapts": Text("Top-p à deux étapes", "Top-p at two steps"),
    "stage-order": Text("La température, puis top-p", "Temperature, then top-p"),
    "draw-lands": Text("Où tombe le tirage", "Where the draw lands"),
    "seed-replays": Text("Ce que rejoue une seed", "What a seed replays"),
    "finish-reason": Text("Le texte renvoyé et sa raison d’arrêt", "The reply and why it ended"),
    "frequency-penalty": Text("La pénalité de fréquence", "The frequency penalty"),
    "both-penalties": Text("Les deux pénalités", "Both penalties"),
    "min-p-size": Text("Combien de tokens garde min-p", "How many tokens min-p keeps"),
}
