"""How many connections to Discord may be open, and how many are kept for first responses."""

import asyncio
import sys

# Enough for a thousand people in one second, when each request takes a third of a second.
_CONNECTIONS = 800
_OTHER_DESCRIPTORS = 128


class Connections:
    def __init__(self) -> None:
        self.limit = min(_CONNECTIONS, _descriptors_to_spare())
        # Only a first response has a deadline, so edits and follow-ups get an eighth at most.
        # Each open one also holds its upload in memory.
        self.for_later_requests = asyncio.Semaphore(self.limit // 8)


def _descriptors_to_spare() -> int:
    if sys.platform == "win32":
        return _CONNECTIONS
    import resource

    allowed, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY:
        return _CONNECTIONS
    return max(allowed - _OTHER_DESCRIPTORS, allowed // 2)
