"""Press everything that can be reached. The harness checks each reply against Discord's limits."""

import asyncio
import tempfile
from importlib import import_module
from pathlib import Path
from pkgutil import iter_modules

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.chat.clicks import ROUTES
from bot.config import Config
from bot.ui.actions import ButtonId, Link
from tests.journeys import starts
from tests.journeys.crawling import crawl
from tests.journeys.harness import World


@pytest.mark.parametrize("language", ["fr", "en"])
async def test_every_button_and_menu_entry(world, teacher, network, monkeypatch, language):
    monkeypatch.setattr(world.app.interactions, "wait", lambda user: 0)
    reached = set()
    for module in iter_modules(starts.__path__, f"{starts.__name__}."):
        learner = world.person(module.name[-20:], world.env.guild)
        for person in (learner, teacher):
            await person.slash("language", language=language)
        reached |= await import_module(module.name).reach(learner, language)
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
