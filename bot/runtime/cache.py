"""A small cache whose entries expire."""

from collections import OrderedDict
from typing import Generic, TypeVar

from bot.runtime.limits import Clock

_Value = TypeVar("_Value")
_KEPT = 2000


class ExpiringCache(Generic[_Value]):
    """Keeps a value by user or message id for `seconds`. When full, it drops the oldest."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self._clock, self._seconds = clock, seconds
        self._entries: OrderedDict[int, tuple[float, _Value]] = OrderedDict()

    def get(self, key: int) -> _Value | None:
        expires_at, value = self._entries.get(key, (0.0, None))
        return value if self._clock() < expires_at else None

    def put(self, key: int, value: _Value) -> None:
        self.forget(key)
        self._entries[key] = (self._clock() + self._seconds, value)
        if len(self._entries) > _KEPT:
            self._entries.popitem(last=False)

    def forget(self, key: int) -> None:
        self._entries.pop(key, None)
