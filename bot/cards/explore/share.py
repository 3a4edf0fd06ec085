"""A run for other people, or for other programs."""

from bot.cards.explore.menu import back_button
from bot.cards.settings import recipe
from bot.runs.replay import LACKING, Target
from bot.text import Speaker
from bot.text import share as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Attachment, Button, Card, Divider, Field, Form, Row
from bot.ui.texts import output
from engine import Generation

LONGEST_QUESTION = 600
_LONGEST_SNIPPET = 1400


def share_form(say: Speaker, run_id: int) -> Form:
    question = Field(
        "question",
        say(text.QUESTION),
        say(text.QUESTION_HELP),
        long=True,
        max_length=LONGEST_QUESTION,
    )
    return Form(say(text.FORM_TITLE), Action.SHARED.id(run_id), [question])


def shared_card(
    say: Speaker, run_id: int, run: Generation, who: str, question: str, note: str | None
) -> Card:
    return Card(
        [
            md.lines(say(text.ASKS if question else text.SHARES, who=who), md.escaped(question)),
            output(say, run),
            Divider(),
            md.lines(recipe(say, run), md.small(note)),
            Row(Button(say(text.REPLAY), Action.OPEN.id(run_id), "primary", "🔍")),
        ]
    )


def code_card(say: Speaker, run_id: int, target: Target, code: str, note: str | None) -> Card:
    cut = md.middle_cut(code, _LONGEST_SNIPPET // (3 if "`" in code else 1))
    # A command is inline code, which wraps, and which a phone copies with one tap.
    shown = md.code(cut) if target == "slash" else md.block(cut, "python")
    exact = code in shown
    lacking = ", ".join(map(md.code, LACKING[target]))
    tabs = [
        Button(label, Action.CODE.id(run_id, name))
        for name, label in text.CODE_TABS.items()
        if name != target
    ]
    return Card(
        [
            f"### {say(text.CODE_TITLES[target])}",
            shown,
            None
            if exact
            else Attachment("minilab.txt" if target == "slash" else "minilab.py", code.encode()),
            md.lines(
                say(text.LACKS, names=lacking) if lacking else None,
                md.small(None if exact else say(text.IN_FILE), say(text.CODE_NOTES[target]), note),
            ),
            Row(*tabs),
            Row(back_button(say, run_id)),
        ]
    )
