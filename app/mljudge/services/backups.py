"""A backup is a gzipped file of JSON lines: a header, the parts of a snapshot, and a line that marks the end."""

import gzip
import os
import tempfile
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import IO, Literal

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import Connection, exc, exists, select

from mljudge.db import snapshot
from mljudge.db.engine import Database, lock
from mljudge.db.migrate import revisions, upgrade
from mljudge.db.snapshot import Part, Rows
from mljudge.db.tables import all_tables
from mljudge.db.tables.accounts import users
from mljudge.db.tables.problems import problems
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, InvalidInput
from mljudge.services import monitoring
from mljudge.services.site import Site
from mljudge.settings import Settings

# What a server fills by starting. A database that holds no more than this counts as empty.
_MADE_AT_START = {"problems", "problem_versions", "problem_files", "widget_fits", "quotas", "processes", "tallies"}
_END = b'"end"\n'
_MAX_HEADER_BYTES = 1000
_UNREADABLE = (gzip.BadGzipFile, EOFError, zlib.error, ValueError)


@dataclass(frozen=True, slots=True)
class _Header:
    format: Literal["mljudge-backup"]
    revision: str
    made_at: datetime


_HEADER = TypeAdapter(_Header)
_PART: TypeAdapter[Part] = TypeAdapter(Part)


def check_in_use(site: Site) -> None:
    """A command that lacks the server's settings makes a new database, whose backup would replace a real one."""
    with site.db.read() as conn:
        if not conn.scalar(select(exists(users.select()) | exists(problems.select()))):
            raise InvalidInput(
                f"{site.db.name} holds no site, so nothing was backed up."
                " Give this command the server's MLJUDGE_DATA or MLJUDGE_DATABASE_URL."
            )


def write(site: Site, stream: IO[bytes]) -> Counter[str]:
    """Returns how many rows each table had."""
    counts: Counter[str] = Counter()
    with gzip.GzipFile("", "wb", compresslevel=3, fileobj=stream) as file:
        file.write(_HEADER.dump_json(_Header("mljudge-backup", revisions()[-1], now())) + b"\n")
        for part in _counted(snapshot.dump(site.db), counts):
            file.write(_PART.dump_json(part) + b"\n")
        file.write(_END)
    return counts


def save(site: Site, path: Path) -> Counter[str]:
    """Only its owner can read the file. An earlier backup there stays until this one is whole and on disk."""
    path = path.resolve()
    _check_replaceable(path)
    descriptor, partial = tempfile.mkstemp(".partial", f".{path.name}.", path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            counts = write(site, file)
            file.flush()
            os.fsync(file)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    os.fsync(folder)
    os.close(folder)
    return counts


def restore(site: Site, stream: IO[bytes]) -> Counter[str]:
    """One transaction, so a fault anywhere in the file leaves the database as it was."""
    counts: Counter[str] = Counter()
    with gzip.GzipFile(fileobj=stream, mode="rb") as file:
        revision = _header(file).revision
        if revision not in revisions():
            raise InvalidInput(f"This backup is at revision {revision}, from a newer ML Judge. Upgrade this one.")
        with site.db.read() as conn:
            _check_empty(conn)
        try:
            if revision == revisions()[-1]:
                _fill(site, _counted(_parts(file), counts))
            else:
                _fill_from_older(site, revision, _parts(file), counts)
        except (*_UNREADABLE, KeyError, TypeError, exc.IntegrityError) as error:
            cause = "a line cannot be read" if isinstance(error, ValidationError) else getattr(error, "orig", error)
            raise InvalidInput(f"The backup is damaged, so nothing was restored: {cause}") from error
    return counts


def _fill(site: Site, parts: Iterable[Part]) -> None:
    with site.db.write() as tx:
        lock(tx, "restore")
        _check_empty(tx)
        for table in reversed(all_tables()):
            tx.execute(table.delete())
        snapshot.load(tx, parts)


def _fill_from_older(site: Site, revision: str, parts: Iterable[Part], counts: Counter[str]) -> None:
    """The rows go through the migrations that they missed, in a scratch database."""
    with (
        tempfile.TemporaryDirectory(prefix="mljudge-restore-") as folder,
        closing(Database(Settings(data=Path(folder), database_url=None))) as scratch,
    ):
        with scratch.write() as tx:
            upgrade(tx, revision)
            snapshot.load(tx, parts)
            upgrade(tx)
        _fill(site, _counted(snapshot.dump(scratch), counts))


def _check_empty(conn: Connection) -> None:
    held = {table.name: exists(table.select()) for table in all_tables() if table.name not in _MADE_AT_START}
    held["problems"] = exists().where(problems.c.edited_on_site)
    if used := [name for name, has_rows in held.items() if conn.execute(select(has_rows)).scalar()]:
        raise Conflict(
            f"This database is not empty (it holds {', '.join(used[:3])}), so nothing was restored."
            " Point MLJUDGE_DATA or MLJUDGE_DATABASE_URL at a new one."
        )
    if running := monitoring.running(conn):
        raise Conflict(f"Process {running[0].pid} on {running[0].host} is using this database. Stop it first.")


def _check_replaceable(path: Path) -> None:
    if not path.parent.is_dir():
        raise InvalidInput(f"There is no folder {path.parent}.")
    if not path.exists():
        return
    if not path.is_file():
        raise InvalidInput(f"{path} is not a file. Give a file's name, or - for standard output.")
    if path.stat().st_size:
        with gzip.GzipFile(path) as file:
            try:
                _header(file)
            except InvalidInput as error:
                raise Conflict(f"{path} exists and is not a backup, so it was left alone.") from error


def _header(file: gzip.GzipFile) -> _Header:
    try:
        return _HEADER.validate_json(file.readline(_MAX_HEADER_BYTES))
    except _UNREADABLE as error:
        raise InvalidInput("This is not a file that `mljudge backup` wrote, or its start is damaged.") from error


def _parts(file: gzip.GzipFile) -> Iterator[Part]:
    while (line := file.readline()) != _END:
        if not line:
            raise EOFError("it stops before its end")
        yield _PART.validate_json(line)
    if file.read(1):  # reading to the end is also what makes gzip test its checksum
        raise ValueError("it goes on after its end")


def _counted(parts: Iterable[Part], counts: Counter[str]) -> Iterator[Part]:
    for part in parts:
        if isinstance(part, Rows):
            counts[part.table] += len(part.rows)
        yield part


def summary(counts: Counter[str]) -> str:
    return ", ".join(f"{name}: {counts[name]:,}" for name in ("users", "submissions", "courses", "problems"))
