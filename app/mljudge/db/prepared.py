"""Statements that nearly every request runs.

SQLite answers one of these in far less time than SQLAlchemy takes to pass it on and wrap the result. So
SQLAlchemy compiles each once, and supplies the conversions of its values, and then it goes straight to the driver.
"""

import sqlite3
from collections import namedtuple
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any, cast

from sqlalchemy import Connection, Dialect, Insert, Select, Update

Statement = Select[*tuple[Any, ...]] | Insert | Update
Conversions = list[tuple[int, Callable[[Any], Any]]]


def driver_of(conn: Connection) -> sqlite3.Connection:
    driver: sqlite3.Connection = conn.connection.dbapi_connection  # type: ignore[assignment]
    return driver


class Prepared:
    """Takes a statement, or a function that makes it for a dialect's name. IN with a list of values is not for here."""

    def __init__(self, statement: Statement | Callable[[str], Statement]) -> None:
        make = statement if callable(statement) else lambda _: statement
        self._for_postgres, self._for_sqlite = make("postgresql"), make("sqlite")
        self._compiled: dict[tuple[str, ...], _Compiled] = {}  # an INSERT or UPDATE sets the columns that it is given

    def run(self, conn: Connection, values: Mapping[str, Any]) -> Sequence[Any]:
        """The rows, if it returns any. Their columns can be had by name or by position."""
        if conn.dialect.name != "sqlite":
            result = conn.execute(self._for_postgres, values)
            return result.all() if result.returns_rows else []
        names = tuple(values)
        if not (compiled := self._compiled.get(names)):
            compiled = self._compiled[names] = _Compiled(self._for_sqlite, conn.dialect, names)
        return compiled.run(driver_of(conn), values)

    def first(self, conn: Connection, values: Mapping[str, Any]) -> Any:
        rows = self.run(conn, values)
        return rows[0] if rows else None


class _Compiled:
    def __init__(self, statement: Statement, dialect: Dialect, names: tuple[str, ...]) -> None:
        compiled = statement.compile(dialect=dialect, column_keys=list(names))
        final = compiled.construct_expanded_state(dict.fromkeys(names))
        self._sql, self._order = final.statement, final.positiontup or []
        defaults: dict[str, Any] = {column.key: cast(Any, column).default.arg for column in compiled.prefetch}
        self._fixed = {**final.parameters, **defaults}
        taken = (compiled.binds[name].type.dialect_impl(dialect) for name in self._order)
        self._going_in = _placed(kind.bind_processor(dialect) for kind in taken)
        columns = statement.exported_columns
        given = (column.type.dialect_impl(dialect) for column in columns)
        self._coming_out = _placed(kind.result_processor(dialect, None) for kind in given)
        self._row = namedtuple("_row", map(str, columns.keys()), rename=True)._make  # type: ignore[attr-defined]

    def run(self, driver: sqlite3.Connection, values: Mapping[str, Any]) -> list[Any]:
        known = {**self._fixed, **values}
        rows = driver.execute(self._sql, _converted(map(known.__getitem__, self._order), self._going_in)).fetchall()
        return list(map(self._row, map(_converted, rows, repeat(self._coming_out))))


def _placed(conversions: Iterable[Callable[[Any], Any] | None]) -> Conversions:
    return [(index, convert) for index, convert in enumerate(conversions) if convert]


def _converted(values: Iterable[Any], conversions: Conversions) -> list[Any]:
    converted = list(values)
    for index, convert in conversions:
        converted[index] = convert(converted[index])
    return converted
