"""Copies every row out of a database, and into another of either kind."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Column, Connection, DateTime, Table, Text, cast, column, func, inspect, select, table

from mljudge.db.engine import Database
from mljudge.db.schema import Moment
from mljudge.db.tables import all_tables

_BATCH_ROWS = 200
_SQLITE_SEQUENCES = table("sqlite_sequence", column("name"), column("seq"))


@dataclass(frozen=True, slots=True)
class Rows:
    """Some rows of one table. They describe themselves, so loading them needs no model of the table."""

    table: str
    columns: list[str]
    moments: list[str]  # the columns that hold a time, in ISO 8601 and UTC
    rows: list[list[Any]]


@dataclass(frozen=True, slots=True)
class LastId:
    """The highest id that a table has given out. Its row may be gone, and still the id is not to be given again."""

    table: str
    column: str
    last_id: int


Part = Rows | LastId


def dump(db: Database) -> Iterator[Part]:
    """All as it was at one instant. Writers are not held up."""
    with db.read() as conn:
        if db.is_postgres:
            conn.execution_options(isolation_level="REPEATABLE READ")
        else:
            conn.exec_driver_sql("BEGIN")
        for each in all_tables():
            names = each.columns.keys()
            moments = [one.name for one in each.columns if isinstance(one.type, Moment)]
            query = select(*map(_portable, each.columns)).execution_options(yield_per=_BATCH_ROWS)
            with conn.execute(query) as result:
                for batch in result.partitions():
                    yield Rows(each.name, names, moments, [list(map(_written, row)) for row in batch])
            if (key := each.autoincrement_column) is not None and (last_id := _last_id(conn, each, key)):
                yield LastId(each.name, key.name, last_id)


def load(tx: Connection, parts: Iterable[Part]) -> None:
    """Raises ValueError for a part that does not fit the database's tables."""
    known = {name: {one["name"] for one in found} for (_, name), found in inspect(tx).get_multi_columns().items()}
    for part in parts:
        if not known.get(part.table, set()).issuperset(part.columns if isinstance(part, Rows) else [part.column]):
            raise ValueError(f"its table `{part.table}` does not fit its revision")
        if isinstance(part, Rows):
            _insert(tx, part)
        elif tx.dialect.name == "postgresql":
            tx.execute(select(func.setval(func.pg_get_serial_sequence(part.table, part.column), part.last_id)))
        else:
            tx.execute(_SQLITE_SEQUENCES.delete().where(_SQLITE_SEQUENCES.c.name == part.table))
            tx.execute(_SQLITE_SEQUENCES.insert().values(name=part.table, seq=part.last_id))


def _portable(source: Column[Any]) -> Any:
    """JSON travels as its text, which keeps JSON's null apart from SQL's."""
    return cast(source, Text) if isinstance(source.type, JSON) else source


def _written(value: Any) -> Any:
    return value.replace(tzinfo=None).isoformat() if isinstance(value, datetime) else value


def _last_id(conn: Connection, source: Table, key: Column[int]) -> int:
    if conn.dialect.name == "postgresql":
        given = select(func.pg_sequence_last_value(func.pg_get_serial_sequence(source.name, key.name)))
    else:
        given = select(_SQLITE_SEQUENCES.c.seq).where(_SQLITE_SEQUENCES.c.name == source.name)
    return max(conn.execute(query).scalar() or 0 for query in (given, select(func.max(key))))


def _insert(tx: Connection, part: Rows) -> None:
    target = table(part.table, *(column(name, DateTime if name in part.moments else None) for name in part.columns))
    rows = [dict(zip(part.columns, row, strict=True)) for row in part.rows]
    for row in rows:
        for name in part.moments:
            row[name] = row[name] and datetime.fromisoformat(row[name])
    tx.execute(target.insert(), rows)
