"""The demo, through the endpoint that its page calls."""

import asyncio
import os
import re
import signal
import socket
from contextlib import asynccontextmanager

import aiohttp
import pytest

from bot.app import open_app
from bot.cli import main
from bot.config import Config, demo_config
from bot.demo import open_classroom, open_page
from bot.demo.address import Address, choose_address
from bot.errors import OperatorError
from bot.features.teaching import answer_files
from quizzes.faq import saved
from tests.process.conftest import LONG
from tests.standin.process import MINILAB

CLICKS = 2000 if LONG else 40
ANYWHERE = Address(0, "secret")


def controls(projected):
    if isinstance(projected, dict):
        if "control_key" in projected:
            yield projected
        projected = list(projected.values())
    if isinstance(projected, list):
        for part in projected:
            yield from controls(part)


class Browser:
    def __init__(self, session):
        self._session, self._sequence, self.state = session, 0, None

    @property
    def last_card(self):
        messages = [self.state["messages"][it] for it in self.state["timeline"]]
        return [it for it in messages if any(controls(it))][-1]

    async def open(self):
        self.state = await self._call("POST", "/api/pages", {})
        self._session.headers["X-Simcord-Context"] = self.state["context"]["id"]

    async def click(self, card, button):
        await self.act("click", target_id=card["id"], control_key=button["control_key"])

    async def act(self, kind, **details):
        self._sequence += 1
        envelope = {
            "protocol_version": self.state["protocolVersion"],
            "sequence": self._sequence,
            "request_id": str(self._sequence),
            "generation": self.state["context"]["generation"],
            "bot_generation": self.state["botGeneration"],
            "published_revision": self.state["publishedRevision"],
        }
        receipt = await self._call("POST", "/api/action", envelope | {"kind": kind} | details)
        assert receipt["settlement"] == "settled", receipt
        self.state = await self._call("GET", "/api/state")

    async def _call(self, method, path, body=None):
        async with self._session.request(method, path, json=body) as response:
            assert response.status == 200, await response.text()
            return await response.json()


@asynccontextmanager
async def browse(url):
    origin, _, capability = url.partition("/#")
    headers = {"X-Simcord-Capability": capability}
    async with aiohttp.ClientSession(origin, headers=headers) as session:
        browser = Browser(session)
        await browser.open()
        yield browser


@pytest.fixture
async def room(tmp_path, monkeypatch):
    async with open_app(demo_config(Config(data_dir=tmp_path))) as app, open_classroom(app) as room:
        monkeypatch.setattr(app.interactions, "wait", lambda user: 0)
        yield room


async def test_every_click_goes_through(room):
    await room.people[0].slash(room.channel, "generate")
    seen = set()
    async with open_page(room, ANYWHERE) as page, browse(page.url) as browser:
        for _ in range(CLICKS):
            card = browser.last_card
            [reseed] = [it for it in controls(card) if it["custom_id"].startswith("reseed:")]
            seen.add(reseed["custom_id"])
            await browser.click(card, reseed)
    assert len(seen) == CLICKS


async def test_a_menu_forgets_its_last_pick(room):
    """The page remembers a pick under the menu's key, and ignores the same one again."""

    def menu_of(card):
        return next(it for it in controls(card) if "options" in it)

    async def pick(card):
        menu = menu_of(card)
        values = [menu["options"][0]["value"]]
        await browser.act(
            "select", target_id=card["id"], control_key=menu["control_key"], values=values
        )
        return browser.state["messages"][card["id"]]

    await room.people[0].slash(room.channel, "generate")
    async with open_page(room, ANYWHERE) as page, browse(page.url) as browser:
        public = browser.last_card
        assert menu_of(await pick(public))["control_key"] != menu_of(public)["control_key"]

        async def go_back():
            [back] = [it for it in controls(browser.last_card) if "Retour" in it.get("label", "")]
            await browser.click(browser.last_card, back)
            return browser.last_card

        private = await go_back()
        await pick(private)
        assert menu_of(await go_back())["control_key"] != menu_of(private)["control_key"]


