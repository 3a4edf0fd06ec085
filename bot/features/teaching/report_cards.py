"""The cards of /course report."""

from collections import Counter
from collections.abc import Mapping, Sequence

from bot.features.teaching import wording as text
from bot.features.teaching.actions import Action
from bot.features.teaching.difficulties import Counted, Difficulties
from bot.store.reports import STUCK_AFTER, Learner, Standing, Tries
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.cards import Button, Card, Divider, Picture, Row
from bot.ui.charts.bars import BarRow, Cell
from bot.ui.pages import Page
from bot.ui.speaker import Speaker
from bot.ui.token_rows import bar_picture
from quizzes.labels import Labels
from quizzes.lessons import MAX_SKILLS, Lesson
from quizzes.wording import Text, percent

NAMES_SHOWN = 10
_MISTAKES_SHOWN = 3
_BARS_SHOWN = MAX_SKILLS
_BAR_LABEL = 22  # about what the chart shows, so that questions it would show alike are numbered
_LINES_A_PAGE = 8
_LONGEST_QUESTION = 160

REPORT_TITLE = Text(
    "Leçon validée par {passed:élève/élèves} sur {size}",
    "{passed} of {size:learner/learners} validated the lesson",
)
REPORT_COUNTS = Text(
    "Commencée : **{started}**\nQuiz réussi : **{earned}**\nRestaurée par un code : "
    "**{restored}**\nEn difficulté ({after} échecs ou plus) : **{stuck}**",
    "Started: **{started}**\nQuiz passed: **{earned}**\nRestored from a code: "
    "**{restored}**\nStuck ({after} failures or more): **{stuck}**",
)
NO_ANSWERS = Text("Aucune réponse au quiz pour l’instant.", "No quiz answers yet.")
FIRST_TRY = Text("Juste au 1er essai", "Right first time")
COMMON_MISTAKES = Text("Erreurs les plus répandues", "Commonest mistakes")
ALL_MISTAKES = Text("Les {count} erreurs", "All {count} mistakes")
BY_QUESTION = Text("Par question", "By question")
QUESTIONS_TITLE = Text(
    "### Les questions, de la plus ratée à la plus réussie", "### Questions, hardest first"
)
QUESTION_LINE = Text(
    "**{share:%}** au 1er essai, sur {tries}", "**{share:%}** right first time, of {tries}"
)
REMOVED = Text("{id}, question retirée depuis", "{id}, a question removed since")
QUESTIONS_ASKED = Text("Questions posées", "Questions asked")
EXPORT = Text("Exporter en CSV", "Export as CSV")


def report_card(
    say: Speaker,
    lesson: Lesson,
    counts: Mapping[Standing, int],
    first: Sequence[Learner],
    tries: Sequence[Tries],
    mistakes: Counted,
    warnings: Sequence[str],
    asked: str | None,
) -> Card:
    """`first` are the first learners of the roster, and `asked` sums up the use of /ask."""
    commonest = _mistake_lines(say, mistakes[:_MISTAKES_SHOWN])
    every = Button(say(ALL_MISTAKES, count=len(mistakes)), Action.MISTAKES.id(lesson.id, 0))
    return Card(
        [
            _head_count(say, lesson, counts, first),
            md.lines(*warnings[:4]),
            _chart(say, lesson, tries) if tries else say(NO_ANSWERS),
            md.lines(f"**{say(COMMON_MISTAKES)}**", commonest) if mistakes else None,
            Row(
                Button(say(text.BY_LEARNER), Action.BY_LEARNER.id(lesson.id, 0), "primary")
                if counts
                else None,
                Button(say(BY_QUESTION), Action.BY_QUESTION.id(lesson.id, 0)) if tries else None,
            ),
            Row(
                every if len(mistakes) > _MISTAKES_SHOWN else None,
                Button(say(EXPORT), Action.EXPORT_CLASS.id()),
            ),
            Divider(),
            asked,
            Row(Button(say(QUESTIONS_ASKED), Action.WAITING.id(0, 1), "primary")),
        ],
        "quiz",
    )


def questions_card(say: Speaker, lesson: Lesson, tries: Sequence[Tries], number: int) -> Card:
    ranked = sorted(tries, key=lambda it: (it.right / it.tries, -it.tries, it.question_id))
    page, current = Page(number, _LINES_A_PAGE, len(ranked)), {it.id for it in lesson.sources}
    labels = Labels(lesson, say.language, _LONGEST_QUESTION)
    lines = [
        md.lines(
            md.escaped(labels.question(it.question_id))
            if it.question_id in current
            else say(REMOVED, id=md.code(it.question_id)),
            md.small(say(QUESTION_LINE, share=it.right / it.tries, tries=it.tries)),
        )
        for it in page.of(ranked)
    ]
    return _list_card(say, lesson, [say(QUESTIONS_TITLE), *lines], page, Action.BY_QUESTION)


def mistakes_card(say: Speaker, lesson: Lesson, mistakes: Counted, number: int) -> Card:
    page = Page(number, _LINES_A_PAGE, len(mistakes))
    listed = md.lines(f"### {say(COMMON_MISTAKES)}", _mistake_lines(say, page.of(mistakes)))
    return _list_card(say, lesson, [listed], page, Action.MISTAKES)


def _list_card(
    say: Speaker, lesson: Lesson, blocks: Sequence[str], page: Page, action: Action
) -> Card:
    return Card(
        [
            *blocks,
            md.small(lesson.name[say.language], page.label(say)),
            page.buttons(say, lambda number: action.id(lesson.id, number)),
            Row(Button(say(text.SUMMARY), Action.REPORT.id(lesson.id))),
        ],
        "quiz",
    )


def _head_count(
    say: Speaker, lesson: Lesson, counts: Mapping[Standing, int], first: Sequence[Learner]
) -> str:
    by_state = Counter[str]()
    for standing, count in counts.items():
        by_state[standing.state] += count
    names = [md.escaped(md.head(it.name, 32)) for it in first if it.standing.state == "stuck"]
    if (others := by_state["stuck"] - len(names)) > 0:
        names.append(say(common.AND_MORE, count=others))
    passed = by_state["earned"] + by_state["restored"]
    return md.lines(
        f"### {say(REPORT_TITLE, passed=passed, size=by_state.total())}",
        md.small(lesson.name[say.language]),
        say(
            REPORT_COUNTS,
            started=sum(count for standing, count in counts.items() if standing.started),
            earned=by_state["earned"],
            restored=by_state["restored"],
            stuck=by_state["stuck"],
            after=STUCK_AFTER,
        ),
        md.small(", ".join(names)),
    )


def _mistake_lines(say: Speaker, mistakes: Sequence[tuple[str, int]]) -> str:
    return md.lines(
        *(
            f"- **{say(text.LEARNERS, count=count)}** · {md.escaped(label)}"
            for label, count in mistakes
        )
    )


def _chart(say: Speaker, lesson: Lesson, tries: Sequence[Tries]) -> Picture:
    """A bar chart in which each bar is drawn inside a frame that stands for 100 %."""
    rows = [
        BarRow(label, [Cell(right / asked, percent(right / asked, say.language), frame=1)])
        for label, asked, right in Difficulties(lesson, say.language, _BAR_LABEL).by_skill(tries)
    ]
    return bar_picture(say, [say(FIRST_TRY)], rows[:_BARS_SHOWN])
