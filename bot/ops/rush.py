"""When many ask at once, acknowledgements come first: only they have a deadline."""

import asyncio
import sys
from contextlib import suppress

# Enough for a thousand people in a second, with replies that take a third of one.
_CONNECTIONS = 800
_OTHER_DESCRIPTORS = 128
CROWD = 100
_LONGEST_WAIT = 3.0  # Discord's deadline, so that a rush that goes on is still served


class Rush:
    def __init__(self) -> None:
        self.connections = min(_CONNECTIONS, _descriptors_to_spare())
        # Edits, uploads and follow-ups leave the other half of the connections free.
        self.later_requests = asyncio.Semaphore(self.connections // 2)
        # By person, so that one who floods the bot is no crowd.
        self._unacknowledged: set[int] = set()
        self._calm = asyncio.Event()
        self._calm.set()

    def arrived(self, user_id: int) -> None:
        self._unacknowledged.add(user_id)
        if len(self._unacknowledged) > CROWD:
            self._calm.clear()

    def acknowledged(self, user_id: int) -> None:
        self._unacknowledged.discard(user_id)
        if len(self._unacknowledged) <= CROWD // 2:
            self._calm.set()

    async def give_way(self) -> None:
        """Wait while a crowd is unacknowledged, as any work would take the processor from it."""
        if not self._calm.is_set():
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT):
                    await self._calm.wait()


def _descriptors_to_spare() -> int:
    if sys.platform == "win32":
        return _CONNECTIONS
    import resource

    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY:
        return _CONNECTIONS
    return max(allowed - _OTHER_DESCRIPTORS, allowed // 2)
