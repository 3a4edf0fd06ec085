"""A run's settings as code."""

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.features import lab
from bot.features.explore.actions import Action
from bot.runs.snippets import LACKING, Target, snippet
from bot.ui import markdown as md
from bot.ui.cards import Attachment, Button, Card, Row
from bot.ui.speaker import Speaker
from quizzes.wording import Text

_LONGEST_SNIPPET = 1400

CODE_TITLES = {
    "slash": Text("Ces réglages, en commande", "These settings, as a command"),
    "openai": Text("Ces réglages chez OpenAI", "These settings with OpenAI"),
    "transformers": Text("Ces réglages avec transformers", "These settings with transformers"),
}
CODE_TABS = {"slash": "/generate", "openai": "OpenAI", "transformers": "transformers"}
LACKS = Text("**Absent de cette API :** {names}.", "**Missing from this API:** {names}.")
CODE_NOTES = {
    "slash": Text("Collez-la dans Discord.", "Paste it into Discord."),
    "openai": Text(
        "Autre modèle, autre texte. La seed n’y est pas garantie, "
        "et les modèles de raisonnement refusent une partie de ces réglages.",
        "Another model, another text. The seed is not guaranteed there, "
        "and reasoning models refuse some of these settings.",
    ),
    "transformers": Text(
        "Autre modèle, autre texte. La séquence d’arrêt y reste dans le résultat.",
        "Another model, another text. There, the stop sequence stays in the result.",
    ),
}
IN_FILE = Text("Le code exact est dans le fichier.", "The exact code is in the file.")

ENTRY = lab.MenuEntry(
    "💻",
    Text("En code", "As code"),
    Text("Commande, OpenAI, transformers", "Command, OpenAI, transformers"),
    lambda run_id: Action.CODE.id(run_id, "slash"),
    for_beams=True,
)


@on(Action.CODE)
async def as_code(turn: Turn, run_id: int, target: Target) -> Reply:
    recipe, _ = await lab.load(turn, run_id)
    code = snippet(target, recipe, turn.say.language)
    return code_card(turn.say, run_id, target, code, lab.picked_note(turn, recipe))


def code_card(say: Speaker, run_id: int, target: Target, code: str, note: str | None) -> Card:
    cut = md.middle_cut(code, _LONGEST_SNIPPET // (3 if "`" in code else 1))
    # A command is inline code, which wraps, and which a phone copies with one tap.
    shown = md.code(cut) if target == "slash" else md.block(cut, "python")
    exact = code in shown
    lacking = ", ".join(map(md.code, LACKING[target]))
    tabs = [
        Button(label, Action.CODE.id(run_id, name))
        for name, label in CODE_TABS.items()
        if name != target
    ]
    return Card(
        [
            f"### {say(CODE_TITLES[target])}",
            shown,
            None
            if exact
            else Attachment("minilab.txt" if target == "slash" else "minilab.py", code.encode()),
            md.lines(
                say(LACKS, names=lacking) if lacking else None,
                md.small(None if exact else say(IN_FILE), say(CODE_NOTES[target]), note),
            ),
            Row(*tabs),
            Row(lab.back_button(say, run_id)),
        ]
    )
