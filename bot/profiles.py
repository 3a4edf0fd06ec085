"""Each learner's language and classes, which every interaction needs."""

from collections import OrderedDict

from bot.limits import Clock
from bot.store import learners
from bot.store.database import Database
from bot.store.learners import Profile

_KEPT = 2000
# `minilab erase` runs in another process, and cannot tell this one.
_FRESH_SECONDS = 30


class Profiles:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._db, self._clock = database, clock
        self._known: OrderedDict[int, tuple[float, Profile]] = OrderedDict()
        self._changes = 0

    async def of(self, learner_id: int) -> Profile:
        read_at, profile = self._known.get(learner_id, (0.0, None))
        if profile is not None and self._clock() - read_at < _FRESH_SECONDS:
            return profile
        changes = self._changes
        profile = await self._db.read(learners.profile_of, learner_id)
        if changes == self._changes:  # else what was read may be out of date already
            self._known[learner_id] = (self._clock(), profile)
            if len(self._known) > _KEPT:
                self._known.popitem(last=False)
        return profile

    def changed(self, learner_id: int) -> None:
        self._changes += 1
        self._known.pop(learner_id, None)
