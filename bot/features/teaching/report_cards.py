"""The cards of /course report."""

from collections import Counter
from collections.abc import Sequence

from bot.features.teaching import wording as text
from bot.features.teaching.actions import Action
from bot.store.reports import STUCK_AFTER, FirstTries, Standing
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Button, Card, Picture, Row
from bot.ui.charts.bars import BarRow, Cell
from bot.ui.speaker import Speaker
from bot.ui.token_rows import bar_picture
from quizzes.lessons import MAX_SKILLS, Lesson
from quizzes.mistakes import MISTAKES
from quizzes.wording import Text, percent

_NAMES_SHOWN = 10
_MISTAKES_SHOWN = 4
_BARS_SHOWN = MAX_SKILLS
_QUESTIONS_A_PAGE = 8

REPORT_TITLE = Text(
    "Leçon validée : {passed} sur {size}",
    "Lesson validated: {passed} of {size}",
)
REPORT_COUNTS = Text(
    "Commencée : **{started}**\nQuiz réussi : **{earned}**\nRestaurée par un code : "
    "**{restored}**\nEn difficulté ({after} échecs ou plus) : **{stuck}**",
    "Started: **{started}**\nQuiz passed: **{earned}**\nRestored from a code: "
    "**{restored}**\nStuck ({after} failures or more): **{stuck}**",
)
NO_ANSWERS = Text("Aucune réponse pour l’instant.", "No answers yet.")
FIRST_TRY = Text("Juste au 1er essai", "Right first time")
COMMON_MISTAKES = Text("**Erreurs les plus répandues**", "**Commonest mistakes**")
BY_QUESTION = Text("Par question", "By question")
QUESTIONS_TITLE = Text(
    "### Les questions, de la plus ratée à la plus réussie", "### Questions, hardest first"
)
QUESTION_LINE = Text(
    "**{share:%}** au 1er essai, sur {tries}", "**{share:%}** right first time, of {tries}"
)
REMOVED = Text("Question retirée depuis", "Question removed since")
MORE = Text("La suite", "More")
SUMMARY = Text("Synthèse", "Summary")
EXPORT = Text("Exporter en CSV", "Export as CSV")


def report_card(
    say: Speaker,
    lesson: Lesson,
    standings: Sequence[Standing],
    tries: Sequence[FirstTries],
    mistakes: dict[str, int],
    warnings: Sequence[str],
) -> Card:
    earned = sum(it.earned for it in standings)
    restored = sum(it.state == "restored" for it in standings)
    stuck = sorted((it for it in standings if it.state == "stuck"), key=lambda it: -it.checks)
    names = [md.escaped(md.head(it.name, 32)) for it in stuck[:_NAMES_SHOWN]]
    if len(stuck) > _NAMES_SHOWN:
        names.append(say(common.AND_MORE, count=len(stuck) - _NAMES_SHOWN))
    counts = say(
        REPORT_COUNTS,
        started=sum(it.started for it in standings),
        earned=earned,
        restored=restored,
        stuck=len(stuck),
        after=STUCK_AFTER,
    )
    commonest = [
        f"- {say(MISTAKES[it].name) if it in MISTAKES else md.escaped(it)} · "
        f"{say(text.LEARNERS, count=count)}"
        for it, count in list(mistakes.items())[:_MISTAKES_SHOWN]
    ]
    title = say(REPORT_TITLE, passed=earned + restored, size=len(standings))
    return Card(
        [
            md.lines(
                f"### {title}",
                md.small(lesson.name[say.language]),
                counts,
                md.small(", ".join(names)),
            ),
            md.lines(*warnings[:4]),
            _chart(say, lesson, tries) if tries else say(NO_ANSWERS),
            md.lines(say(COMMON_MISTAKES), *commonest) if commonest else None,
            Row(
                Button(say(BY_QUESTION), Action.BY_QUESTION.id(lesson.id, 0)) if tries else None,
                Button(say(EXPORT), Action.EXPORT_CLASS.id()),
            ),
        ],
        "quiz",
    )


def questions_card(say: Speaker, lesson: Lesson, tries: Sequence[FirstTries], page: int) -> Card:
    wording = {computed.id: say(text.COMPUTED) for computed in lesson.computed}
    for question in lesson.questions:
        # Cut short, its Markdown could be left open.
        bare = " ".join(question.text[say.language].replace("\\", "").replace("`", "").split())
        wording[question.id] = md.escaped(md.head(bare, 110))
    ranked = sorted(tries, key=lambda it: (it.right / it.tries, -it.tries))
    pages = max(1, -(-len(ranked) // _QUESTIONS_A_PAGE))
    lines = [
        md.lines(
            say(QUESTION_LINE, share=it.right / it.tries, tries=it.tries),
            md.small(f"{md.code(it.question_id)} {wording.get(it.question_id) or say(REMOVED)}"),
        )
        for it in ranked[page % pages * _QUESTIONS_A_PAGE :][:_QUESTIONS_A_PAGE]
    ]
    more = Button(say(MORE), Action.BY_QUESTION.id(lesson.id, page + 1))
    return Card(
        [
            say(QUESTIONS_TITLE),
            *lines,
            Row(more if pages > 1 else None, Button(say(SUMMARY), Action.REPORT.id(lesson.id))),
        ],
        "quiz",
    )


def _chart(say: Speaker, lesson: Lesson, tries: Sequence[FirstTries]) -> Picture:
    """By skill, weakest first. A question with no skill stands for itself."""
    asked, right = Counter[str](), Counter[str]()
    skills_today = {source.id: source.skill for source in lesson.sources}
    for it in tries:
        skill = skills_today.get(it.question_id, it.skill)
        name = lesson.skills.get(skill or "")
        label = name[say.language] if name else skill or it.question_id
        asked[label] += it.tries
        right[label] += it.right
    shares = sorted((right[label] / count, label) for label, count in asked.items())
    rows = [BarRow(label, [Cell(share, percent(share, say.language))]) for share, label in shares]
    return bar_picture(say, [say(FIRST_TRY)], rows[:_BARS_SHOWN])
