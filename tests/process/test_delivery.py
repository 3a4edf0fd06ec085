"""What is reported of the real Discord, tried on a small feature made for the purpose."""

import asyncio

import pytest

from bot.chat import clicks
from bot.chat.delivery import NewMessage
from bot.chat.edits import update_public
from bot.chat.slash import Slash, SlashOption
from bot.chat.turn import Refusal
from bot.ui.actions import Link
from bot.ui.cards import Attachment, Button, Card, Field, Form, Menu, Option, Picture, Row
from quizzes.wording import Text
from tests import discord_limits as limits
from tests.process.conftest import eventually
from tests.standin.exchange import text_of
from tests.standin.messages import HARMFUL_LINK
from tests.standin.server import CALLBACK, DEADLINE, ORIGINAL, WEBHOOK

NO = Text("Non.", "No.")
SLOW = 0.4
SECRET = "what the learner typed"


def card(text, *more):
    options = [Option(it, f"t_{it}") for it in ("apart", "refuse", "slow")]
    menu = Menu("Menu", Link.MENU.id("test"), options)
    return Card([text, Picture(text.encode(), "A chart"), *more, menu, Row(Button("B", "t_next"))])


async def show(turn, text="first", delay=0, size=0):
    await asyncio.sleep(delay / 1000)
    return card(text, Attachment("file.txt", b"x" * size) if size else None)


async def apart(turn):
    return NewMessage(Card(["apart"]))


async def refuse(turn):
    raise Refusal(NO)


async def slow(turn):
    await asyncio.sleep(SLOW)
    return await apart(turn)


async def following(turn):
    return card("second")


async def ask(turn, value: str):
    return Form("Form", "t_typed", [Field("box", "Box", value=value)])


async def typed(turn):
    return Card([turn.fields["box"]])


async def leave(turn):
    return NewMessage(Card(["posted"]), public=True, leaving=Card(["done"]))


async def update(turn, message_id: int):
    return Card([str(await update_public(turn.app, turn.interaction, message_id, card("updated")))])


async def broken(turn, what: str = "card", delay: int = 0):
    """Each of these fails only once the handler is over, with the learner's text in the error."""
    await asyncio.sleep(delay / 1000)
    if what == "refusal":
        raise Refusal(Text("{missing}", "{missing}"), given=SECRET)
    if what == "form":
        return Form("Form", "t_typed", [Field(f"box{n}", SECRET) for n in range(6)])
    return Card([SECRET, Row(Button("B", "t_next", style=SECRET))])


@pytest.fixture(autouse=True)
async def feature(start, monkeypatch):
    for handler in (apart, refuse, slow, ask, typed, leave, update, broken):
        monkeypatch.setitem(clicks.ROUTES, f"t_{handler.__name__}", clicks.Route(handler))
    monkeypatch.setitem(clicks.ROUTES, "t_next", clicks.Route(following, edits_public=True))
    options = [SlashOption("text", NO), SlashOption("delay", NO, int), SlashOption("size", NO, int)]
    await start(
        [
            Slash("public", NO, show, options, "everyone"),
            Slash("private", NO, show, options),
            Slash("broken", NO, broken, [SlashOption("what", NO), options[1]], "everyone"),
        ]
    )


@pytest.mark.parametrize("way", ["command", "public click", "private click"])
@pytest.mark.parametrize(
    ("what", "delay"), [("card", 0), ("card", 400), ("form", 0), ("refusal", 0)]
)
async def test_a_reply_that_cannot_be_rendered_is_owned_up_to(discord, caplog, way, what, delay):
    if way == "command":
        notice = await discord.slash(7, "broken", what=what, delay=delay, wait=3)
    else:
        first = await discord.slash(7, way.split()[0])
        notice = await discord.click(first, f"t_broken:{what}:{delay}", wait=3)
        assert text_of(discord.now(first)) == "first"
    assert notice.private
    assert "Le bot a rencontré une erreur" in notice.text
    [logged] = [it.getMessage() for it in caplog.records if it.levelname == "ERROR"]
    assert 'File "' in logged
    assert SECRET not in caplog.text


@pytest.mark.parametrize("command", ["public", "private"])
@pytest.mark.parametrize("entry", ["t_apart", "t_refuse", "t_slow"])
async def test_a_menu_entry_can_be_picked_again_and_the_card_stays_whole(discord, command, entry):
    first = await discord.slash(7, command, size=9)
    for _ in range(2):
        answer = await discord.pick(first, entry)
        assert answer.private
        assert answer.message["id"] != first.message["id"]
    now = discord.now(first)
    assert text_of(now) == "first"
    assert limits.media(now["components"]) == limits.media(first.message["components"])


