"""Exporting and erasing one's data, and replacing one's code."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.turn import Refusal, Turn
from bot.features.progress.actions import Action
from bot.features.progress.restore_code import code_lines, current_code, stored_code
from bot.ops import backups
from bot.ops.eraser import Postponed
from bot.store import learners
from bot.store.expiry import KEPT_DAYS
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Attachment, Block, Button, Card, Menu, Option, Row
from bot.ui.speaker import Speaker
from quizzes.restore_codes import write_code
from quizzes.wording import Text

CANCEL = Text("Annuler", "Cancel")
STORED = Text(
    "### Ce que le bot garde sur vous\n"
    "- Votre identifiant Discord et votre langue.\n"
    "- Vos réponses, votre progression et votre code.\n"
    "- Vos prompts et réglages, pendant {days} jours, pour faire marcher les boutons.\n"
    "- Pour `/ask`, pendant un jour : votre question, et la dernière réponse reçue, pour "
    "comprendre « et avec 0,1 ? ».\n"
    "- Pendant {days} jours : les réglages et les nombres qu’elle cite, avec "
    "leurs noms, et les réponses trouvées, ouvertes ou rejetées. Les enseignants ne voient que des "
    "totaux.\n"
    "- Les questions envoyées au salon, pendant {days} jours. Un enseignant peut en reprendre les "
    "mots, sans votre nom, dans une réponse qui reste.\n"
    "- Dans un serveur du cours, votre nom affiché. Ses enseignants voient vos résultats et vos "
    "erreurs aux quiz faits là ou en message privé, mais pas vos votes.\n\n"
    "Quiconque a votre code voit votre progression et peut la copier.\n\n"
    "Il garde ses {backup_days} dernières sauvegardes, une par jour. "
    "Il ne lit un message que si on le lui soumet, et n’en garde que ce qu’un enseignant "
    "enregistre. Il ne vous notifie que pour vos propres questions.",
    "### What the bot keeps about you\n"
    "- Your Discord id and your language.\n"
    "- Your answers, your progress and your code.\n"
    "- Your prompts and settings, for {days} days, to make the buttons work.\n"
    "- For `/ask`, for one day: your question, and the last answer that you got, to make sense of "
    "“and with 0.1?”.\n"
    "- For {days} days: the settings and numbers that it gives, with their names, "
    "and the answers found, opened or rejected. Teachers see only totals.\n"
    "- The questions that you send to the channel, for {days} days. A teacher may reuse their "
    "words, without your name, in an answer that stays.\n"
    "- In a course server, your display name. Its teachers see your results and mistakes in "
    "quizzes taken there or in direct messages, but not your votes.\n\n"
    "Whoever has your code sees your progress and can copy it.\n\n"
    "It keeps its last {backup_days} backups, one a day. It reads a message only when someone "
    "submits it, and keeps only what a teacher saves of it. It notifies you only about your own "
    "questions.",
)
EXPORT = Text("Exporter", "Export")
EXPORTED = Text(
    "Voici tout ce que le bot garde sur vous. Ce fichier est privé.",
    "Here is all that the bot keeps about you. This file is private.",
)
REPLACE = Text("Remplacer mon code", "Replace my code")
REPLACE_ASK = Text(
    "### Remplacer votre code ?\nIl cessera de fonctionner, ses versions précédentes aussi. "
    "Votre progression ne change pas.\n-# Un code d’avant un effacement de vos données n’est plus "
    "lié à vous, et reste valable.",
    "### Replace your code?\nIt will stop working, and so will its earlier versions. "
    "Your progress stays as it is.\n-# A code from before your data was erased is no longer tied "
    "to you, and stays valid.",
)
REPLACE_YES = Text("Oui, le remplacer", "Yes, replace it")
REPLACED = Text(
    "### Code remplacé\nL’ancien ne fonctionne plus.",
    "### Code replaced\nThe old one no longer works.",
)
ERASE = Text("Tout effacer", "Erase everything")
ERASE_ASK = Text(
    "### Effacer toutes vos données ?\nVos leçons, vos réponses, vos questions, votre visite, vos "
    "défis et vos essais seront supprimés. Un rôle déjà reçu sur le serveur reste.",
    "### Erase all of your data?\nYour lessons, answers, questions, tour, challenges and runs "
    "will be deleted. A role that you were given on the server stays.",
)
KEEP_CODE = Text(
    "**Notez ce code.** Lui seul ramènera vos leçons validées, sans le reste.",
    "**Write this code down.** Only it will bring back your validated lessons, and nothing else.",
)
KILL_CODE = Text(
    "Pour qu’un code déjà partagé ne marche plus, remplacez-le d’abord.",
    "To stop a code that you have shared from working, replace it first.",
)
CONFIRM = Text("Confirmer…", "Confirm…")
LAST_CODE = Text(
    "**Notez ce code** : il ne sera plus affiché. Avec `/restore`, il ramène les leçons "
    "que vous aviez validées.",
    "**Write this code down**: it will not be shown again. With `/restore`, it brings back the "
    "lessons that you had validated.",
)
ROLE_STAYS = Text(
    "Un rôle déjà reçu reste : seule l’équipe du serveur peut le retirer.",
    "A role that you were given stays: only the server’s team can take it away.",
)
ERASE_YES = Text("Oui, tout effacer", "Yes, erase everything")
POSTPONED = Text(
    "La base de données du bot ne répond pas. Votre demande est **notée, mais pas encore "
    "exécutée** : elle le sera dès la fin de la panne. Vous pourrez le vérifier avec `/progress`.",
    "The bot’s database is failing. Your request is **noted, but not carried out yet**: it will "
    "be as soon as the failure ends. You can then check with `/progress`.",
)
ERASED = Text(
    "### Données effacées\nVous pouvez repartir de zéro quand vous voulez, avec `/quiz`.",
    "### Data erased\nYou can start afresh whenever you like, with `/quiz`.",
)


@on(Link.MY_DATA)
async def my_data(turn: Turn) -> Reply:
    return data_card(turn.say)


@on(Action.EXPORT)
async def export(turn: Turn) -> Reply:
    code = await current_code(turn)
    data = {"restore_code": code} | await turn.app.db.read_at_length(learners.export, turn.user_id)
    file = await turn.compute(
        lambda: Attachment.fitted(
            "minilab.json", json.dumps(data, ensure_ascii=False, indent=1).encode()
        ),
        heavy=True,
    )
    return NewMessage(Card([turn.say(EXPORTED), file], "quiz"))


@on(Action.ASK_REPLACE)
async def ask_replace(turn: Turn) -> Reply:
    return replace_confirmation(turn.say, (await stored_code(turn)).handle)


@on(Action.REPLACE)
async def replace(turn: Turn, handle: str) -> Reply:
    with _telling_if_postponed():
        await turn.app.eraser.replace_code(turn.user_id, handle, turn.app.now())
    return replaced_card(turn.say, await current_code(turn))


@on(Action.ASK_ERASE)
async def ask_erase(turn: Turn) -> Reply:
    return erase_confirmation(turn.say, await current_code(turn))


@on(Action.ERASE)
async def erase(turn: Turn) -> Reply:
    app = turn.app
    with _telling_if_postponed():
        code = await app.eraser.erase(turn.user_id, app.now())
    app.profiles.changed(turn.user_id)
    app.background.start(app.eraser.clear_residue())
    if code is None:  # as on a second tap, which must not replace the card that shows the code
        return NewMessage(erased_card(turn.say, None))
    return erased_card(turn.say, write_code(app.key, *code))


@contextmanager
def _telling_if_postponed() -> Iterator[None]:
    try:
        yield
    except Postponed:
        raise Refusal(POSTPONED) from None


def data_card(say: Speaker) -> Card:
    return Card(
        [
            say(STORED, days=KEPT_DAYS, backup_days=backups.KEPT_DAYS),
            Row(
                Button(say(EXPORT), Action.EXPORT.id()),
                Button(say(REPLACE), Action.ASK_REPLACE.id()),
            ),
            Row(
                Button(say(common.MY_PROGRESS), Link.PROGRESS.id(0)),
                Button(say(ERASE), Action.ASK_ERASE.id(), "danger"),
            ),
        ],
        "quiz",
    )


def replace_confirmation(say: Speaker, handle: str) -> Card:
    yes = Option(say(REPLACE_YES), Action.REPLACE.id(handle))
    return _confirmation(say, yes, say(REPLACE_ASK))


def erase_confirmation(say: Speaker, code: str) -> Card:
    yes = Option(say(ERASE_YES), Action.ERASE.id())
    return _confirmation(
        say,
        yes,
        say(ERASE_ASK),
        md.lines(say(KEEP_CODE), md.code(code), md.small(say(KILL_CODE))),
    )


def _confirmation(say: Speaker, yes: Option, *blocks: Block) -> Card:
    """A confirmation card. It uses a menu, since a double tap could press a button by accident."""
    menu = Menu(say(CONFIRM), Link.MENU.id("confirm"), [yes])
    return Card([*blocks, menu, Row(Button(say(CANCEL), Link.MY_DATA.id()))], "wrong")


def erased_card(say: Speaker, code: str | None) -> Card:
    kept = code and md.lines(say(LAST_CODE), md.code(code))
    return Card([say(ERASED), kept, md.small(say(ROLE_STAYS))], "right")


def replaced_card(say: Speaker, code: str) -> Card:
    copy = Button(say(common.COPY), Link.COPY_CODE.id(), "primary")
    return Card([say(REPLACED), code_lines(say, code), Row(copy)], "right")
