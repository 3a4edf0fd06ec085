"""Questions that the engine writes. A family draws a case; `assemble` makes it a fair question."""

from functools import partial

from quizzes.computed import draws, filters, logits, stopping, temperature
from quizzes.computed.assemble import Family

# Answers store these names, so they never change.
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
