"""/restore."""

import math

from bot.chat.delivery import Reply
from bot.chat.slash import Slash, SlashOption
from bot.chat.turn import Refusal, Turn
from bot.features.progress import wording as text
from bot.store import progress
from bot.store.progress import Item, Restored
from bot.ui import markdown as md
from bot.ui import wording as common
from bot.ui.actions import Link
from bot.ui.cards import Button, Card, Row, notice
from bot.ui.speaker import Speaker
from quizzes.lessons import Course, Lesson, lesson_id_of
from quizzes.restore_codes import CodeError, read_code
from quizzes.wording import Text

RESTORED_TITLE = Text("### Progression restaurée", "### Progress restored")
NOTHING_NEW = Text(
    "### Code valide\nVotre progression est déjà à jour. Ce code contient :",
    "### Valid code\nYour progress is already up to date. This code carries:",
)
NOTHING_RESTORED = Text("### Code valide, rien d’ajouté", "### Valid code, nothing added")
NO_LESSON = Text(
    "**Ce code ne contient aucune leçon** : il date d’avant toute validation. Le code change à "
    "chaque leçon validée. Cherchez-en un plus récent, ou repassez le `/quiz`.",
    "**This code carries no lesson**: it dates from before any was validated. The code changes "
    "with each lesson validated. Look for a later one, or take the `/quiz` again.",
)
NOT_OFFERED = Text(
    "Ce code contient une leçon que le bot ne propose pas ici en ce moment. Gardez-le.",
    "This code carries a lesson that the bot does not offer here just now. Keep it.",
)
CODE_FAULTS = {
    "shape": Text(
        "Ce n’est pas un code de restauration : il doit commencer par `MINILAB-` et compter trois "
        "parties. Vous trouverez le vôtre dans `/progress`, sur votre ancien compte.",
        "This is not a restore code: it should start with `MINILAB-` and have three parts. "
        "Yours is in `/progress`, on your old account.",
    ),
    "site": Text(
        "Ce code a la forme de ceux du **site du cours**, que le bot ne sait pas lire : "
        "chacun garde sa propre progression. Pour valider la leçon ici, "
        "répondez aux trois questions de `/quiz`. S’il vient du bot, il lui manque sa fin.",
        "This code has the shape of the **course website**’s, which the bot cannot read: "
        "each keeps its own progress. To validate the lesson here, "
        "answer the three questions in `/quiz`. If it came from the bot, its end is missing.",
    ),
    "proof": Text(
        "Ce code n’est pas reconnu. Il contient sans doute une faute de frappe, ou bien il vient "
        "d’un autre bot MiniLab. Vérifiez-le : sa dernière partie compte 16 caractères.",
        "This code is not recognised. It probably has a typing slip, or it comes from another "
        "MiniLab bot. Check it: its last part has 16 characters.",
    ),
}
YOU_TYPED = Text("Vous avez saisi : {code}", "You typed: {code}")
CODE_REPLACED = Text(
    "Ce code a été remplacé par son propriétaire. Utilisez le nouveau, "
    "affiché dans son `/progress`.",
    "This code was replaced by its owner. Use the new one, shown in their `/progress`.",
)
TOO_MANY_GUESSES = Text(
    "Trop de codes erronés. Réessayez dans {minutes:minute/minutes}.",
    "Too many wrong codes. Try again in {minutes:minute/minutes}.",
)
LAB_RESTORED = Text(
    "🧪 {steps:étape/étapes} de la visite et {challenges:défi/défis}",
    "🧪 {steps:step/steps} of the tour and {challenges:challenge/challenges}",
)


async def restore(turn: Turn, code: str) -> Reply:
    app, say = turn.app, turn.say
    if wait := app.guesses.wait(turn.user_id):
        raise Refusal(TOO_MANY_GUESSES, minutes=math.ceil(wait / 60))
    try:
        read = read_code(app.key, code)
    except CodeError as error:
        if error.fault == "proof":
            app.guesses.spend(turn.user_id)
        echo = md.small(say(YOU_TYPED, code=md.typed(code)))
        raise Refusal(notice(say(CODE_FAULTS[error.fault]), echo)) from None
    restored = await app.db.write(progress.restore, turn.user_id, read, app.now())
    if restored is None:
        raise Refusal(CODE_REPLACED)
    role_lessons = (turn.course.record_id(it) for it, _ in app.config.pass_roles)
    with_role = any(Item("lesson", it) in restored.added for it in role_lessons)
    role_note = say(text.EARN_THE_ROLE) if with_role and turn.in_class else None
    return restored_card(say, turn.course, restored, role_note)


COMMAND = Slash(
    "restore",
    Text("Retrouver une progression avec son code", "Bring back progress with its code"),
    restore,
    [SlashOption("code", Text("Votre code, MINILAB-…", "Your code, MINILAB-…"), required=True)],
)


def restored_card(say: Speaker, course: Course, restored: Restored, role_note: str | None) -> Card:
    carried, added, unknown_slots = restored
    lessons = {lesson_id_of(it.id) for it in carried if it.kind == "lesson"}
    names = [_lesson_line(say, it, carried) for it in course if it.id in lessons]
    steps, challenges = (sum(it.kind == kind for it in carried) for kind in ("step", "challenge"))
    unchanged = NOTHING_NEW if names else NOTHING_RESTORED
    hidden = len(names) - text.LESSONS_A_PAGE
    return Card(
        [
            md.lines(
                say(RESTORED_TITLE if added else unchanged),
                *names[: text.LESSONS_A_PAGE],
                say(common.AND_MORE, count=hidden) if hidden > 0 else None,
                say(LAB_RESTORED, steps=steps, challenges=challenges)
                if steps or challenges
                else None,
            ),
            None if lessons or unknown_slots else say(NO_LESSON),
            say(NOT_OFFERED) if len(lessons) + unknown_slots > len(names) else None,
            md.small(role_note),
            Row(Button(say(common.MY_PROGRESS), Link.PROGRESS.id(0), "primary")),
        ],
        "right" if added or names else "wrong",
    )


def _lesson_line(say: Speaker, lesson: Lesson, carried: set[Item]) -> str:
    if Item("lesson", lesson.record_id) in carried:
        return f"✅ {lesson.name[say.language]}"
    return md.lines(f"⬜ {lesson.name[say.language]}", md.small(say(text.SHIPPED_PASS_ONLY)))
