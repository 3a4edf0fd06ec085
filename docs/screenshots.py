"""Photograph the bot's cards in the demo page, at a phone's width.

    uv run --group screenshots python -m docs.screenshots [--all] [--walk W] [--out DIR] [NAME ...]

Needs `chromium` on PATH. Without --all, it takes only the pictures that the docs show.
"""

import argparse
import asyncio
import os
import re
import shutil
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from bot.config import Config
from docs.scenes import scenes
from tests.journeys.harness import World

DOCS = Path(__file__).parent
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


async def photograph(wanted, folder, language, walks):
    taken = set()
    with tempfile.TemporaryDirectory() as data:
        config = Config(data_dir=Path(data), language=language, llm=os.environ.get("MINILAB_LLM"))
        async with World(config) as world, async_playwright() as playwright:
            browser = await playwright.chromium.launch(
                executable_path=shutil.which("chromium"), args=QUIET
            )
            context = await browser.new_context(
                viewport={"width": 390, "height": 1800}, device_scale_factor=2
            )
            async for name, card in scenes(world, walks):
                if wanted(name):
                    await shoot(world, context, card, folder / f"{name}.png")
                    taken.add(name)
            await browser.close()
    return taken


async def shoot(world, context, card, path):
    async with world.env.preview(
        world.channel, viewers=[card.person.actor], layout="channel"
    ) as preview:
        page = await context.new_page()
        await page.goto(preview.url)
        message = page.locator(f'#channel-message-list [data-message-id="{card.id}"]').first
        await message.scroll_into_view_if_needed()
        await page.wait_for_function("() => window.simcordPreview.ready")
        await message.screenshot(path=path)
        await page.close()
    print(path)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*")
    parser.add_argument("--all", action="store_true")
    parser.add_argument("--walk", action="append", help="only this function of docs/scenes")
    parser.add_argument("--out", type=Path, default=DOCS / "images")
    arguments = parser.parse_args()
    pages = "".join(
        path.read_text("utf-8") for path in [*DOCS.glob("*.md"), DOCS.parent / "README.md"]
    )
    names = arguments.names or re.findall(r"images/([\w-]+)\.png", pages)
    arguments.out.mkdir(exist_ok=True)
    taken = asyncio.run(
        photograph(lambda name: arguments.all or name in names, arguments.out, "fr", arguments.walk)
    )
    if (missing := set(names) - taken) and not arguments.walk:
        raise SystemExit(f"No scene shows: {', '.join(sorted(missing))}")


if __name__ == "__main__":
    main()
