"""Picking a learner, and seeing what they are stuck on."""

from collections.abc import Sequence

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.slash import SlashOption
from bot.chat.turn import Refusal, Turn
from bot.features.teaching import wording as text
from bot.features.teaching.actions import Action
from bot.features.teaching.difficulties import Counted, Difficulties, SkillScore
from bot.features.teaching.scope import guild_id_of, reported_lesson, whole_class
from bot.store import reports
from bot.store.reports import Learner, Named, Standing
from bot.store.results import wrong_answers
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import MOST_OPTIONS, Button, Card, Menu, Option, Row
from bot.ui.pages import Page
from bot.ui.questions import option_text
from bot.ui.speaker import Speaker
from quizzes.lessons import Lesson
from quizzes.typed_answers import bare
from quizzes.wording import Text

_SKILLS_SHOWN = 8
_MISTAKES_A_PAGE = 6
_MARKS = {"earned": "✅", "restored": "🔑", "stuck": "🆘", "started": "✏️", "none": "⬜"}

ROSTER_HELP = Text(
    "Ceux qui ont le plus échoué viennent en premier.", "Those who have failed most come first."
)
SEARCH_HELP = Text(
    "Pour chercher un nom : `/course report learner:`", "To find a name: `/course report learner:`"
)
PICK = Text("Choisir un élève…", "Pick a learner…")
NO_SUCH_LEARNER = Text(
    "Personne dans la classe ne s’appelle {name}. On y entre en utilisant le bot sur ce serveur. "
    "Choisissez dans la liste que propose la commande.",
    "Nobody in the class is called {name}. People join it by using the bot in this server. "
    "Pick from the list that the command offers.",
)
SEVERAL_LEARNERS = Text(
    "{name} correspond à plusieurs élèves. Choisissez dans la liste que propose la commande.",
    "{name} matches several learners. Pick from the list that the command offers.",
)
LEFT = Text("Cette personne n’est plus dans la classe.", "This person is no longer in the class.")
CHECKS = Text("{count:tentative/tentatives}", "{count:attempt/attempts}")
MISSED = Text("**Compétences manquées**", "**Missed skills**")
MISSED_LINE = Text(
    "- {skill} · {wrong:erreur/erreurs} sur {tries}", "- {skill} · {wrong} wrong of {tries}"
)
THEIR_MISTAKES = Text("**Ses erreurs**", "**Their mistakes**")
TIMES = Text(" · {count} fois", " · {count} times")
NO_MISTAKE = Text("Aucune erreur dans cette leçon.", "No mistakes in this lesson.")
NO_ANSWER = Text("Aucune réponse dans cette leçon.", "No answers in this lesson.")


async def suggest_learners(turn: Turn, typed: str) -> dict[str, str]:
    found = (await _matching(turn, typed))[:MOST_OPTIONS]
    names = [name for _, name in found]
    return {
        str(learner_id): name if names.count(name) == 1 else f"{name} ({learner_id})"
        for learner_id, name in found
    }


LEARNER_OPTION = SlashOption(
    "learner",
    Text("Un élève, pour voir ses difficultés", "A learner, to see what they are stuck on"),
    suggest=suggest_learners,
)


async def named_learner(turn: Turn, typed: str) -> int:
    found = await _matching(turn, typed)
    exact = [it for it in found[:2] if bare(it[1]) == bare(typed.lstrip("@"))]
    if len(exact or found) != 1:
        raise Refusal(SEVERAL_LEARNERS if found else NO_SUCH_LEARNER, name=md.typed(typed))
    return found[0][0]


async def _matching(turn: Turn, typed: str) -> list[Named]:
    everyone = await whole_class(turn)
    return await turn.compute(lambda: _search(everyone, typed), heavy=True)


def _search(everyone: Sequence[Named], typed: str) -> list[Named]:
    """The learners that match an id, a mention or any part of a name, closest first."""
    as_id, wanted = typed.strip("<@!>() ").rpartition("(")[2], bare(typed.lstrip("@"))
    if by_id := [it for it in everyone if str(it[0]) == as_id]:
        return by_id
    spelt = ((bare(it[1]), it) for it in everyone)
    matches = [(name.index(wanted), name, it) for name, it in spelt if wanted in name]
    return [it for *_, it in sorted(matches)]


