"""A cache of each learner's language and classes, which every interaction needs."""

from bot.runtime.cache import ExpiringCache
from bot.runtime.limits import Clock
from bot.store import learners
from bot.store.database import Database
from bot.store.learners import Profile

# An erasure asked for with `minilab erase` does not clear this cache, so entries are short-lived.
_FRESH_SECONDS = 30


class Profiles:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._db = database
        self._known = ExpiringCache[Profile](clock, _FRESH_SECONDS)
        self._changes = 0

    async def of(self, learner_id: int) -> Profile:
        if profile := self._known.get(learner_id):
            return profile
        changes = self._changes
        profile = await self._db.read(learners.profile_of, learner_id)
        if changes == self._changes:  # a change during the read may have outdated it
            self._known.put(learner_id, profile)
        return profile

    def changed(self, learner_id: int) -> None:
        self._changes += 1
        self._known.forget(learner_id)
