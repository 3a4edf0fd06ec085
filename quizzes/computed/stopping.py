"""Questions on the text that is returned, and its `finish_reason`."""

from dataclasses import replace
from random import Random

from engine import Settings, generate, load_model
from quizzes.computed.assemble import Answer, Case
from quizzes.inline_code import visible
from quizzes.questions import LabCase
from quizzes.wording import Text

_PROMPTS = ("Le ", "La ", "Un ", "Il ", "En ", "Ce ", "On ")
_SHOWN = 9
_OTHER_REASON = {"stop": "length", "length": "stop"}

_RETURNED = Text(
    "Après le prompt `{prompt}`, le modèle écrirait ces tokens si rien ne l’arrêtait (␣ est "
    "l’espace) :\n```\n{tokens}\n```\nAvec `max_tokens` = {limit} et la séquence d’arrêt `{stop}`, "
    "quel texte et quel `finish_reason` renvoie l’API ?",
    "After the prompt `{prompt}`, the model would write these tokens if nothing stopped it (␣ is "
    "the space):\n```\n{tokens}\n```\nWith `max_tokens` = {limit} and the stop sequence `{stop}`, "
    "what text and `finish_reason` does the API return?",
)
_CHOICE = Text("`{text}` et {reason}", "`{text}` and {reason}")
_WORKING = {
    "stop": Text(
        "`{stop}` arrive en position {position}, avant la limite de {limit}. Le texte s’arrête là, "
        "sans lui : `{text}` et `stop`.",
        "`{stop}` comes at position {position}, before the limit of {limit}. The text ends there, "
        "without it: `{text}` and `stop`.",
    ),
    "length": Text(
        "`{stop}` n’arriverait qu’en position {position}. La limite de {limit} coupe avant : "
        "`{text}` et `length`.",
        "`{stop}` would only come at position {position}. The limit of {limit} cuts in first: "
        "`{text}` and `length`.",
    ),
}


def what_is_returned(rng: Random) -> Case | None:
    model, prompt = load_model(), rng.choice(_PROMPTS)
    free = Settings(seed=rng.randrange(10_000), max_tokens=_SHOWN, stop=())
    at, limit = rng.randrange(3, _SHOWN - 1), rng.randrange(4, _SHOWN)
    if abs(at + 1 - limit) < 2:
        return None
    whole = generate(model, prompt, free).text
    stop = whole[at]
    plain = whole.replace(" ", "").isalpha() and stop.islower() and stop not in prompt.lower()
    if not plain or whole.index(stop) != at:
        return None
    settings = replace(free, max_tokens=limit, stop=(stop,))
    run = generate(model, prompt, settings)

    def returned(text: str, reason: str, mistake: str | None = None) -> Answer:
        return Answer((visible(text), reason), len(text) + len(reason), mistake)

    def wording() -> tuple[Text, Text, LabCase]:
        values = {"stop": stop, "limit": limit, "position": at + 1, "text": visible(run.text)}
        return (
            _RETURNED.fill(prompt=visible(prompt), tokens=" ".join(visible(whole)), **values),
            _WORKING[run.finish_reason].fill(**values),
            LabCase(view="generate", prompt=prompt, settings=settings),
        )

    texts = {"counts-prompt": whole[: min(limit - len(prompt), at)]}
    if run.finish_reason == "stop":
        texts |= {"keeps-stop": whole[: at + 1], "ignores-stop": whole[:limit]}
    else:
        texts |= {"ignores-limit": whole[:at]}
    wrong = [returned(run.text, _OTHER_REASON[run.finish_reason], "swaps-reasons")]
    wrong += [
        returned(text, reason, mistake)
        for mistake, text in texts.items()
        for reason in _OTHER_REASON
    ]
    right = returned(run.text, run.finish_reason)
    return Case(right, wrong, lambda it: _CHOICE.fill(text=it[0], reason=it[1]), wording)
