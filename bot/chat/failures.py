"""The ways in which a request to Discord fails."""

import aiohttp
import discord

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)

UNKNOWN_MESSAGE = 10008
HARMFUL_LINK = 240000
_ALREADY_ACKNOWLEDGED = 40060


def refuses_content(error: discord.HTTPException) -> bool:
    """Whatever its code: malformed, too large, not permitted, or blocked by a filter."""
    return error.status in (400, 403, 413) and error.code != _ALREADY_ACKNOWLEDGED
