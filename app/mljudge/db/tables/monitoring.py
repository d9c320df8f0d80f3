"""What the running processes report. It is kept here so that any one of them can answer for all."""

from sqlalchemy import Boolean, Column, Double, Integer, Table, Text

from mljudge.db.schema import Moment, metadata

processes = Table(
    "processes",
    metadata,
    Column("host", Text, primary_key=True),
    Column("pid", Integer, primary_key=True),
    Column("serves", Boolean, nullable=False),
    Column("slots", Integer, nullable=False),  # 0 if it takes no submissions
    Column("judged", Integer, nullable=False),
    Column("version", Text, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("seen_at", Moment, nullable=False),
)

# Sums over every process that there has ever been, so none of them falls at a restart.
tallies = Table(
    "tallies",
    metadata,
    Column("name", Text, primary_key=True),
    Column("label", Text, primary_key=True),
    Column("amount", Double, nullable=False),
)