@on(Action.BY_LEARNER, teachers=True)
async def by_learner(turn: Turn, lesson_id: str, page_number: int) -> Reply:
    lesson, db = reported_lesson(turn, lesson_id), turn.app.db
    page = Page(page_number, MOST_OPTIONS, await db.read(reports.class_size, guild_id_of(turn)))
    listed = await db.read_at_length(
        reports.roster, guild_id_of(turn), lesson.record_id, page.start, page.size
    )
    return roster_card(turn.say, lesson, listed, page)


@on(Action.LEARNER, teachers=True)
async def show_learner(
    turn: Turn, lesson_id: str, learner_id: int, roster_page: int, mistakes_page: int
) -> Reply:
    lesson, db, say = reported_lesson(turn, lesson_id), turn.app.db, turn.say
    guild_id = guild_id_of(turn)
    learner = await db.read(reports.find_learner, guild_id, lesson.record_id, learner_id)
    if learner is None:
        raise Refusal(LEFT)
    tries = await db.read(reports.learner_tries, guild_id, lesson.record_id, learner_id)
    wrong = await db.read(wrong_answers, guild_id, [learner_id])

    def card() -> Card:
        difficulties = Difficulties(lesson, say.language)
        slips = difficulties.of_learner(wrong.get((learner_id, lesson.record_id), []))
        page = Page(mistakes_page, _MISTAKES_A_PAGE, len(slips))
        skills = difficulties.by_skill(tries)
        return learner_card(say, lesson, learner, skills, slips, page, roster_page)

    return await turn.compute(card, heavy=True)


def roster_card(say: Speaker, lesson: Lesson, listed: Sequence[Learner], page: Page) -> Card:
    options = [
        Option(
            option_text(it.name.strip() or str(it.id)),
            Action.LEARNER.id(lesson.id, it.id, page.number, 0),
            _standing_line(say, it.standing),
            _MARKS[it.standing.state],
        )
        for it in listed
    ]
    return Card(
        [
            md.lines(
                f"### {say(text.LEARNERS, count=page.items)}",
                md.small(lesson.name[say.language]),
                say(ROSTER_HELP),
            ),
            Menu(say(PICK), Link.MENU.id("learners"), options) if options else None,
            md.small(page.label(say), say(SEARCH_HELP)) if page.total > 1 else None,
            page.buttons(say, lambda number: Action.BY_LEARNER.id(lesson.id, number)),
            Row(Button(say(text.SUMMARY), Action.REPORT.id(lesson.id))),
        ],
        "quiz",
    )


def learner_card(
    say: Speaker,
    lesson: Lesson,
    learner: Learner,
    skills: Sequence[SkillScore],
    slips: Counted,
    page: Page,
    roster_page: int,
) -> Card:
    missed = [
        say(MISSED_LINE, skill=md.escaped(label), wrong=tries - right, tries=tries)
        for label, tries, right in skills
        if right < tries
    ]
    hidden = len(missed) - _SKILLS_SHOWN
    more = say(common.AND_MORE, count=hidden) if hidden > 0 else None
    mistakes = [
        f"- {md.escaped(label)}{say(TIMES, count=count) if count > 1 else ''}"
        for label, count in page.of(slips)
    ]
    return Card(
        [
            md.lines(
                f"### {_MARKS[learner.standing.state]} {md.escaped(md.head(learner.name, 32))}",
                md.small(lesson.name[say.language], _standing_line(say, learner.standing)),
            ),
            md.lines(say(MISSED), *missed[:_SKILLS_SHOWN], md.small(more))
            if missed
            else say(NO_MISTAKE if skills else NO_ANSWER),
            md.lines(say(THEIR_MISTAKES), *mistakes, md.small(page.label(say))) if slips else None,
            page.buttons(say, lambda it: Action.LEARNER.id(lesson.id, learner.id, roster_page, it)),
            Row(
                Button(say(text.BY_LEARNER), Action.BY_LEARNER.id(lesson.id, roster_page)),
                Button(say(text.SUMMARY), Action.REPORT.id(lesson.id)),
            ),
        ],
        "quiz",
    )


def _standing_line(say: Speaker, standing: Standing) -> str:
    state = say(text.STATES[standing.state]).capitalize()
    return f"{state} · {say(CHECKS, count=standing.checks)}" if standing.checks else state
