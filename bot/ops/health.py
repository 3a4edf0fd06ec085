"""The file behind `minilab health`. The bot touches it regularly while it is able to serve."""

import time
from contextlib import suppress

from bot.config import Config

EVERY_SECONDS = 15
_STALE_SECONDS = 60


def mark(config: Config, healthy: bool) -> None:
    file = config.data_dir / "healthy"
    with suppress(OSError):  # the file then goes stale, which rightly reads as unhealthy
        file.touch() if healthy else file.unlink(missing_ok=True)


def is_healthy(config: Config) -> bool:
    file = config.data_dir / "healthy"
    return file.exists() and abs(time.time() - file.stat().st_mtime) < _STALE_SECONDS