async def test_the_page_scrolls_to_a_reply_and_not_to_the_note_after_it(room):
    await room.people[-1].slash(room.channel, "course welcome")
    async with open_page(room, ANYWHERE) as page, browse(page.url) as browser:
        welcome = browser.last_card
        for button in list(controls(welcome))[1:3]:
            await browser.click(welcome, button)
            assert browser.state["targetId"] == browser.last_card["id"] != welcome["id"]


async def test_the_page_goes_back_to_a_card_that_a_press_edits(room):
    await room.people[0].slash(room.channel, "lab")
    async with open_page(room, ANYWHERE) as page, browse(page.url) as browser:
        step = browser.last_card
        assert browser.state["targetId"] != step["id"]
        await browser.click(step, next(controls(step)))
        assert browser.state["targetId"] == step["id"]


async def test_our_styles_and_script_are_served_after_simcords(room):
    async with open_page(room, ANYWHERE) as page, aiohttp.ClientSession() as session:
        for path in ("preview.css", "app.js"):
            async with session.get(page.url.partition("#")[0] + path) as response:
                text = await response.text()
            assert text.index("demo-notice") > text.index(f"Appended to simcord's {path}") > 0


def test_the_address_depends_on_the_key_alone():
    key = os.urandom(32)  # so that two test runs at once do not ask for one port
    assert choose_address(key, None) == choose_address(key, None)
    assert choose_address(key, 0).secret != choose_address(b"another key", 0).secret


def test_a_taken_port_is_replaced_unless_it_was_asked_for(caplog):
    key = os.urandom(32)
    usual = choose_address(key, None)
    with socket.create_server(("127.0.0.1", usual.port)):
        assert choose_address(key, None) == usual._replace(port=0)
        assert f"Port {usual.port} is taken" in caplog.text
        with pytest.raises(OperatorError, match=f"port {usual.port} is taken"):
            choose_address(key, usual.port)


def test_its_help_says_where_the_data_goes(capsys):
    with pytest.raises(SystemExit):
        main(["demo", "--help"])
    shown = capsys.readouterr().out
    assert str(demo_config(Config()).data_dir) in shown and "MINILAB_DATA_DIR" in shown


async def test_time_passes_between_clicks(room):
    """The count of live votes waits on a timer."""
    async with open_page(room, ANYWHERE) as page, browse(page.url) as browser:
        before = room.env.now()
        await asyncio.sleep(0.3)
        await browser.act("refresh")
        assert (room.env.now() - before).total_seconds() >= 0.3


async def test_it_opens_on_the_welcome_card_and_keeps_its_data_apart(tmp_path):
    demo = await asyncio.create_subprocess_exec(*MINILAB, "demo", stdout=asyncio.subprocess.PIPE)
    try:
        welcome = await asyncio.wait_for(demo.stdout.readuntil(b"Ctrl+C"), 30)
        async with browse(re.search(r"http://127\.0\.0\.1\S+", welcome.decode())[0]) as browser:
            card = browser.last_card
            [quiz] = [it for it in controls(card) if "quiz" in it["label"].lower()]
            await browser.click(card, quiz)
            assert "Question 1" in str(browser.last_card).replace("\\xa0", " ")
    finally:
        demo.send_signal(signal.SIGTERM)
    assert await demo.wait() == 0
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["demo"]
    assert (tmp_path / "data").stat().st_mode & 0o777 == 0o700


async def test_an_answer_saved_in_it_never_reaches_the_real_lessons(tmp_path):
    real, ours, theirs = Config(data_dir=tmp_path), saved.new_id(), saved.new_id()
    real.lessons_dir.mkdir()
    file = real.lessons_dir / saved.file_name(theirs)
    file.write_text(saved.file_text(theirs, saved.TypedAnswer("Vraie question", "Oui.")), "utf-8")
    async with open_app(demo_config(real)) as app:
        await answer_files.replace(app, ours, "", saved.TypedAnswer("Essai", "Bla bla."))
    async with open_app(demo_config(real)) as app:
        for course in (app.course, (await app.read_lessons()).course):
            assert {it.id for it in course.get("09").answers} == {ours, theirs}
        assert answer_files.is_editable(app, ours) and not answer_files.is_editable(app, theirs)
    assert list(real.lessons_dir.iterdir()) == [file]


async def test_its_people_keep_their_ids(room):
    """Their progress is stored under these."""
    assert [person.id - 1456074443980800000 for person in room.people[:3]] == [2, 3, 4]
