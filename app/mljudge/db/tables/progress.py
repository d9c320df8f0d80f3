from sqlalchemy import Boolean, Column, ForeignKey, Integer, Table, Text

from mljudge.db.schema import Moment, metadata, user_column

# Its key is what stops a race or a retry from awarding twice.
ledger = Table(
    "ledger",
    metadata,
    user_column(primary_key=True),
    Column("source", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("amount", Integer, nullable=False),
    Column("created_at", Moment, nullable=False),
    sqlite_with_rowid=False,  # keeps a user's rows together
)

solves = Table(
    "solves",
    metadata,
    user_column(primary_key=True),
    Column("problem", ForeignKey("problems.slug"), primary_key=True),
    Column("solved_at", Moment, nullable=False),
    Column("plain_python", Boolean, nullable=False),
    sqlite_with_rowid=False,
)

# Model solutions that were opened before the problem was solved.
reveals = Table(
    "reveals",
    metadata,
    user_column(primary_key=True),
    Column("problem", ForeignKey("problems.slug"), primary_key=True),
    Column("created_at", Moment, nullable=False),
)

hint_counts = Table(
    "hint_counts",
    metadata,
    user_column(primary_key=True),
    Column("problem", ForeignKey("problems.slug"), primary_key=True),
    Column("revealed", Integer, nullable=False),
)

badges = Table(
    "badges",
    metadata,
    user_column(primary_key=True),
    Column("badge", Text, primary_key=True),
    Column("title", Text, nullable=False),
    Column("created_at", Moment, nullable=False),
)
