"""How many connections to Discord may be open, and how many are kept for first responses."""

import asyncio
import sys

# Enough for a thousand people in one second, when each request takes a third of a second.
_CONNECTIONS = 800
_OTHER_DESCRIPTORS = 128
_LATER_REQUESTS = 100  # each one holds its upload in memory


class Connections:
    def __init__(self) -> None:
        self.limit = min(_CONNECTIONS, _descriptors_to_spare())
        # Only a first response has a deadline, so edits and follow-ups get half at most.
        self.for_later_requests = asyncio.Semaphore(min(self.limit // 2, _LATER_REQUESTS))


def _descriptors_to_spare() -> int:
    if sys.platform == "win32":
        return _CONNECTIONS
    import resource

    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY:
        return _CONNECTIONS
    return max(allowed - _OTHER_DESCRIPTORS, allowed // 2)
