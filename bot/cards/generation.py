"""The /generate card: a sampled text beside the greedy one."""

from bot.cards import markdown as md
from bot.cards.actions import Action
from bot.cards.parts import Attachment, Block, Button, Card, Divider, Row
from bot.cards.settings import heat_buttons, prompt_line, settings_line
from bot.text import Speaker
from bot.text import lab as text
from bot.text import settings as settings_text
from engine import Generation, Model, Settings
from quizzes.wording import NO_BREAK

_LONGEST_TEXT = 360
_LONGEST_PROMPT = 100
_LEAD_IN = 24
SHAPING = ("temperature", "top_k", "top_p", "min_p", "frequency_penalty", "presence_penalty")
LIMITS = ("max_tokens", "stop", "context")


def generation_card(
    say: Speaker, run_id: int, run: Generation, greedy: Generation, note: str | None = None
) -> Card:
    settings = run.settings
    title = say(text.SAMPLED, temperature=settings.temperature)
    same = (run.text, run.finish_reason) == (greedy.text, greedy.finish_reason)
    needs_space = run.prompt[-1:].strip()
    return Card(
        [
            md.lines(
                f"### {title if settings.temperature else say(text.NO_DRAW)}", output(say, run)
            ),
            say(text.SAME_AS_GREEDY)
            if same
            else md.lines(f"**{say(text.GREEDY)}**", output(say, greedy, _LONGEST_TEXT // 2)),
            *whole_text(say, run, greedy),
            Divider(),
            md.lines(recipe(say, run), md.small(unknown_note(say, run.model, run.prompt), note)),
            Row(
                Button(say(text.NEW_SEED), Action.RESEED.id(run_id), "primary", "🎲"),
                Button(say(text.EDIT), Action.EDIT.id("generate", run_id, "main"), emoji="✏️"),
            ),
            Row(*heat_buttons(say, "generate", run_id, settings.temperature)),
            Row(
                Button(
                    say(settings_text.MORE), Action.EDIT.id("generate", run_id, "more"), emoji="⚙️"
                ),
                Button(say(text.ADD_SPACE), Action.ADD_SPACE.id(run_id)) if needs_space else None,
            ),
        ]
    )


def output(say: Speaker, run: Generation, limit: int = _LONGEST_TEXT) -> str:
    """A run's text after the end of its prompt, and why it stopped."""
    shown = lead_in(run.prompt) + md.escaped(md.middle_cut(run.text, limit))
    return md.lines(
        md.quote(shown) if run.text.strip() else say(text.NOTHING_WRITTEN),
        md.small(f"{why_stopped(say, run)} · `finish_reason:{NO_BREAK}{run.finish_reason}`"),
    )


def lead_in(prompt: str) -> str:
    return md.styled(md.tail(prompt, _LEAD_IN), "*")


def why_stopped(say: Speaker, run: Generation) -> str:
    if run.finish_reason == "length":
        return say(text.STOPPED_AT_LIMIT, count=len(run.tokens))
    if run.stop_sequence is None:
        return say(text.STOPPED_AT_END)
    return say(text.STOPPED_ON, stop=md.typed(run.stop_sequence, 16))


def recipe(say: Speaker, run: Generation) -> str:
    """All that it takes to get this run again."""
    return md.lines(
        prompt_line(say, run.prompt, _LONGEST_PROMPT),
        f"**{settings_line(say, run.settings, (*SHAPING, 'seed'))}**",
        md.small(limits_line(say, run.model, run.settings)),
    )


def limits_line(say: Speaker, model: Model, settings: Settings) -> str:
    return settings_line(say, settings, LIMITS)


def unknown_note(say: Speaker, model: Model, prompt: str) -> str | None:
    unknown = model.unknown_characters(prompt)
    return (
        say(text.UNKNOWN_CHARACTERS, characters=md.code(md.head(unknown, 8))) if unknown else None
    )


def whole_text(say: Speaker, run: Generation, greedy: Generation) -> list[Block]:
    if (
        len(run.text) <= _LONGEST_TEXT
        and len(greedy.text) <= _LONGEST_TEXT // 2
        and len(run.prompt) <= _LONGEST_PROMPT
    ):
        return []
    parts = [
        f"[{title}]\n{body}\n"
        for title, body in (
            ("prompt", run.prompt),
            (f"seed {run.seed}, finish_reason: {run.finish_reason}", run.text),
            (f"{say(text.GREEDY)}, finish_reason: {greedy.finish_reason}", greedy.text),
        )
    ]
    return [md.small(say(text.ATTACHED)), Attachment("minilab.txt", "\n".join(parts).encode())]
