"""The demo's address, which stays the same between starts so that an open tab keeps working."""

import hmac
import logging
import socket
from typing import NamedTuple

from bot.errors import OperatorError

log = logging.getLogger(__name__)

_PORTS = range(20_000, 30_000)  # below the ports that systems use for outgoing connections


class Address(NamedTuple):
    port: int  # 0 for any free port
    secret: str  # the URL's fragment, without which the page shows nothing


def choose_address(key: bytes, asked_port: int | None) -> Address:
    """Derive the port and the secret from the demo's key, so each data folder has its own."""
    secret = hmac.digest(key, b"minilab-demo-secret", "sha256").hex()[:32]
    draw = int.from_bytes(hmac.digest(key, b"minilab-demo-port", "sha256"))
    port = _PORTS[draw % len(_PORTS)] if asked_port is None else asked_port
    try:
        socket.create_server(("127.0.0.1", port)).close()
    except OSError:
        if asked_port is not None:
            raise OperatorError(
                f"port {port} is taken or reserved. Choose another, or leave --port out."
            ) from None
        log.warning("Port %d is taken, so the demo has another address this time.", port)
        port = 0
    return Address(port, secret)
