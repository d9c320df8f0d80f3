"""Connections and transactions, alike on SQLite and PostgreSQL."""

import asyncio
import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar, cast

from sqlalchemy import URL, Connection, Table, create_engine, event, exc, func, make_url, select
from sqlalchemy.dialects import postgresql, sqlite

from mljudge.db.changes import GroupedChanges, SeparateChanges
from mljudge.db.faults import explained
from mljudge.db.prepared import Prepared, driver_of
from mljudge.domain.errors import InvalidInput
from mljudge.settings import Settings

T = TypeVar("T")

_PATIENCE_S = 15
_POOL_SIZE = 10


class Database:
    def __init__(self, settings: Settings) -> None:
        self.url = _url(settings)
        self.name = str(self.url.difference_update_query(["password", "sslpassword"]))  # safe to show
        self.is_postgres = self.url.get_backend_name() == "postgresql"
        common: dict[str, Any] = {"pool_use_lifo": True, "pool_size": _POOL_SIZE, "hide_parameters": True}
        self._reader: Callable[[], AbstractContextManager[Connection]]
        self.changes: SeparateChanges | GroupedChanges
        if self.is_postgres:
            self.engine = create_engine(
                self.url, pool_pre_ping=True, pool_timeout=_PATIENCE_S, connect_args={"connect_timeout": 5}, **common
            )
            event.listen(self.engine, "connect", _configure_postgres, insert=True)
            self._reader = self.engine.execution_options(isolation_level="AUTOCOMMIT").connect
            self.changes = SeparateChanges(self.write, threads=_POOL_SIZE // 2)
        else:
            file = Path(self.url.database or "")
            file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with suppress(FileExistsError):
                file.touch(mode=0o600, exist_ok=False)  # SQLite gives its log the same mode
            arguments = {"isolation_level": None, "timeout": _PATIENCE_S}
            self.engine = create_engine(self.url, max_overflow=-1, connect_args=arguments, **common)
            event.listen(self.engine, "connect", _configure_sqlite)
            self._reader = self._kept_open
            self.changes = GroupedChanges(self.write)
        self._idle: list[Connection] = []
        # SQLite's own wait for a writer sleeps and tries again. A lock hands over at once.
        self._writer = threading.Lock()
        self._thread = threading.local()

    @contextmanager
    def read(self) -> Iterator[Connection]:
        with explained(), self._reader() as conn:
            yield conn

    @contextmanager
    def write(self) -> Iterator[Connection]:
        """One transaction, on disk by the time the block has ended."""
        if getattr(self._thread, "is_writing", False):
            raise RuntimeError("write() inside write() would wait for itself. Pass the transaction down.")
        self._thread.is_writing = True
        try:
            if self.is_postgres:
                with explained(), self.engine.begin() as tx:
                    yield tx
            else:
                # SQLAlchemy must know of the transaction, or Alembic would commit after each migration. The driver
                # ends it, since it rolls back after a commit that fails.
                with explained(), self._writer, self._kept_open() as tx, tx.begin(), driver_of(tx) as driver:
                    driver.execute("BEGIN IMMEDIATE")
                    yield tx
        finally:
            self._thread.is_writing = False

    @contextmanager
    def _kept_open(self) -> Iterator[Connection]:
        """For SQLite, where a trip through the pool costs more than most queries do."""
        try:
            conn = self._idle.pop()
        except IndexError:
            conn = self.engine.connect()
        try:
            yield conn
            conn.rollback()
        except BaseException:
            conn.close()
            raise
        if len(self._idle) < _POOL_SIZE:
            self._idle.append(conn)
        else:
            conn.close()

    async def look_up(self, query: Callable[[Connection], T]) -> T:
        """A read of a row or two, from async code. SQLite's readers never wait, so it needs no thread."""

        def run() -> T:
            with self.read() as conn:
                return query(conn)

        return await asyncio.to_thread(run) if self.is_postgres else run()

    def close(self) -> None:
        self.changes.close()
        while self._idle:
            self._idle.pop().close()
        self.engine.dispose()


def upsert(tx: Connection, table: Table) -> postgresql.Insert:
    """An INSERT that takes `on_conflict_do_nothing` and `on_conflict_do_update`."""
    return upsert_for(tx.dialect.name, table)


def upsert_for(dialect: str, table: Table) -> postgresql.Insert:
    """The same, for a statement that is prepared."""
    return postgresql.insert(table) if dialect == "postgresql" else cast(postgresql.Insert, sqlite.insert(table))


def insert_new(table: Table) -> Prepared:
    """An INSERT that returns a row only if there was none with that key."""
    return Prepared(lambda dialect: upsert_for(dialect, table).on_conflict_do_nothing().returning(*table.primary_key))


def lock(tx: Connection, name: str) -> None:
    """Waits for any other transaction that holds this name. In SQLite, writers already go one at a time."""
    if tx.dialect.name == "postgresql":
        tx.execute(select(func.pg_advisory_xact_lock(func.hashtextextended(name, 0))))


def _url(settings: Settings) -> URL:
    if not settings.database_url:
        return URL.create("sqlite", database=str(settings.data / "mljudge.db"))
    advice = "MLJUDGE_DATABASE_URL should read postgresql://USER:PASSWORD@HOST/NAME or sqlite:///PATH."
    try:
        url = make_url(settings.database_url)
    except (exc.ArgumentError, ValueError) as error:
        raise InvalidInput(advice) from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite" or url.database in (None, "", ":memory:"):
        raise InvalidInput(advice)
    return url


def _configure_postgres(connection: Any, _: object) -> None:
    if (encoding := connection.info.parameter_status("server_encoding")) != "UTF8":
        connection.close()
        raise InvalidInput(
            f"The database's encoding is {encoding}. Create it with `--encoding UTF8 --template template0`."
        )
    # Compiling the gradebook's query takes ten times as long as running it.
    connection.execute("SET jit = off")
    connection.commit()


def _configure_sqlite(connection: sqlite3.Connection, _: object) -> None:
    # A savepoint's journal would otherwise spill into /var/tmp, which may be full or read-only.
    connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = FULL; PRAGMA temp_store = MEMORY")
