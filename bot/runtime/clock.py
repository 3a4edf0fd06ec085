"""A clock that is safe to delete old data by, even if the host's clock is wrong."""

from bot.runtime.limits import Clock


class ConfirmedClock:
    """The host's time, capped at what an outside source such as Discord has confirmed.

    If the host's clock jumps a year ahead, nothing must expire. If the host was really switched off
    for a year, old data must.
    """

    def __init__(self, host: Clock, monotonic: Clock) -> None:
        self._host, self._monotonic = host, monotonic
        self._offset = -monotonic()  # until a time is confirmed, `now` is in 1970

    def witness(self, time: float) -> None:
        """Record that an outside source says the time is at least `time`."""
        self._offset = max(self._offset, time - self._monotonic())

    def now(self) -> int:
        return int(min(self._host(), self._monotonic() + self._offset))
