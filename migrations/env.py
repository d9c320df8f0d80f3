"""Run by mljudge.db.migrate, inside its transaction. A revision's file is named NNNN_subject.py."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()
