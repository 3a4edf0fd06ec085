"""One cache of compiled SQL for all the tests.

SQLAlchemy keeps a cache for each engine. Every test opens its own engines, and so would compile the
same few dozen statements again.
"""

from sqlalchemy import Engine, event


class _SharedCache(dict):
    """SQLAlchemy's keys start with the engine's dialect, which is replaced here by its class."""

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((type(key[0]), *key[1:]), compiled)


def share_compiled_statements():
    cache = _SharedCache()

    @event.listens_for(Engine, "engine_connect")
    def use_the_cache(connection):
        if connection.dialect.name == "sqlite":
            connection.execution_options(compiled_cache=cache)
