"""How fast one person may go."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

Clock = Callable[[], float]

_USERS_REMEMBERED = 20_000
_LONGEST_WAIT = 10.0


class RateLimiter:
    """A token bucket for each user: `burst` at once, then one every `every` seconds."""

    def __init__(self, clock: Clock, burst: int, every: float) -> None:
        self._clock, self._burst, self._every = clock, burst, every
        self._full_again: OrderedDict[int, float] = OrderedDict()

    def wait(self, user_id: int) -> float:
        """Seconds until this user has one to spend."""
        owed = self._full_again.get(user_id, 0) - self._clock()
        return max(0, owed - (self._burst - 1) * self._every)

    def spend(self, user_id: int) -> None:
        now = self._clock()
        since = max(self._full_again.pop(user_id, 0), now)
        self._full_again[user_id] = since + self._every
        # Someone whose limiter is whole again is the same as someone never seen.
        while (
            len(self._full_again) > _USERS_REMEMBERED or next(iter(self._full_again.values())) < now
        ):
            self._full_again.popitem(last=False)


class InFlight:
    """The interactions being answered, so that no one person can fill the bot's queues."""

    MOST_EACH = 8
    MOST = 3000
    MANY = 60

    def __init__(self) -> None:
        self.total = 0
        self._by_user = Counter[int]()
        self._idle = asyncio.Event()

    def has_room(self, user_id: int) -> bool:
        return self.total < self.MOST and self._by_user[user_id] < self.MOST_EACH

    @contextmanager
    def holding(self, user_id: int) -> Iterator[None]:
        self._by_user[user_id] += 1
        self.total += 1
        self._idle.clear()
        try:
            yield
        finally:
            self.total -= 1
            self._by_user[user_id] -= 1
            if not self._by_user[user_id]:
                del self._by_user[user_id]
            if not self.total:
                self._idle.set()

    async def let_others_finish(self) -> None:
        """For what can wait a few seconds, while many are still waiting for their card."""
        if self.total > self.MANY:
            with suppress(TimeoutError):
                async with asyncio.timeout(_LONGEST_WAIT):
                    await self._idle.wait()
