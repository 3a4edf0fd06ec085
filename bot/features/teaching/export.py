"""/course export: a CSV file that Excel opens as it is meant."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime

from bot.chat.clicks import on
from bot.chat.delivery import NewMessage, Reply
from bot.chat.slash import Slash
from bot.chat.turn import Turn
from bot.features.teaching import wording as text
from bot.features.teaching.actions import Action
from bot.features.teaching.report import guild_id_of
from bot.store import reports
from bot.store.reports import Standing
from bot.ui.cards import Attachment, Card
from bot.ui.speaker import Speaker
from quizzes.lessons import Lesson
from quizzes.wording import Text

# What a spreadsheet would run as a formula, or turn into a number or a date.
_NOT_PLAIN_TEXT = re.compile(r"[\s=+\-@＝＋－＠]|[\d\W]*\d(e\d+)?[\d\W]*\Z", re.IGNORECASE)

EXPORTED = Text(
    "{count:élève/élèves}, avec une ligne par leçon. Ce fichier contient des noms : "
    "gardez-le pour l’équipe.",
    "{count:learner/learners}, with a row per lesson. This file holds names: "
    "keep it within the team.",
)
COLUMNS = Text(
    "Nom|Compte Discord|Leçon|Titre|État|Tentatives|Réponses|Réponses justes|Dernière "
    "tentative (UTC)|Réponses à l’entraînement|Réponses justes à l’entraînement",
    "Name|Discord account|Lesson|Title|Status|Attempts|Answers|Right answers|Last attempt (UTC)"
    "|Practice answers|Right practice answers",
)
STATES = {
    "earned": Text("réussie", "earned"),
    "restored": Text("restaurée", "restored"),
    "stuck": Text("en difficulté", "stuck"),
    "started": Text("commencée", "started"),
    "none": Text("pas commencée", "not started"),
}


@on(Action.EXPORT_CLASS, teachers=True)
async def export(turn: Turn) -> Reply:
    results = [
        (lesson, await turn.app.db.read_at_length(reports.standings, guild_id_of(turn), lesson.id))
        for lesson in turn.course
    ]
    file = await turn.compute(
        lambda: Attachment.fitted("minilab.csv", class_csv(turn.say, results)), heavy=True
    )
    return NewMessage(Card([turn.say(EXPORTED, count=len(results[0][1])), file], "quiz"))


COMMAND = Slash(
    "export",
    Text("Les résultats de la classe en CSV", "The class’s results as CSV"),
    export,
    group=text.COURSE,
    teachers=True,
)


def class_csv(say: Speaker, results: Iterable[tuple[Lesson, Sequence[Standing]]]) -> bytes:
    file = io.StringIO()
    writer = csv.writer(file, delimiter=";" if say.language == "fr" else ",")
    writer.writerow(say(COLUMNS).split("|"))
    states = {state: say(name) for state, name in STATES.items()}
    for lesson, standings in results:
        about = [_as_text(lesson.id), _as_text(lesson.title[say.language])]
        writer.writerows(
            [
                _as_text(it.name),
                f"<@{it.learner_id}>",  # as a number, Excel would round it to 15 digits
                *about,
                states[it.state],
                it.checks,
                it.answers,
                it.right_answers,
                f"{datetime.fromtimestamp(it.last_check_at, UTC):%Y-%m-%d %H:%M}"
                if it.last_check_at
                else "",
                it.practice_answers,
                it.right_practice_answers,
            ]
            for it in sorted(standings, key=lambda it: it.name.casefold())
        )
    return file.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    return f"'{cell}" if _NOT_PLAIN_TEXT.match(cell) else cell
