"""The « En code » view: a run's settings as a command or as an API call."""

from bot.chat.clicks import on
from bot.chat.delivery import Reply
from bot.chat.turn import Turn
from bot.features import playground
from bot.features.explore.actions import Action
from bot.runs.snippets import Target, lacking, snippet
from bot.ui import markdown as md
from bot.ui.cards import Attachment, Button, Card, Row
from bot.ui.speaker import Speaker
from quizzes.faq.apis import providers
from quizzes.wording import Text

_LONGEST_SNIPPET = 1400

AS_COMMAND = Text("Ces réglages, en commande", "These settings, as a command")
WITH_API = Text("Ces réglages {at}", "These settings {at}")
LACKS = Text("**Absent de cette API :** {names}.", "**Missing from this API:** {names}.")
CHECKED = Text(
    "Le modèle n’étant pas le même, le texte sera différent. "
    "Code vérifié avec `{package} {version}`.",
    "The model is not the same, so the text will differ. Code checked with `{package} {version}`.",
)
CODE_NOTES: dict[Target, Text] = {
    "slash": Text("Collez-la dans Discord.", "Paste it into Discord."),
    "openai": Text(
        "Remplacez `YOUR_MODEL`, et mettez votre clé dans la variable `OPENAI_API_KEY`. "
        "Certains modèles refusent une partie de ces réglages, et la seed n’est pas garantie.",
        "Replace `YOUR_MODEL`, and put your key in the `OPENAI_API_KEY` variable. "
        "Some models refuse some of these settings, and the seed is not guaranteed.",
    ),
    "ollama": Text(
        "Gratuit, sur votre ordinateur : installez Ollama, téléchargez un modèle "
        "avec `ollama pull`, et remplacez `YOUR_MODEL` par son nom.",
        "Free, on your computer: install Ollama, download a model "
        "with `ollama pull`, and replace `YOUR_MODEL` with its name.",
    ),
    "transformers": Text(
        "Ici, la séquence d’arrêt reste dans le résultat.",
        "Here, the stop sequence stays in the result.",
    ),
}
IN_FILE = Text("Le code exact est dans le fichier.", "The exact code is in the file.")

ENTRY = playground.MenuEntry(
    "💻",
    Text("En code", "As code"),
    Text("Commande, OpenAI, Ollama, transformers", "Command, OpenAI, Ollama, transformers"),
    lambda run_id: Action.CODE.id(run_id, "slash"),
    for_beams=True,
)


@on(Action.CODE)
async def as_code(turn: Turn, run_id: int, target: Target) -> Reply:
    recipe, _ = await playground.load(turn, run_id)
    code = snippet(target, recipe, turn.say.language)
    return code_card(turn.say, run_id, target, code, playground.picked_note(turn, recipe))


def code_card(say: Speaker, run_id: int, target: Target, code: str, note: str | None) -> Card:
    cut = md.middle_cut(code, _LONGEST_SNIPPET // (3 if "`" in code else 1))
    # A command is inline code, which wraps, and which a phone copies with one tap.
    shown = md.code(cut) if target == "slash" else md.block(cut, "python")
    exact = code in shown
    api = providers().get(target)
    missing = ", ".join(map(md.code, lacking(target)))
    checked = say(CHECKED, package=api.package, version=api.version) if api else None
    tabs = [
        Button(
            "/generate" if name == "slash" else providers()[name].name, Action.CODE.id(run_id, name)
        )
        for name in CODE_NOTES
        if name != target
    ]
    return Card(
        [
            f"### {say(WITH_API, at=api.at) if api else say(AS_COMMAND)}",
            shown,
            None
            if exact
            else Attachment("minilab.txt" if target == "slash" else "minilab.py", code.encode()),
            md.lines(
                say(LACKS, names=missing) if missing else None,
                md.small(None if exact else say(IN_FILE), say(CODE_NOTES[target]), checked, note),
            ),
            Row(*tabs),
            Row(playground.back_button(say, run_id)),
        ]
    )
