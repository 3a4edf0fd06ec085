"""The key that signs restore codes. It lives outside the database, so that codes outlive it."""

import os
import secrets

from bot.config import Config
from bot.errors import OperatorError


def signing_key(config: Config) -> bytes:
    if config.secret:
        return config.secret.encode()
    if not config.key_file.exists():
        _create(config)
    key = config.key_file.read_bytes().strip()
    if not key:
        raise OperatorError(f"{config.key_file} is empty. Put back the key from a backup.")
    return key


def _create(config: Config) -> None:
    unfinished = config.key_file.with_suffix(".part")
    with os.fdopen(os.open(unfinished, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, 0o600), "w") as file:
        file.write(secrets.token_urlsafe(32) + "\n")
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(config.key_file)
