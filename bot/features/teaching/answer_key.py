"""A question with all that its author wrote about it."""

from collections.abc import Iterable
from itertools import groupby

from bot.ui import markdown as md
from bot.ui.questions import choice_line, section_line
from bot.ui.speaker import Speaker
from quizzes.labels import mistake_label
from quizzes.lessons import Computed, Lesson, Source
from quizzes.questions import Choice, Question
from quizzes.wording import Text

SLIP = Text("Piège : {name}", "Slip: {name}")
OTHERWISE = Text("❌ Toute autre réponse", "❌ Any other answer")
EXPLANATION = Text("**Explication**", "**Explanation**")
KINDS = {
    "single": Text("un seul choix", "one choice"),
    "multiple": Text("plusieurs choix", "several choices"),
    "true_false": Text("vrai ou faux", "true or false"),
    "number": Text("nombre à saisir", "a number to type"),
    "text": Text("mot à saisir", "a word to type"),
}
COMPUTED = Text("calculée, elle change à chaque fois", "computed, and new each time")
PRACTICE_ONLY = Text("entraînement seulement", "practice only")


def answer_key(say: Speaker, lesson: Lesson, source: Source, question: Question) -> list[str]:
    """Paragraphs of Markdown. Each one fits on a card."""
    language, skill = say.language, lesson.skills.get(source.skill or "")
    facts = [
        md.code(source.id),
        say(KINDS[question.kind]),
        skill[language] if skill else None,
        say(COMPUTED) if isinstance(source, Computed) else None,
        None if source.check else say(PRACTICE_ONLY),
    ]
    paragraphs = [
        question.text[language],
        *(_choice(say, question, choice) for choice in question.choices),
        md.lines(say(OTHERWISE), _aside(say, question.otherwise)) if question.otherwise else None,
        md.lines(say(EXPLANATION), question.explanation[language])
        if question.explanation
        else None,
        md.small(" · ".join(filter(None, facts)), section_line(say, question, lesson)),
    ]
    return list(filter(None, paragraphs))


def as_blocks(paragraphs: Iterable[str]) -> list[str]:
    """Join the choices into one block, since Discord limits a card's number of components."""
    blocks: list[str] = []
    for are_answers, run in groupby(paragraphs, key=lambda it: it.startswith(("✅", "❌"))):
        together = list(run)
        blocks += ["\n\n".join(together)] if are_answers else together
    return blocks


def slip_line(say: Speaker, choice: Choice) -> str:
    name = choice.mistake and mistake_label(choice.mistake)[say.language]
    return md.small(name and say(SLIP, name=md.escaped(md.uncapitalised(name))))


def _choice(say: Speaker, question: Question, choice: Choice) -> str:
    return md.lines(
        f"{'✅' if choice.right else '❌'} {choice_line(say, question, choice)}",
        _aside(say, choice.feedback),
        slip_line(say, choice),
    )


def _aside(say: Speaker, feedback: Text | None) -> str | None:
    return f"↳ {feedback[say.language]}" if feedback else None