async def test_a_redraw_never_undoes_a_newer_edit(discord):
    first = await discord.slash(7, "public")
    picking = asyncio.ensure_future(discord.pick(first, "t_slow", user_id=8))
    await discord.click(first, "t_next")
    await picking
    await discord.pick(first, "t_apart", user_id=9, seen=first.message)
    assert text_of(discord.now(first)) == "second"

    discord.delay = 0.2  # the edit is now on its way as the picks arrive
    first = await discord.slash(7, "public")
    picks = [discord.pick(first, "t_apart", user_id=user) for user in (8, 9)]
    await asyncio.gather(picks[0], discord.click(first, "t_next"), picks[1])
    await asyncio.sleep(0.3)
    assert text_of(discord.now(first)) == "second"


async def test_a_refused_redraw_does_not_cost_the_answer(discord):
    first = await discord.slash(7, "public")
    discord.fail("POST", CALLBACK, 400, code=50035)
    assert (await discord.pick(first, "t_apart")).text == "apart"


async def test_a_phone_shows_each_forms_own_values(discord):
    first = await discord.slash(7, "public")
    for value in ("old", "new"):
        form = await discord.click(first, f"t_ask:{value}")
        assert (await discord.submit(form)).text == value


@pytest.mark.parametrize("command", ["public", "private"])
async def test_a_picture_refused_in_an_edit_comes_in_a_follow_up(discord, command):
    discord.messages.refuses_pictures_in_edits = True
    late = await discord.slash(7, command, delay=400)
    assert (late.text, len(late.files), late.private) == ("first", 1, command == "private")
    await eventually(lambda: list(map(text_of, discord.messages)).count("…") == 0)

    bare = await discord.click(late, "t_apart")
    pictured = await discord.click(bare, "t_next")
    assert (pictured.text, len(pictured.files), pictured.private) == ("second", 1, True)


async def test_a_picture_refused_everywhere_is_left_out(discord):
    discord.messages.refuses_pictures_in_edits = True
    discord.fail("POST", WEBHOOK, 400, code=50035)
    late = await discord.slash(7, "public", delay=400)
    assert (late.files, late.private) == ([], False)
    assert late.text.startswith("first")
    assert "l’image" in late.text


@pytest.mark.parametrize("delay", [0, 400])
@pytest.mark.parametrize("command", ["public", "private"])
async def test_a_blocked_link_gets_a_private_explanation(discord, command, delay):
    refusal = await discord.slash(7, command, text=HARMFUL_LINK, delay=delay)
    assert refusal.private
    assert "lien" in refusal.text


@pytest.mark.parametrize("text", ["first", HARMFUL_LINK])
async def test_a_reply_comes_although_its_thinking_message_was_deleted(discord, text):
    asking = asyncio.ensure_future(discord.slash(7, "public", text=text, delay=800, wait=4))
    await eventually(lambda: list(discord.messages))
    discord.messages.delete(next(iter(discord.messages))["id"])
    answer = await asking
    assert answer.private
    assert ("lien" if text == HARMFUL_LINK else text) in answer.text


async def test_a_file_is_not_raced_against_the_three_seconds(discord):
    discord.seconds_an_upload = DEADLINE + 0.1
    assert "file.txt" in (await discord.slash(7, "private", size=9)).files


async def test_a_file_over_the_limit_is_not_sent(discord):
    discord.upload_limit = 2**20
    refusal = await discord.slash(7, "private", size=3 * 2**20)
    assert (refusal.files, refusal.private) == ([], True)
    assert "3 Mo" in refusal.text


async def test_a_reply_can_retire_the_clicked_card(discord):
    first = await discord.slash(7, "private")
    posted = await discord.click(first, "t_leave")
    assert (posted.text, posted.private) == ("posted", False)
    await eventually(lambda: text_of(discord.now(first)) == "done")


async def test_only_who_asked_for_a_public_card_updates_it_from_elsewhere(discord):
    first = await discord.slash(7, "public")
    for user, target, done in ((8, first.message["id"], False), (7, 5, False)):
        assert (await discord.click(first, f"t_update:{target}", user)).text == str(done)
    assert text_of(discord.now(first)) == "first"
    assert (await discord.click(first, f"t_update:{first.message['id']}")).text == "True"
    assert text_of(discord.now(first)) == "updated"


async def test_the_stand_in_takes_no_edit_after_a_missed_acknowledgement(discord):
    discord.fail("POST", CALLBACK, 404, code=10062)
    with pytest.raises(TimeoutError):
        await discord.slash(7, "private", delay=400, wait=1.5)
    assert discord.requests["PATCH", ORIGINAL] == 1
