"""The demo's own script and styles, in Chromium at a phone's width."""

import shutil

import pytest

from bot.app import open_app
from bot.config import Config, demo_config
from bot.demo import open_classroom, open_page
from bot.demo.address import Address

playwright = pytest.importorskip("playwright.async_api")
expect = playwright.expect

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")


@pytest.fixture
async def room(tmp_path):
    async with open_app(demo_config(Config(data_dir=tmp_path))) as app, open_classroom(app) as room:
        yield room


@pytest.fixture
async def tab(room):
    """The page, with the cursor in its message box."""
    async with (
        open_page(room, Address(0, "secret")) as page,
        playwright.async_playwright() as driver,
        await driver.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        tab = await browser.new_page(viewport={"width": 390, "height": 760})
        await tab.context.route(lambda url: "//127.0.0.1:" not in url, lambda it: it.abort())
        await tab.goto(page.url)
        await tab.wait_for_function("() => window.simcordPreview?.ready")
        await tab.click("#channel-composer-input")
        yield tab


async def type_command(tab, name):
    await tab.keyboard.type(f"/{name}")
    await expect(tab.locator(".command-entry.is-active")).to_contain_text(name)


async def test_the_notice_comes_with_a_plain_message_and_covers_nothing(tab):
    notice = tab.locator("#demo-notice")
    await type_command(tab, "ask")
    assert not await notice.count()
    await tab.keyboard.type(" c quoi")
    assert "ne lit pas les messages" in "".join(await notice.all_inner_texts())
    for control in ("#viewer-picker", "#send-message"):
        await tab.click(control, trial=True, timeout=5000)
    await tab.fill("#channel-composer-input", "/ask")
    assert not await notice.count()
    commands, box = [
        await tab.locator(it).bounding_box() for it in (".command-popup", "#channel-composer")
    ]
    assert 0 <= box["y"] - commands["y"] - commands["height"] < 20


async def test_the_arrow_picks_a_command_typed_whole_and_then_sends_it(tab):
    await type_command(tab, "quiz")
    await tab.click("#send-message")
    await expect(tab.locator(".command-chip")).to_have_text("/quiz")
    await tab.click("#send-message")
    await expect(tab.locator(".channel-message").first).to_contain_text("Question 1")


async def test_what_is_typed_after_picking_a_command_fills_its_first_option(tab):
    await type_command(tab, "ask")
    await tab.keyboard.press("Enter")
    await tab.keyboard.type("c quoi un logit")
    await expect(tab.locator("input[data-option=question]")).to_have_value("c quoi un logit")
    assert not await tab.locator("#demo-notice").count()


async def test_a_link_to_a_message_scrolls_to_it_and_opens_nothing(room, tab):
    learner = room.people[0]
    question = await learner.send(room.channel, "Ma question")
    await learner.send(room.channel, "bla\n" * 60 + f"[voir]({question.jump_url})")
    await tab.click("#refresh")
    await tab.get_by_role("link", name="voir").click()
    await expect(tab.locator(".channel-message").first).to_be_in_viewport()
    assert tab.context.pages == [tab]


async def test_values_their_errors_and_the_arrow_stay_in_sight(tab):
    await type_command(tab, "generate")
    await tab.keyboard.press("Enter")
    await tab.keyboard.type("Phileas Fogg entra dans le grand salon du Reform Club")
    await tab.click(".command-ghost")
    await tab.click("[data-value=top_k]")
    await tab.keyboard.type("2,5")
    await tab.click("#send-message")
    for part in (".command-error", "#send-message"):
        await expect(tab.locator(part)).to_be_in_viewport(ratio=0.99)
    field = tab.locator("input[data-option=top_k]")
    assert await field.evaluate("it => it.scrollWidth <= it.clientWidth")
