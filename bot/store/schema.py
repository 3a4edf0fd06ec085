"""Bringing a database up to this release's schema."""

from importlib.resources import files

from sqlalchemy import Connection, inspect

from bot.errors import StoreError

_MIGRATIONS = files("migrations")
# The revisions are read from the files' names, so that an ordinary start need not import Alembic.
REVISIONS = sorted(
    it.name[1:4] for it in (_MIGRATIONS / "versions").iterdir() if it.name.startswith("v")
)


def revision_of(connection: Connection) -> str | None:
    """The schema's revision, or None if the database is empty. A newer release's is refused."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()
    if revision not in REVISIONS:
        raise StoreError(
            f"the database was made by a newer MiniLab (schema {revision}). Upgrade, "
            "or put back an older backup with `minilab restore-backup`."
        )
    return str(revision)


def migrate(connection: Connection, revision: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
