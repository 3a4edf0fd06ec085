"""Limits on how often one person may act, and on how much they may have under way."""

from collections import Counter, OrderedDict
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Clock = Callable[[], float]

_USERS_REMEMBERED = 20_000


class RateLimiter:
    """A token bucket for each user: `burst` at once, then one every `every` seconds."""

    def __init__(self, clock: Clock, burst: int, every: float) -> None:
        self._clock, self._burst, self._every = clock, burst, every
        self._full_again: OrderedDict[int, float] = OrderedDict()  # when each bucket refills

    def wait(self, user_id: int) -> float:
        """Seconds until this user may act again, or 0 if they may now."""
        owed = self._full_again.get(user_id, 0) - self._clock()
        return max(0, owed - (self._burst - 1) * self._every)

    def spend(self, user_id: int) -> None:
        now = self._clock()
        since = max(self._full_again.pop(user_id, 0), now)
        self._full_again[user_id] = since + self._every
        # A full bucket is the same as a new one, so its owner can be forgotten.
        while (
            len(self._full_again) > _USERS_REMEMBERED or next(iter(self._full_again.values())) < now
        ):
            self._full_again.popitem(last=False)


class InFlight:
    """Counts the interactions being answered, so that one person cannot fill the bot's queues."""

    MOST_EACH = 8
    MOST = 3000

    def __init__(self) -> None:
        self._total = 0
        self._by_user = Counter[int]()

    def has_room(self, user_id: int) -> bool:
        return self._total < self.MOST and self._by_user[user_id] < self.MOST_EACH

    @contextmanager
    def holding(self, user_id: int) -> Iterator[None]:
        self._by_user[user_id] += 1
        self._total += 1
        try:
            yield
        finally:
            self._total -= 1
            self._by_user[user_id] -= 1
            if not self._by_user[user_id]:
                del self._by_user[user_id]
