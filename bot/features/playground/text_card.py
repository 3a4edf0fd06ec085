"""The /generate card: a sampled text beside the greedy one."""

from bot.features.playground import wording as text
from bot.features.playground.actions import Action
from bot.features.playground.forms import MORE_FORMS, context_button, heat_buttons, more_buttons
from bot.ui import markdown as md
from bot.ui.cards import Attachment, Block, Button, Card, Divider, Menu, Row
from bot.ui.settings import LONGEST_PROMPT, recipe_lines, unknown_note
from bot.ui.speaker import Speaker
from bot.ui.texts import LONGEST_TEXT, output
from engine import Generation
from quizzes.wording import Text

SAMPLED = Text("Tirage au sort, à T = {temperature}", "Sampled at T = {temperature}")
NO_DRAW = Text("À T = 0, toujours le favori", "At T = 0, always the favourite")
HAND_WRITTEN = Text("Choix à la main, à T = {temperature}", "Hand-picked, at T = {temperature}")
SAME_AS_GREEDY = Text(
    "C’est exactement le texte du **glouton**.", "This is exactly the **greedy** text."
)
BACK_TO_PICKS = Text("Mon texte écrit à la main", "My hand-written text")
BACK_TO_OTHER_PICKS = Text("Mon autre texte à la main", "My other hand-written text")
SHORT_CONTEXT = Text(
    "Le modèle ne lit ici que le dernier caractère (contexte 1) : trop peu pour bien écrire.",
    "Here the model reads only the last character (context 1): too little to write well.",
)
ATTACHED = Text(
    "Texte abrégé ici, et entier dans le fichier.", "Shortened here, and whole in the file."
)
NEW_SEED = Text("Autre seed", "New seed")
ADD_SPACE = Text("Ajouter l’espace final ␣", "Add the final space ␣")


def generation_card(
    say: Speaker,
    run_id: int,
    run: Generation,
    greedy: Generation,
    *notes: str | None,
    menu: Menu,
    picked: bool,
    way_back: bool,
) -> Card:
    temperature = run.settings.temperature
    title = HAND_WRITTEN if picked else SAMPLED if temperature else NO_DRAW
    short_context = run.model.capabilities.max_context and run.settings.context == 1
    same = (run.text, run.finish_reason) == (greedy.text, greedy.finish_reason)
    shortened = len(run.text) > LONGEST_TEXT or (not same and len(greedy.text) > LONGEST_TEXT // 2)
    edit = Button(say(text.EDIT), Action.EDIT.id("generate", run_id, "main"), emoji="✏️")
    add_space = Button(say(ADD_SPACE), Action.ADD_SPACE.id(run_id))
    lacks_space = run.prompt[-1:].strip() and run.model.capabilities.keeps_final_space
    back_label = say(BACK_TO_OTHER_PICKS if picked else BACK_TO_PICKS)
    back = Button(back_label, Action.HAND_WRITTEN.id(run_id), emoji="↩️")
    texts = {
        f"seed {run.seed}, finish_reason: {run.finish_reason}": run.text,
        f"{say(text.GREEDY)}, finish_reason: {greedy.finish_reason}": greedy.text,
    }
    return Card(
        [
            md.lines(f"### {say(title, temperature=temperature)}", output(say, run)),
            say(SHORT_CONTEXT) if short_context and not picked else None,
            say(SAME_AS_GREEDY)
            if same
            else md.lines(f"**{say(text.GREEDY)}**", output(say, greedy, LONGEST_TEXT // 2)),
            *whole_texts(say, run.prompt, texts, shortened),
            Divider(),
            md.lines(
                recipe_lines(say, run), md.small(unknown_note(say, run.model, run.prompt), *notes)
            ),
            Row(Button(say(NEW_SEED), Action.RESEED.id(run_id), "primary", "🎲"), edit),
            Row(*heat_buttons(say, "generate", run_id, temperature)),
            Row(
                *more_buttons(say, "generate", run_id, MORE_FORMS),
                add_space if lacks_space else None,
            ),
            Row(context_button(say, "generate", run_id, 1) if short_context else None),
            Row(back if way_back else None),
            menu,
        ]
    )


def whole_texts(say: Speaker, prompt: str, texts: dict[str, str], shortened: bool) -> list[Block]:
    """A file with the whole prompt and texts, if the card has had to shorten one of them."""
    if not shortened and len(prompt) <= LONGEST_PROMPT:
        return []
    parts = [f"[{title}]\n{body}\n" for title, body in ({"prompt": prompt} | texts).items()]
    return [md.small(say(ATTACHED)), Attachment("minilab.txt", "\n".join(parts).encode())]
