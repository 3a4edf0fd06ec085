"""The /generate card: a sampled text beside the greedy one."""

from bot.cards.explore.menu import explore_menu
from bot.cards.settings import LONGEST_PROMPT, edit_buttons, heat_buttons, recipe, unknown_note
from bot.text import Speaker
from bot.text import lab as text
from bot.ui import markdown as md
from bot.ui.actions import Action
from bot.ui.cards import Attachment, Block, Button, Card, Divider, Row
from bot.ui.texts import LONGEST_TEXT, output
from engine import Generation


def generation_card(
    say: Speaker,
    run_id: int,
    run: Generation,
    greedy: Generation,
    *notes: str | None,
    with_llm: bool,
    way_back: bool,
) -> Card:
    temperature = run.settings.temperature
    title = say(text.SAMPLED if temperature else text.NO_DRAW, temperature=temperature)
    same = (run.text, run.finish_reason) == (greedy.text, greedy.finish_reason)
    shortened = len(run.text) > LONGEST_TEXT or (not same and len(greedy.text) > LONGEST_TEXT // 2)
    edit, more = edit_buttons(say, run_id)
    add_space = Button(say(text.ADD_SPACE), Action.ADD_SPACE.id(run_id))
    lacks_space = run.prompt[-1:].strip() and run.model.capabilities.keeps_final_space
    back = Button(say(text.BACK_TO_PICKS), Action.HAND_WRITTEN.id(run_id), emoji="↩️")
    texts = {
        f"seed {run.seed}, finish_reason: {run.finish_reason}": run.text,
        f"{say(text.GREEDY)}, finish_reason: {greedy.finish_reason}": greedy.text,
    }
    return Card(
        [
            md.lines(f"### {title}", output(say, run)),
            say(text.SAME_AS_GREEDY)
            if same
            else md.lines(f"**{say(text.GREEDY)}**", output(say, greedy, LONGEST_TEXT // 2)),
            *whole_texts(say, run.prompt, texts, shortened),
            Divider(),
            md.lines(recipe(say, run), md.small(unknown_note(say, run.model, run.prompt), *notes)),
            Row(Button(say(text.NEW_SEED), Action.RESEED.id(run_id), "primary", "🎲"), edit),
            Row(*heat_buttons(say, "generate", run_id, temperature)),
            Row(more, add_space if lacks_space else None),
            Row(back if way_back else None),
            explore_menu(say, run_id, run, with_llm),
        ]
    )


def whole_texts(say: Speaker, prompt: str, texts: dict[str, str], shortened: bool) -> list[Block]:
    """A file with everything, if the card has had to shorten something."""
    if not shortened and len(prompt) <= LONGEST_PROMPT:
        return []
    parts = [f"[{title}]\n{body}\n" for title, body in ({"prompt": prompt} | texts).items()]
    return [md.small(say(text.ATTACHED)), Attachment("minilab.txt", "\n".join(parts).encode())]
