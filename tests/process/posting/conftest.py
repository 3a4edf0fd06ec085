import pytest

from bot.features.catalogue import COMMANDS
from tests.process.conftest import eventually
from tests.process.posting.classroom import ASKER, ELSEWHERE, OTHER, TEXT_CHANNEL
from tests.standin.server import WEBHOOK


@pytest.fixture
def open_class(discord, start):
    async def open_class(channel=TEXT_CHANNEL, people_in=ELSEWHERE, commands=()):
        discord.guild["channels"][0] = channel
        discord.channel = people_in
        app = await start([*COMMANDS, *commands])
        for person in (ASKER, OTHER):  # so that no welcome note is on its way during a test
            await discord.slash(person, "help")
        await eventually(lambda: discord.requests["POST", WEBHOOK] == 2)
        return app

    return open_class
