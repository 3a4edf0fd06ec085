"""The unmodified bot in a local, Discord-like page."""

from bot.app import open_app
from bot.config import Config, demo_config
from bot.demo.address import choose_address
from bot.demo.classroom import open_classroom
from bot.demo.page import open_page

__all__ = ["open_classroom", "open_page", "run_demo"]

_WELCOME = """\
MiniLab is running, with no connection to Discord. Open:

  {url}

Press a button on the welcome card. Or type / in the message box, pick a command
from the list, and press the arrow.
  /ask           a question about the lesson, in your own words
  /lab           the guided tour, buttons only
  /generate      a sampled text beside the greedy one; press its buttons
  /temperature   the lesson's table, then your own settings
  /quiz          three questions that validate the lesson
  /progress      your restore code; switch "Viewing as" and try /restore
  /language      English, if you prefer
  /live          as "Prof": a class vote. /course report shows the results,
                 and the questions that wait for your answer.

Enter adds one of the command's options; only the arrow sends.
Progress and saved answers are kept in {folder}, apart from the real bot's.
Ctrl+C stops the demo."""


async def run_demo(real: Config, port: int | None) -> None:
    real.make_data_dir()  # first, or creating demo/ inside would make it readable by all
    config = demo_config(real)
    async with open_app(config, start_empty=True) as app, open_classroom(app) as room:
        await room.people[-1].slash(room.channel, "course welcome")
        async with open_page(room, choose_address(app.key, port)) as page:
            print(_WELCOME.format(url=page.url, folder=config.data_dir), flush=True)
            await page.wait_closed()
