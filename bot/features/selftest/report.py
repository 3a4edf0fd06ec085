"""The card that says what worked, and what to do about the rest."""

from collections.abc import Mapping

from bot.chat.probes import Outcome, Probe
from bot.ui import markdown as md
from bot.ui.cards import Card, Divider
from bot.ui.speaker import Speaker
from quizzes.wording import Text

ALL_WELL = Text("### ✅ Tout fonctionne", "### ✅ Everything works")
SOME_FAILED = Text("### ⚠️ {count:point/points} à voir", "### ⚠️ {count:thing/things} to look at")
UNFINISHED = Text("### Test incomplet", "### Unfinished test")
CODE = Text("Code d’erreur de Discord : {code}", "Discord’s error code: {code}")
NOT_TRIED = Text(
    "Non essayé : {names}. Relancez `/course selftest`.",
    "Not tried: {names}. Run `/course selftest` again.",
)
NOTHING_KEPT = Text("Ce test n’a rien enregistré.", "This test stored nothing.")

_REPORT = Text(
    "Relancez le test. Si cela dure, signalez-le au projet MiniLab, avec cette carte.",
    "Run the test again. If it goes on, report it to the MiniLab project, with this card.",
)
_COMES_APART = Text(
    "Rien à faire : les graphiques concernés arriveront dans un nouveau message.",
    "Nothing to do: the charts concerned will come in a new message.",
)
# Each probe's name, and what to do if it fails.
PROBES = {
    Probe.DIRECT: (Text("Réponse immédiate", "Direct reply"), _REPORT),
    Probe.DEFERRED: (Text("Réponse différée", "Deferred reply"), _REPORT),
    Probe.FOLLOW_UP: (Text("Second message, privé", "Private follow-up"), _REPORT),
    Probe.PICTURE_ADDED: (Text("Image ajoutée à une carte", "Picture added"), _COMES_APART),
    Probe.PICTURE_REPLACED: (Text("Image remplacée", "Picture replaced"), _COMES_APART),
    Probe.REDRAW: (Text("Carte redessinée avec son image", "Card redrawn whole"), _REPORT),
    Probe.CLICK_NEW_PICTURE: (
        Text("Clic qui change l’image", "Click that changes the picture"),
        _COMES_APART,
    ),
    Probe.CLICK_KEPT_PICTURE: (
        Text("Clic qui garde l’image", "Click that keeps the picture"),
        _REPORT,
    ),
    Probe.FILE: (
        Text("Fichier joint", "Attached file"),
        Text(
            "Donnez au bot « Joindre des fichiers » dans ce salon : les exports en dépendent.",
            "Give the bot Attach Files in this channel: exports depend on it.",
        ),
    ),
    Probe.FINAL_SPACE: (
        Text("Espace finale d’un formulaire", "A form’s final space"),
        Text(
            "Cet appareil retire l’espace. Terminez un prompt par `_` pour en obtenir une.",
            "This device drops the space. End a prompt with `_` to get one.",
        ),
    ),
    Probe.POST: (
        Text("Publication dans le salon", "Post in the lesson’s channel"),
        Text(
            "Créez `#{channel}`, et donnez-y au bot « Voir le salon », « Envoyer des messages » "
            "et « Joindre des fichiers ». `minilab doctor` dit ce qui manque.",
            "Create `#{channel}`, and give the bot View Channel, Send Messages and Attach Files "
            "there. `minilab doctor` says what is missing.",
        ),
    ),
    Probe.POST_EDITED: (
        Text("Mise à jour de cette publication", "Update of that post"),
        Text(
            "Donnez au bot « Voir les anciens messages » dans `#{channel}`.",
            "Give the bot Read Message History in `#{channel}`.",
        ),
    ),
    Probe.CLEAN_UP: (
        Text("Messages de test effacés", "Test messages deleted"),
        Text(
            "Supprimez à la main ce qui reste du test, ici ou dans `#{channel}`. "
            "Dans un forum, c’est normal : le bot ne peut pas y effacer un post.",
            "Delete what is left of the test by hand, here or in `#{channel}`. "
            "In a forum this is expected: the bot cannot delete a post there.",
        ),
    ),
}


def report_card(say: Speaker, outcomes: Mapping[Probe, int], channel: str) -> Card:
    worked, not_tried, failures = [], [], []
    for probe, (name, advice) in PROBES.items():
        outcome = outcomes.get(probe, Outcome.NOT_TRIED)
        if outcome == Outcome.WORKED:
            worked.append(f"✓ {say(name)}")
        elif outcome == Outcome.NOT_TRIED:
            not_tried.append(md.uncapitalised(say(name)))
        else:
            code = None if outcome == Outcome.FAILED else say(CODE, code=str(outcome))
            failures.append(
                md.lines(f"❌ **{say(name)}**", say(advice, channel=channel), md.small(code))
            )
    title = SOME_FAILED if failures else UNFINISHED if not_tried else ALL_WELL
    return Card(
        [
            say(title, count=len(failures)),
            *failures,
            say(NOT_TRIED, names=" · ".join(not_tried)) if not_tried else None,
            None if title is ALL_WELL else Divider(),
            md.lines(*worked),
            md.small(say(NOTHING_KEPT)),
        ],
        "right" if title is ALL_WELL else "wrong",
    )
