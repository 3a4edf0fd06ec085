"""Adapting the PostgreSQL URLs that hosts give out, which are written for libpq, to asyncpg."""

import ssl
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.errors import OperatorError

_SECONDS_TO_CONNECT, _SECONDS_A_QUERY = 10, 120
# These options are for other clients. asyncpg would send them to the server, which refuses them.
_NOT_FOR_ASYNCPG = (
    "channel_binding",
    "connection_limit",
    "fallback_application_name",
    "gssencmode",
    "keepalives",
    "load_balance_hosts",
    "pgbouncer",
    "pool_timeout",
    "prepared_statement_cache_size",
    "sslcompression",
    "sslsni",
    "supa",
)
_POOLER_PORTS = (6432, 6543)
# This pooler keeps sessions, and so advisory locks, on any port but `_POOLER_PORTS`.
_SESSION_POOLER = ".pooler.supabase.com"


def connection_settings(given: str) -> tuple[URL, dict[str, Any]]:
    """Returns the URL and the `connect_args` to create SQLAlchemy's engine with."""
    if find_spec("asyncpg") is None:
        raise OperatorError("MINILAB_DATABASE_URL needs the `postgres` extra. Install it too.")
    url = _parsed(given)
    options = {
        "sslmode" if name == "ssl" else name: values[-1]
        for name, values in url.normalized_query.items()
        if not name.startswith(_NOT_FOR_ASYNCPG)
    }
    if options.get("sslmode") == "true":
        options["sslmode"] = "require"
    seconds = options.pop("connect_timeout", "0")
    if not seconds.isdecimal():
        raise OperatorError("in MINILAB_DATABASE_URL, connect_timeout takes a number of seconds.")
    arguments: dict[str, Any] = {
        "timeout": int(seconds) or _SECONDS_TO_CONNECT,
        "command_timeout": _SECONDS_A_QUERY,
    }
    if options.get("sslrootcert") == "system":
        del options["sslrootcert"]
        arguments["ssl"] = ssl.create_default_context()
    for name in ("sslrootcert", "sslcert", "sslkey"):
        if name in options and not Path(options[name]).is_file():
            raise OperatorError(f"in MINILAB_DATABASE_URL, {name} names no file: {options[name]}")
    # asyncpg understands libpq's options only inside a `dsn`.
    arguments["dsn"] = f"postgresql://?{urlencode(options)}"
    return url.set(drivername="postgresql+asyncpg", query={}), arguments


def pooler_host(given: str) -> str | None:
    """The URL's host if it looks like a transaction pooler, and otherwise None."""
    url = _parsed(given)
    host = (url.host or "").lower()
    by_name = ("pooler" in host or "pgbouncer" in host) and not host.endswith(_SESSION_POOLER)
    pooled = by_name or url.port in _POOLER_PORTS or url.query.get("pgbouncer") == "true"
    return host if pooled else None


def _parsed(given: str) -> URL:
    try:
        return make_url(given)
    except (ArgumentError, ValueError):
        raise OperatorError(
            "MINILAB_DATABASE_URL should read postgresql://user:password@host/name."
        ) from None
