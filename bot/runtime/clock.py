"""The time that is safe to delete old data by."""

from bot.runtime.limits import Clock


class ConfirmedClock:
    """The host's time, as far as a witness such as Discord confirms it.

    A host whose clock jumps a year ahead must not expire everything. One that was really
    switched off for a year must.
    """

    def __init__(self, host: Clock, monotonic: Clock) -> None:
        self._host, self._monotonic = host, monotonic
        self._offset = -monotonic()  # with no witness yet, it is still 1970

    def witness(self, time: float) -> None:
        """Take note that it is `time` at the earliest."""
        self._offset = max(self._offset, time - self._monotonic())

    def now(self) -> int:
        return int(min(self._host(), self._monotonic() + self._offset))
