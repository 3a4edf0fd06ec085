"""A small cache whose entries expire."""

from collections import OrderedDict
from typing import Generic, TypeVar

from bot.runtime.limits import Clock

_Value = TypeVar("_Value")
_KEPT = 2000


class ExpiringCache(Generic[_Value]):
    """A value per user, for `seconds` on a monotonic clock."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self._clock, self._seconds = clock, seconds
        self._entries: OrderedDict[int, tuple[float, _Value]] = OrderedDict()

    def get(self, user_id: int) -> _Value | None:
        expires_at, value = self._entries.get(user_id, (0.0, None))
        return value if self._clock() < expires_at else None

    def put(self, user_id: int, value: _Value) -> None:
        self.forget(user_id)
        self._entries[user_id] = (self._clock() + self._seconds, value)
        if len(self._entries) > _KEPT:
            self._entries.popitem(last=False)

    def forget(self, user_id: int) -> None:
        self._entries.pop(user_id, None)
