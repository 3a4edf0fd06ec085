import asyncio
import re
import signal
import stat

import aiohttp

from bot.app import open_app
from bot.config import Config
from bot.demo import demo_config, open_classroom
from tests.standin import payloads
from tests.standin.process import MINILAB

GUILDS_INTENT = 1


async def test_it_starts_from_a_windows_env_file_and_serves(bot, discord):
    token = bot.variables.pop("DISCORD_TOKEN")
    (bot.folder / ".env").write_bytes(f"DISCORD_TOKEN={token}\r\n".encode("utf-16"))
    await bot.start()
    assert discord.gateway.intents == GUILDS_INTENT
    assert {"generate", "temperature", "quiz"} <= {command["name"] for command in discord.commands}
    card = await discord.slash(7, "generate", seed=42)
    assert "arrêt à Bombay" in card.text
    assert not card.message["flags"] & payloads.EPHEMERAL
    assert (await discord.click(card, card.ids[1])).modal
    chart = await discord.slash(7, "temperature")
    assert "passe de" in (await discord.click(chart, chart.ids[0])).text
    assert await bot.stop() == 0
    assert f"client_id={payloads.APPLICATION}" in bot.log
    assert stat.S_IMODE((bot.data_dir / "secret.key").stat().st_mode) == 0o600


async def test_a_missing_or_rejected_token_gets_one_line(bot):
    for token, cause in (("", "is not set"), ("wrong", "rejected")):
        code, output = await bot.verb("run", DISCORD_TOKEN=token)
        assert (code, len(output.splitlines())) == (1, 1), output
        assert cause in output


async def test_the_demo_serves_its_page_and_keeps_its_data_apart(tmp_path):
    demo = await asyncio.create_subprocess_exec(*MINILAB, "demo", stdout=asyncio.subprocess.PIPE)
    try:
        welcome = await asyncio.wait_for(demo.stdout.readuntil(b"Ctrl+C"), 30)
        url = re.search(r"http://127\.0\.0\.1\S+", welcome.decode())[0]
        async with aiohttp.ClientSession() as session, session.get(url) as page:
            assert "channel-composer" in await page.text()
    finally:
        demo.send_signal(signal.SIGTERM)
    assert await demo.wait() == 0
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["demo"]


async def test_the_demos_people_keep_their_ids(tmp_path):
    """Their progress is stored under these."""
    config = demo_config(Config(data_dir=tmp_path))
    async with open_app(config) as app, open_classroom(app) as room:
        assert [person.id - 1456074443980800000 for person in room.people[:3]] == [2, 3, 4]
