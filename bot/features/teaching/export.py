"""/course export."""

import zlib
from functools import partial

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.slash import Slash
from bot.chat.turn import Refusal, Turn
from bot.features.teaching import wording as text
from bot.features.teaching.actions import Action
from bot.features.teaching.scope import guild_id_of, whole_class
from bot.features.teaching.spreadsheet import Spreadsheet
from bot.store.reports import Named
from bot.store.results import results_of
from bot.ui import markdown as md
from bot.ui.cards import Block, Button, Card, Row
from quizzes.wording import Text

# A batch is small enough that reading it delays nobody's click.
_LEARNERS_AT_A_TIME = 250

EXPORTED = Text(
    "Cet export compte {count:élève/élèves}, à raison d’une ligne par élève et par leçon.",
    "This export covers {count:learner/learners}, with one row per learner and lesson.",
)
PART = Text(
    "**Fichier {part}** : élèves {first} à {last} sur {total}, avec une ligne par leçon.",
    "**File {part}**: learners {first} to {last} of {total}, with a row per lesson.",
)
SPLIT = Text(
    "La classe ne tient pas dans un seul fichier.", "The class does not fit in a single file."
)
HOLDS_NAMES = Text(
    "Ce fichier contient des noms : gardez-le pour l’équipe.",
    "This file holds names: keep it within the team.",
)
NEXT_FILE = Text("Fichier suivant", "Next file")
CLASS_CHANGED = Text(
    "La classe a changé depuis le fichier précédent. Reprenez du début, avec `/course export`.",
    "The class has changed since the previous file. Start again, with `/course export`.",
)


@on(Action.EXPORT_CLASS, teachers=True)
async def export(turn: Turn) -> Reply:
    return await _file(turn, await _by_name(turn), start=0, part=1)


@on(Action.EXPORT_FROM, teachers=True)
async def export_from(turn: Turn, part: int, first_id: int, witness: int) -> Reply:
    """Export the next file, from the learner `first_id`, as positions shift when people join.

    `witness` checks that a rename has not moved that learner in the list. It is the id of the
    learner before them or, on a button posted by 0.2.0, the checksum of their name.
    """
    everyone = await _by_name(turn)
    for start, (learner_id, name) in enumerate(everyone[1:], 1):
        if learner_id == first_id and witness in (
            everyone[start - 1][0],
            zlib.crc32(name.encode()),
        ):
            return await _file(turn, everyone, start, part)
    raise Refusal(CLASS_CHANGED)


COMMAND = Slash(
    "export",
    Text("Les résultats en CSV", "The results as CSV"),
    export,
    group=text.COURSE,
    teachers=True,
)


async def _by_name(turn: Turn) -> list[Named]:
    everyone = await whole_class(turn)
    return await turn.compute(lambda: sorted(everyone, key=lambda it: it[1].casefold()), heavy=True)


async def _file(turn: Turn, everyone: list[Named], start: int, part: int) -> Reply:
    say, end = turn.say, start
    name = "minilab.csv" if part == 1 else f"minilab-{part}.csv"
    sheet = Spreadsheet(say, turn.course, name)
    while end < len(everyone) and not sheet.full:
        some = everyone[end : end + _LEARNERS_AT_A_TIME]
        ids = [learner_id for learner_id, _ in some]
        results = await turn.app.db.read_at_length(results_of, guild_id_of(turn), ids)
        await turn.compute(partial(sheet.add, some, results), heavy=True)
        end = start + sheet.learners
    file = await turn.compute(sheet.finish, heavy=True)

    if sheet.learners == len(everyone):
        content = say(EXPORTED, count=len(everyone))
    else:
        content = say(PART, part=part, first=start + 1, last=end, total=len(everyone))
    blocks: list[Block] = [md.lines(content, md.small(say(HOLDS_NAMES))), file]
    if end < len(everyone):
        following = Action.EXPORT_FROM.id(part + 1, everyone[end][0], everyone[end - 1][0])
        blocks += [say(SPLIT), Row(Button(say(NEXT_FILE), following, "primary"))]
    return NewMessage(Card(blocks, "quiz"))
