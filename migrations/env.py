"""Alembic's entry point. It uses the bot's transaction, so a failed upgrade changes nothing."""

from alembic import context

context.configure(connection=context.config.attributes["connection"], transactional_ddl=True)
with context.begin_transaction():
    context.run_migrations()
