"""Press everything that can be reached. The harness checks each reply against Discord's limits."""

import asyncio
import re
import tempfile
from collections import deque
from pathlib import Path

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.chat.clicks import ROUTES
from bot.config import Config
from bot.ui import wording as common
from bot.ui.actions import ButtonId, Link
from bot.ui.speaker import Speaker
from quizzes.tour import TOUR
from tests.bot.features.tour.test_tour import walk
from tests.journeys.harness import Form, World

FILLED = {"position": "1", "answer": "3", "question": "@everyone ```" * 46}


def kind_of(custom_id):
    """Buttons that differ only by a run, an attempt, a code or a far position do the same thing."""
    if custom_id.startswith(("compare", "widen")):
        return re.sub(r"\d{6,}", "#", custom_id)
    return re.sub(r":(\d{2,}|[2-9]|[0-9A-Z]{6})\b", ":#", custom_id)


def controls(card):
    for button in card.buttons.values():
        if not button.get("disabled"):
            yield button["custom_id"], lambda it=button: card.press_id(it["custom_id"])
    for place, menu in enumerate(card.menus):
        for value in (option["value"] for option in menu["options"]):
            routed = value if menu["custom_id"].startswith(Link.MENU) else menu["custom_id"]
            yield routed, lambda value=value, place=place: card.choose(value, menu=place)


async def crawl(cards, language, depth=100):
    failures = [
        Speaker(language)(it).replace("\u00a0", " ") for it in (common.CRASHED, common.STALE)
    ]
    waiting, pressed, last = deque((card, 0) for card in cards), set(), []
    while waiting:
        card, level = waiting.popleft()
        assert not [failure for failure in failures if failure in card.text], card.text
        for custom_id, press in controls(card) if level < depth else ():
            if kind_of(custom_id) in pressed:
                continue
            pressed.add(kind_of(custom_id))
            if custom_id == "erase":  # it would take the other buttons' data with it
                last.append((card, press))
                continue
            card.put_back()
            reply = await press()
            if isinstance(reply, Form):
                pressed.add(reply.result.modal["custom_id"])
                reply = await reply.submit(**{k: v for k, v in FILLED.items() if k in reply.values})
            waiting.append((reply, level + 1))
    for card, press in last:
        card.put_back()
        await press()
    return {custom_id.split(":")[0] for custom_id in pressed}


async def reseeded_hand_written_text(learner):
    run = await learner.slash("generate", seed=42)
    decoder = await run.choose(next(it for _, it in run.options.values() if "decode:" in it))
    picked = await decoder.press_id(decoder.ids[1])
    finished = await picked.press_id(next(it for it in picked.ids if it.startswith("finish")))
    return await finished.press_id(finished.ids[0])


@pytest.mark.parametrize("language", ["fr", "en"])
async def test_every_button_and_menu_entry(learner, network, monkeypatch, language):
    monkeypatch.setattr(learner.world.app.interactions, "wait", lambda user: 0)
    await learner.slash("language", language=language)
    cards = [
        await learner.slash("generate", prompt="Passepar", seed=1),
        await learner.slash("generate", top_p="9"),
        await reseeded_hand_written_text(learner),
        await learner.take_quiz(),
        *[await learner.slash(name) for name in ("temperature", "lab", "progress", "help")],
    ]
    reached = await crawl(cards, language)
    reached |= await crawl(
        [await walk(await learner.slash("lab"), len(TOUR)), await learner.slash("quiz")], language
    )
    for _ in range(12):
        question = await (await learner.slash("progress")).forge(Link.PRACTISE.id("09"))
        reached |= await crawl([question], language, depth=2)
    teacher = learner.world.people[-1]
    await teacher.slash("language", language=language)
    tools = [await teacher.slash(name) for name in ("live", "course report", "course preview")]
    reached |= await crawl([*tools, await teacher.slash("live", kind="wheel")], language)
    reached |= await crawl([await learner.slash("generate", model="llm")], language)
    reached |= await crawl([await learner.slash("language")], language, depth=1)
    declared = [action for kind in ButtonId.__subclasses__() for action in kind]
    assert sorted(declared) == sorted([*ROUTES, Link.MENU])
    assert set(ROUTES) - reached == set()


nasty = st.lists(
    st.sampled_from(["`", "```", "@everyone", "<@1>", "🦆", "*_|\\", "\n# ", "\u202e", "é "]),
    min_size=1,
    max_size=3,
).map("".join)


@settings(max_examples=5)
@given(nasty, st.sampled_from(["fr", "en"]), st.sampled_from([0, 8]))
@example("`", "fr", 0)
@example("🦆", "en", 8)
@example("\U000e0001", "fr", 0)
def test_no_card_breaks_a_limit_with_the_longest_input(piece, language, beams):
    stops = " | ".join(f"{(piece * 99)[:98]}x{n}".replace("|", "!") for n in range(4))
    options = {
        "prompt": (piece * 2000)[:2000],
        "stop": stops,
        "max_tokens": 1000,
        "seed": 2**53 - 1,
        "top_k": 2**53 - 1,
        "temperature": "1,2345678901234567",
        "top_p": "0,9876543210987654",
        "min_p": "1,234567890123456e-300",
        "presence_penalty": "-0,1234567890123456",
    } | ({"beams": beams} if beams else {})

    async def explore(folder):
        async with World(Config(data_dir=Path(folder), language=language)) as world:
            learner = world.people[0]
            run = await learner.slash("generate", **options)
            assert run.menus, run.text
            chart = await learner.slash("temperature", prompt=options["prompt"], context=5, top_k=3)
            await crawl(
                [run, chart, await run.pick("As code" if language == "en" else "En code")],
                language,
                depth=1,
            )

    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(explore(folder))
