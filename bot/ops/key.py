"""The key that signs restore codes. It is kept apart, so that codes survive a lost database."""

import hmac
import secrets

from bot.config import Config
from bot.errors import OperatorError
from bot.runtime.files import write_private


def stored_key(config: Config) -> bytes | None:
    if config.secret:
        return config.secret.encode()
    return config.key_file.read_bytes().strip() or None if config.key_file.exists() else None


def fingerprint(key: bytes) -> str:
    return hmac.digest(key, b"minilab-key-fingerprint", "sha256").hex()[:16]


def check_key(config: Config, expected: str | None) -> None:
    """Refuse a key that does not match `expected`, the fingerprint stored in the database."""
    key = stored_key(config)
    if expected is not None and (key is None or fingerprint(key) != expected):
        raise OperatorError(
            "the key that signed this database's restore codes "
            f"{'has changed' if key else 'is missing'}. "
            f"Put back MINILAB_SECRET, or {config.key_file} from a backup. If it is lost for good, "
            "start once with `minilab run --new-key`: progress stays, and old codes stop working."
        )


def signing_key(config: Config) -> bytes:
    key = stored_key(config)
    if key is None:
        key = secrets.token_urlsafe(32).encode()
        write_private(config.key_file, key + b"\n")
    return key
