"""A prepared statement stores and reads just what SQLAlchemy would."""

from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlalchemy import JSON, Boolean, Column, Integer, MetaData, Table, Text, bindparam, create_engine, func, select

from mljudge.db.prepared import Prepared
from mljudge.db.schema import Moment

table = Table(
    "things",
    MetaData(),
    Column("id", Integer, primary_key=True),
    Column("text", Text),
    Column("flag", Boolean, default=True),
    Column("count", Integer, default=7),
    Column("at", Moment),
    Column("data", JSON),
)
texts = st.text(st.characters(codec="utf-8"))
zones = st.sampled_from([UTC, timezone(timedelta(hours=-9, minutes=-30))])
moments = st.datetimes(datetime(1990, 1, 1), datetime(2100, 1, 1), timezones=zones)  # noqa: DTZ001
columns = {
    "text": texts,
    "flag": st.booleans(),
    "count": st.integers(-(2**63), 2**63 - 1),
    "at": moments,
    "data": st.dictionaries(texts, st.booleans() | texts, max_size=2),
}
rows = st.fixed_dictionaries({}, optional={name: st.none() | values for name, values in columns.items()})

INSERT = table.insert().returning(table)
UPDATE = table.update().where(table.c.id == bindparam("which")).returning(table)
READS = (
    select(table).where(table.c.at.is_(None) | (table.c.at < bindparam("before")), table.c.id != 5),
    select(func.max(table.c.at).label("last"), func.count().filter(table.c.at >= bindparam("before")).label("later")),
)
PREPARED = {statement: Prepared(statement) for statement in (INSERT, UPDATE, *READS)}


@pytest.fixture(scope="module")
def engine():
    engine = create_engine("sqlite://")
    table.create(engine)
    yield engine
    engine.dispose()


@given(first=rows, second=rows, change=rows.filter(bool), before=moments)
def test_it_agrees_with_sqlalchemy(engine, first, second, change, before):
    steps = [(INSERT, first | {"id": 1}), (INSERT, second | {"id": 2}), (UPDATE, change | {"which": 1})]
    steps += [(read, {"before": before}) for read in READS]

    def play(run):
        with engine.connect() as conn:
            results = [[row._asdict() for row in run(conn, *step)] for step in steps]
            raw = conn.exec_driver_sql("SELECT * FROM things").all()
            conn.exec_driver_sql("DELETE FROM things")
            conn.commit()
        return repr(results), raw

    ours = play(lambda conn, statement, values: PREPARED[statement].run(conn, values))
    assert ours == play(lambda conn, statement, values: conn.execute(statement, values).all())
