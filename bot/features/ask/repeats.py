"""Keeping a double tap from posting twice."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from weakref import WeakKeyDictionary

from bot.app import App
from bot.chat.turn import Refusal, Turn
from bot.runtime.cache import ExpiringCache
from quizzes.wording import Text

_SECONDS = 60
_last_posts = WeakKeyDictionary[App, ExpiringCache[Hashable]]()


@contextmanager
def once(turn: Turn, post: Hashable, refusal: Text) -> Iterator[None]:
    """Refuses what this person has just posted from this card, or is still posting."""
    app, tap = turn.app, (turn.message_id, post)
    last = _last_posts.setdefault(app, ExpiringCache(app.clock, _SECONDS))
    if last.get(turn.user_id) == tap:
        raise Refusal(refusal)
    last.put(turn.user_id, tap)
    try:
        yield
    except Exception:
        last.forget(turn.user_id)
        raise
