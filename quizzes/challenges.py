"""Challenges, graded on what the engine gives. Any settings that reach the goal will do."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from engine import Generation, Model, Outlook, Settings, generate, greedy, look_ahead
from engine.analysis import find_loop, invented_words
from engine.settings import DEFAULT_PROMPT, TABLE_PROMPT, TABLE_SETTINGS
from quizzes.wording import Text


@dataclass(frozen=True)
class Challenge:
    id: str
    title: Text
    goal: Text
    hint: Text
    start: Settings
    free: tuple[str, ...]  # the settings that the learner may change
    met: Callable[[Any], object]  # of the outcome
    of_text: bool = True  # else of one distribution
    about_faults: bool = False  # whether loops and invented words should be marked

    @property
    def prompt(self) -> str:
        return DEFAULT_PROMPT if self.of_text else TABLE_PROMPT

    def outcome(self, model: Model, settings: Settings) -> Generation | Outlook:
        allowed = replace(self.start, **{name: getattr(settings, name) for name in self.free})
        return (generate if self.of_text else look_ahead)(model, self.prompt, allowed)


def _is_greedy(run: Generation) -> bool:
    return run.text == generate(run.model, run.prompt, greedy(run.settings)).text


CHALLENGES = (
    Challenge(
        "favourite",
        Text("Un favori écrasant", "A runaway favourite"),
        Text(
            "Portez « e » au-dessus de 90 %, sans descendre à T = 0.",
            "Lift “e” above 90%, without going down to T = 0.",
        ),
        Text(
            "À T = 0,5 il a déjà 52 %. Continuez dans ce sens.",
            "At T = 0.5 it already has 52%. Keep going that way.",
        ),
        TABLE_SETTINGS,
        ("temperature",),
        lambda outlook: outlook.distribution.final[0] > 0.9 and outlook.distribution.temperature,
        of_text=False,
    ),
    Challenge(
        "four-tokens",
        Text("Quatre, pas un de plus", "Four, no more"),
        Text(
            "Réglez top-p pour garder exactement quatre tokens.",
            "Set top-p to keep exactly four tokens.",
        ),
        Text(
            "Additionnez les trois premiers, puis les quatre premiers. Visez entre les deux.",
            "Add up the first three, then the first four. Aim between the two.",
        ),
        TABLE_SETTINGS,
        ("top_p",),
        lambda outlook: outlook.distribution.kept == 4,
        of_text=False,
    ),
    Challenge(
        "length",
        Text("Coupé net", "Cut short"),
        Text(
            "Ce texte finit sur `stop`. Faites-le finir sur `length`.",
            "This text ends on `stop`. Make it end on `length`.",
        ),
        Text(
            "La limite doit arriver avant le point.", "The limit has to come before the full stop."
        ),
        Settings(seed=42),
        ("max_tokens", "stop"),
        lambda run: run.finish_reason == "length",
    ),
    Challenge(
        "stop",
        Text("Arrêter le glouton", "Stopping greedy"),
        Text(
            "Le glouton finit sur `length`. Faites-le finir sur `stop`.",
            "Greedy ends on `length`. Make it end on `stop`.",
        ),
        Text(
            "Il n’écrira jamais de point. Choisissez une séquence qu’il écrit.",
            "It will never write a full stop. Choose a sequence that it does write.",
        ),
        Settings(temperature=0, seed=42),
        ("max_tokens", "stop"),
        lambda run: run.finish_reason == "stop",
    ),
    Challenge(
        "break-loop",
        Text("Casser la boucle", "Breaking the loop"),
        Text(
            "Restez à T = 0, et obtenez 80 tokens sans boucle.",
            "Stay at T = 0, and get 80 tokens with no loop.",
        ),
        Text(
            "Il faut qu’un token perde du terrain chaque fois qu’il est écrit. Essayez 0,3.",
            "A token has to lose ground each time that it is written. Try 0.3.",
        ),
        Settings(temperature=0, seed=42, stop=()),
        ("frequency_penalty", "presence_penalty", "context"),
        lambda run: not find_loop(run.text),
        about_faults=True,
    ),
    Challenge(
        "hot-greedy",
        Text("Glouton à chaud", "Greedy in the heat"),
        Text(
            "Restez à T = 2, et retrouvez le texte glouton, « et de la partout… ».",
            "Stay at T = 2, and get back the greedy text, “et de la partout…”.",
        ),
        Text(
            "Que devient le tirage s’il ne reste qu’un token ?",
            "What becomes of the draw if only one token is left?",
        ),
        Settings(temperature=2, seed=42),
        ("top_k", "top_p", "min_p"),
        _is_greedy,
    ),
    Challenge(
        "invent",
        Text("Fabrique de mots", "Word factory"),
        Text(
            "Obtenez au moins six mots absents du corpus.",
            "Get at least six words that are absent from the corpus.",
        ),
        Text(
            "Chauffez, et rendez ses chances à la longue traîne.",
            "Turn up the heat, and give the long tail its chances back.",
        ),
        Settings(temperature=0.5, seed=1, stop=()),
        ("temperature", "top_p"),
        lambda run: len(invented_words(run)) >= 6,
        about_faults=True,
    ),
    Challenge(
        "sober",
        Text("Chaud, mais sobre", "Hot but sober"),
        Text(
            "Restez à T = 1,5, sans mot inventé et sans boucle.",
            "Stay at T = 1.5, with no invented word and no loop.",
        ),
        Text(
            "Couper la traîne ne suffira pas : donnez plus de mémoire au modèle.",
            "Trimming the tail will not be enough: give the model more memory.",
        ),
        Settings(temperature=1.5, top_p=1, seed=42, stop=()),
        ("context", "top_k", "top_p", "min_p"),
        lambda run: not invented_words(run) and not find_loop(run.text),
        about_faults=True,
    ),
)
