"""The lesson's channel, when it is hidden from the bot or a forum."""

import pytest

from bot.chat import posting
from bot.chat.doctor import ask_discord
from bot.chat.slash import Slash, SlashOption
from bot.config import Config
from bot.errors import StoreError
from bot.features.catalogue import COMMANDS
from bot.ui.cards import Card, Picture
from quizzes.loading import lesson_files, load_course
from quizzes.wording import Text
from tests import discord_limits as limits
from tests.process.conftest import eventually
from tests.standin import payloads
from tests.standin.exchange import text_of
from tests.standin.messages import HARMFUL_LINK
from tests.standin.server import POST, THREADS

ANY = Text("Test", "Test")
UNSTORABLE = "Disque plein"
TAGS = ("Résolu!", "Projet", "Besoin d’aide")


@pytest.fixture
def posted():
    return []


@pytest.fixture
def start_with(start, discord, posted):
    async def share(turn, title="Pourquoi ?"):
        place = await posting.post(turn, Card([title, Picture(b"png", "A chart")]), title)
        with posting.logging_store_errors():
            if title == UNSTORABLE:
                raise StoreError("the disk is full")
            posted.append(place.guild_id)
        return posting.confirmation(turn, place)

    async def start_with(channel):
        """People are in another channel."""
        discord.guild["channels"][0], discord.channel = channel, payloads.other_channel()
        await start([*COMMANDS, Slash("share", ANY, share, [SlashOption("title", ANY)])])

    return start_with


async def test_a_hidden_channel_is_known_by_the_name_that_the_interaction_carries(
    discord, start_with, posted
):
    await start_with(payloads.hidden_channel())
    assert "« Voir le salon »" in (await discord.slash(7, "share")).text
    discord.channel = payloads.channel()
    assert not (await discord.slash(7, "generate")).private
    assert not (await discord.slash(7, "share")).private
    await eventually(lambda: posted)
    discord.channel = payloads.other_channel()
    assert "« Voir le salon »" in (await discord.slash(7, "share")).text
    assert (discord.requests["POST", POST], posted) == (0, [payloads.GUILD])


@pytest.mark.parametrize(("flags", "tags"), [(0, []), (payloads.REQUIRE_TAG, ["3"])])
async def test_sharing_to_a_forum_creates_a_post(discord, start_with, posted, flags, tags):
    await start_with(payloads.forum(TAGS, flags))
    confirmation = await discord.slash(7, "share", title="Pourquoi\n" + "🦆" * 200)
    [thread] = discord.threads.values()
    assert f"<#{thread['id']}>" in confirmation.text
    assert thread["name"].startswith("Pourquoi 🦆")
    assert limits.units(thread["name"]) <= 100
    assert (thread["applied_tags"], posted) == (tags, [payloads.GUILD])
    assert text_of(thread["message"]).startswith("Pourquoi\n🦆")
    assert len(limits.media(thread["message"]["components"])) == 1

    discord.channel = thread  # inside a post, it is a plain reply
    assert not (await discord.slash(7, "share")).private
    assert discord.requests["POST", THREADS] == 1


async def test_a_forum_whose_required_tags_are_all_for_moderators(discord, start_with):
    await start_with(payloads.forum(TAGS[:1], payloads.REQUIRE_TAG))
    assert "exige un tag" in (await discord.slash(7, "share")).text


async def test_a_voice_channel_of_the_same_name_is_passed_over(discord, start_with):
    discord.guild["channels"].append(payloads.channel())
    await start_with(payloads.voice_channel())
    assert f"<#{payloads.CHANNEL}>" in (await discord.slash(7, "share")).text


async def test_a_post_is_confirmed_although_it_could_not_be_noted(discord, start_with):
    """Told to try again, the learner would post it twice."""
    await start_with(payloads.channel())
    assert "publié" in (await discord.slash(7, "share", title=UNSTORABLE)).text


async def test_a_refused_post_names_its_cause(discord, start_with, posted):
    await start_with(payloads.channel())
    assert "lien" in (await discord.slash(7, "share", title=HARMFUL_LINK)).text
    discord.fail("POST", POST, 403, code=50013)
    assert "« Joindre des fichiers »" in (await discord.slash(7, "share")).text
    assert (discord.posts, posted) == ({}, [])


async def test_a_reply_that_discord_refuses_is_not_noted_as_posted(discord, start_with, posted):
    await start_with(payloads.channel())
    discord.channel = payloads.channel()
    assert "lien" in (await discord.slash(7, "share", title=HARMFUL_LINK)).text
    assert posted == []


async def test_the_bot_is_no_way_into_a_forum_closed_to_the_learner(discord, start_with):
    closed = {"permission_overwrites": payloads.denied(payloads.VIEW, to=7, kind=1)}
    await start_with(payloads.forum() | closed)
    assert "Vous ne pouvez pas" in (await discord.slash(7, "share")).text
    assert "publié" in (await discord.slash(8, "share")).text


@pytest.fixture
def doctor(discord, start, tmp_path):
    async def doctor():
        config = Config(api_url=discord.api_url, course_guilds=(payloads.GUILD,))
        course = load_course(lesson_files(tmp_path / "none")).course
        found = [it async for it in ask_discord(config, payloads.TOKEN, course)]
        return [it.text for it in found if it.level != "ok"]

    return doctor


@pytest.mark.parametrize(
    ("channel", "advice"),
    [
        (payloads.channel(), None),
        (payloads.forum(TAGS, payloads.REQUIRE_TAG), None),
        (payloads.forum(TAGS[:1], payloads.REQUIRE_TAG), "tag"),
        (payloads.forum() | {"permission_overwrites": payloads.denied(1 << 38)}, "in Posts"),
        (payloads.channel() | {"permission_overwrites": payloads.denied(1 << 16)}, "History"),
        (payloads.hidden_channel(), "View Channel"),
        (payloads.voice_channel(), "text channel"),
        (
            payloads.channel() | {"permission_overwrites": payloads.denied(payloads.ATTACH)},
            "Attach",
        ),
    ],
)
async def test_the_doctor_asks_for_one_usable_channel(discord, doctor, channel, advice):
    discord.guild["channels"][0] = channel
    assert [advice in line for line in await doctor()] == ([True] if advice else [])


@pytest.mark.parametrize(
    ("setting", "value", "advice"),
    [
        ("interactions_endpoint_url", "https://example.invalid", "Interactions Endpoint URL"),
        ("bot_require_code_grant", True, "Requires OAuth2 Code Grant"),
    ],
)
async def test_the_doctor_checks_the_portal(discord, doctor, setting, value, advice):
    discord.application[setting] = value
    assert [advice in line for line in await doctor()] == [True]


@pytest.mark.parametrize(("roles", "needed"), [((), payloads.MANAGE_SERVER), ((9,), 0)])
async def test_teachers_commands_are_listed_only_where_they_work(discord, start, roles, needed):
    await start(teacher_roles=roles)
    listed = {
        it["name"]: (it["contexts"], int(it.get("default_member_permissions") or 0))
        for it in discord.commands
    }
    assert listed["course"] == listed["live"] == ([0], needed)
    assert listed["quiz"] == ([0, 1], 0)
