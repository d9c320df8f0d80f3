"""Brings a database up to this version of the code."""

import fcntl
import logging
from pathlib import Path

from sqlalchemy import Connection, exc, inspect, text

from mljudge.content import bundled
from mljudge.db.engine import Database, lock
from mljudge.domain.errors import Unavailable

log = logging.getLogger(__name__)


def revisions() -> list[str]:
    """Read from the files' names, since Alembic takes a fifth of a second to import."""
    return sorted(path.name.partition("_")[0] for path in (bundled.MIGRATIONS / "versions").glob("*.py"))


def current_revision(conn: Connection) -> str | None:
    if not inspect(conn).has_table("alembic_version"):
        return None
    return conn.execute(text("SELECT version_num FROM alembic_version")).scalar()


def migrate(db: Database) -> None:
    """Safe to call from many processes at once: one migrates, in one transaction, while the others wait."""
    try:
        if not db.is_postgres:
            _use_write_ahead_log(db)
        with db.engine.connect() as conn:
            if _is_current(conn):
                return
        with db.write() as tx:
            lock(tx, "migrate")
            if not _is_current(tx):
                upgrade(tx)
                log.info("Migrated the database to revision %s.", revisions()[-1])
    except exc.DatabaseError as error:
        raise Unavailable(f"Cannot open the database {db.name}: {error.orig}") from error


def _use_write_ahead_log(db: Database) -> None:
    """SQLite does not wait its turn to change this mode, so a lock file does."""
    with Path(f"{db.url.database}.lock").open("w") as file:
        fcntl.flock(file, fcntl.LOCK_EX)
        with db.engine.connect() as conn:
            conn.exec_driver_sql("PRAGMA journal_mode = WAL").close()


def _is_current(conn: Connection) -> bool:
    known, revision = revisions(), current_revision(conn)
    if revision and revision not in known:
        raise Unavailable(f"The database is at revision {revision}, from a newer ML Judge. Upgrade this one.")
    return revision == known[-1]


def upgrade(tx: Connection, revision: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": tx})
    config.set_main_option("script_location", str(bundled.MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
