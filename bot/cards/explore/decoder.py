"""Be the decoder."""

from bot.cards.explore.menu import back_button
from bot.runs.recipes import UnfinishedText
from bot.text import Speaker
from bot.text import explore as text
from bot.text import lab as lab_text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Button, Card, Menu, Option, Row
from bot.ui.texts import output, so_far
from bot.ui.token_rows import bar_picture, token_label, token_rows
from engine import Generation, Outlook
from quizzes.wording import percent

_QUICK_PICKS = 4
_MENU_PICKS = 25


def decoder_card(
    say: Speaker,
    run_id: int,
    begun: UnfinishedText,
    written: str,
    outlook: Outlook,
    note: str | None,
) -> Card:
    distribution, position = outlook.distribution, len(begun.tokens)
    base, final = distribution.base, distribution.final
    ranks = range(min(len(final), _QUICK_PICKS + _MENU_PICKS))
    labels = [token_label(say, outlook.spell(rank)) for rank in ranks]
    picks = [Action.PICK.id(run_id, position, rank) for rank in ranks]
    options = [
        Option(
            labels[rank],
            picks[rank],
            say(text.CUT_OPTION, share=base[rank])
            if distribution.cut_by(rank)
            else percent(final[rank], say.language),
        )
        for rank in ranks[_QUICK_PICKS:]
    ]
    titles = [say(lab_text.BEFORE), say(lab_text.AFTER)]
    return Card(
        [
            md.lines(
                f"### {say(text.DECODER_TITLE, number=position + 1)}",
                md.quote(so_far(outlook.model.normalise(begun.prompt), written) + "▌"),
            ),
            note,
            bar_picture(say, titles, token_rows(say, outlook, [base, final], top=_QUICK_PICKS)),
            Row(*(Button(labels[rank], picks[rank], "primary") for rank in ranks[:_QUICK_PICKS])),
            Menu(say(text.ALL_TOKENS), Action.MENU.id("tokens"), options) if options else None,
            Row(
                Button(say(text.SPIN_ONCE), Action.SPIN_ONCE.id(run_id, position), emoji="🎡"),
                _undo(say, run_id, position),
            ),
            Row(Button(say(text.FINISH), Action.FINISH.id(run_id, position), emoji="⏩")),
            Row(back_button(say, begun.origin)),
        ]
    )


def finished_card(say: Speaker, run_id: int, run: Generation) -> Card:
    position = len(run.tokens)
    result = Button(say(text.SEE_TEXT), Action.FINISH.id(run_id, position), "primary")
    return Card(
        [
            md.lines(f"### {say(text.DECODER_DONE)}", output(say, run)),
            Row(result, _undo(say, run_id, position)),
        ]
    )


def _undo(say: Speaker, run_id: int, position: int) -> Button:
    return Button(say(text.UNDO), Action.DECODE.id(run_id, position - 1), disabled=position == 0)
