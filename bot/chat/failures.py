"""The ways in which a request to Discord can fail, and the logging of the bot's own crashes."""

import logging
import traceback

import aiohttp
import discord

log = logging.getLogger(__name__)

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

UNKNOWN_MESSAGE = 10008
HARMFUL_LINK = 240000
_ALREADY_ACKNOWLEDGED = 40060


def refuses_content(error: discord.HTTPException) -> bool:
    """Whether Discord found a message malformed, too large, not permitted, or filtered it."""
    return error.status in (400, 403, 413) and error.code != _ALREADY_ACKNOWLEDGED


def log_crash(error: BaseException) -> None:
    """Logs the traceback without the error's message, which can quote what a learner typed."""
    frames = "".join(traceback.format_tb(error.__traceback__))
    log.error("An interaction failed with %s:\n%s", type(error).__name__, frames)
