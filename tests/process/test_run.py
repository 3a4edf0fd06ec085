import stat

import pytest

from tests.standin import payloads
from tests.standin.process import Bot

GUILDS_INTENT = 1


@pytest.fixture
async def bot(discord, tmp_path):
    """Started from nothing, as an operator would, where the other tests fork it."""
    async with Bot(discord, tmp_path) as bot:
        yield bot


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
