"""How fast one person may go."""

from collections import OrderedDict
from collections.abc import Callable

Clock = Callable[[], float]

_USERS_REMEMBERED = 20_000


class Allowance:
    """Each user may spend `burst` at once, and gets one back every `every` seconds."""

    def __init__(self, clock: Clock, burst: int, every: float) -> None:
        self._clock, self._burst, self._every = clock, burst, every
        self._full_again: OrderedDict[int, float] = OrderedDict()

    def wait(self, user_id: int) -> float:
        """Seconds until this user has one to spend."""
        owed = self._full_again.get(user_id, 0) - self._clock()
        return max(0, owed - (self._burst - 1) * self._every)

    def spend(self, user_id: int) -> None:
        since = max(self._full_again.pop(user_id, 0), self._clock())
        self._full_again[user_id] = since + self._every
        if len(self._full_again) > _USERS_REMEMBERED:
            self._full_again.popitem(last=False)
