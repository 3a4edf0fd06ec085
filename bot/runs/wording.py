"""What settings and endings are called, in Discord and in the terminal."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from engine import Model
from engine.model import spell
from engine.recorded import RECORDED
from engine.stopping import Ending
from quizzes.wording import Language, Text


class SettingWording(NamedTuple):
    label: Text
    help: Text
    short: Text | None = None  # its name in a card's line of settings, if not the API's name
    suggestions: Mapping[float, Text] = {}


_OFF = Text("désactivé", "off")
_PENALTIES = {
    0: _OFF,
    0.2: Text("légère", "light"),
    0.5: Text("nette", "clear"),
    1: Text("forte", "strong"),
}
# The wording of each setting, and of the other fields that a form may hold.
WORDING = {
    "prompt": SettingWording(
        Text.same("Prompt"),
        Text(
            "Le début du texte. Terminez par _ pour un espace final.",
            "The start of the text. End with _ for a final space.",
        ),
    ),
    "temperature": SettingWording(
        Text("Température", "Temperature"),
        Text(
            "De 0 (toujours le favori) à 2 (très audacieux)",
            "From 0 (always the favourite) to 2 (very bold)",
        ),
        short=Text.same("T"),
        suggestions={
            0: Text("glouton", "greedy"),
            0.5: Text("prudent", "careful"),
            0.8: Text("le laboratoire de la leçon", "the lesson’s lab"),
            1: Text("la distribution du modèle", "the model’s distribution"),
            1.5: Text("audacieux", "bold"),
            2: Text("chaotique", "chaotic"),
        },
    ),
    "top_k": SettingWording(
        Text.same("Top-k"),
        Text(
            "Garder les k meilleurs tokens (0 = aucun filtre)",
            "Keep the k best tokens (0 = no filter)",
        ),
        short=Text.same("top-k"),
    ),
    "top_p": SettingWording(
        Text.same("Top-p"),
        Text(
            "Garder les meilleurs jusqu’à cumuler p, de 0 à 1 (1 = aucun filtre)",
            "Keep the best until they add up to p, from 0 to 1 (1 = no filter)",
        ),
        short=Text.same("top-p"),
        suggestions={
            0.5: Text("noyau serré", "tight nucleus"),
            0.9: Text("le laboratoire de la leçon", "the lesson’s lab"),
            1: _OFF,
        },
    ),
    "min_p": SettingWording(
        Text.same("Min-p"),
        Text(
            "Couper sous cette fraction de la probabilité du favori, de 0 à 1 (0 = aucun filtre)",
            "Cut below this fraction of the favourite’s probability, from 0 to 1 (0 = no filter)",
        ),
        short=Text.same("min-p"),
        suggestions={0: _OFF, 0.05: Text("léger", "light"), 0.2: Text("strict", "strict")},
    ),
    "seed": SettingWording(
        Text.same("Seed"),
        Text(
            "Un entier qui rejoue les mêmes tirages. Vide : au hasard.",
            "A whole number that replays the same draws. Blank: random.",
        ),
    ),
    "max_tokens": SettingWording(
        Text("Longueur (max_tokens)", "Length (max_tokens)"),
        Text("De 1 à 1 000 tokens", "From 1 to 1,000 tokens"),
    ),
    "stop": SettingWording(
        Text("Séquences d’arrêt (stop)", "Stop sequences"),
        Text(
            "Jusqu’à 4, séparées par |. Ou : espace, aucun.",
            "Up to 4, separated by |. Or: space, none.",
        ),
    ),
    "context": SettingWording(
        Text("Contexte", "Context"),
        Text(
            "Combien de caractères le modèle relit (0 à 5 pour Verne)",
            "How many characters the model looks back (0 to 5 for Verne)",
        ),
        short=Text("contexte", "context"),
    ),
    "frequency_penalty": SettingWording(
        Text("Pénalité de fréquence", "Frequency penalty"),
        Text(
            "Freine un token à chaque répétition, de −2 à 2",
            "Holds a token back on each repeat, from −2 to 2",
        ),
        suggestions=_PENALTIES,
    ),
    "presence_penalty": SettingWording(
        Text("Pénalité de présence", "Presence penalty"),
        Text(
            "Freine un token dès qu’il a été écrit, de −2 à 2",
            "Holds a token back once it has been written, from −2 to 2",
        ),
        suggestions=_PENALTIES,
    ),
    "penalties": SettingWording(
        Text("Pénalités : fréquence ; présence", "Penalties: frequency ; presence"),
        Text(
            "Freinent les répétitions, de −2 à 2. Exemple : 0,5 ; 0",
            "They curb repetition, from −2 to 2. Example: 0.5 ; 0",
        ),
    ),
    "beams": SettingWording(
        Text("Faisceaux (beams)", "Beams"),
        Text(
            "Recherche en faisceau : suivre de 2 à 8 pistes, sans tirage",
            "Beam search: follow 2 to 8 paths, with no draw",
        ),
    ),
    "model": SettingWording(
        Text("Modèle", "Model"),
        Text(
            "Le modèle. Par défaut : verne, celui de la leçon.",
            "The model. By default: verne, the lesson’s.",
        ),
    ),
}
MODEL_HINTS = {RECORDED: Text("un vrai LLM, enregistré", "a real LLM, recorded")}
STOP_SUGGESTIONS = {
    (".",): Text("à la fin de la phrase", "at the end of the sentence"),
    (): Text("aller jusqu’à max_tokens", "go on to max_tokens"),
    (" ",): Text("au premier espace", "at the first space"),
    (".", "!", "?"): Text("au premier des trois", "at the first of the three"),
}

_ENDINGS = {
    "limit": Text(
        "Limite de {count:token/tokens} atteinte", "Reached the limit of {count:token/tokens}"
    ),
    "stop_sequence": Text("Séquence d’arrêt {what} rencontrée", "Met the stop sequence {what}"),
    "end_token": Text("Token de fin {what} produit", "Wrote the end token {what}"),
}


def short_name(name: str) -> Text:
    return WORDING[name].short or Text.same(name)


def stop_reason(
    language: Language,
    model: Model,
    tokens: Sequence[int],
    ending: Ending,
    quote: Callable[[str], str],
) -> str:
    what = ending.stop_sequence or spell(model, tokens[-1])
    return _ENDINGS[ending.cause].render(language, count=len(tokens), what=quote(what))
