from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, Table, Text, text

from mljudge.db.schema import Moment, metadata, user_column

_UNFINISHED = text("turn IS NOT NULL")
_KEYED = text("idempotency_key IS NOT NULL")

submissions = Table(
    "submissions",
    metadata,
    Column("id", Text, primary_key=True),
    user_column(),
    Column("problem", ForeignKey("problems.slug"), nullable=False),
    Column("version", ForeignKey("problem_versions.version"), nullable=False),
    Column("created_at", Moment, nullable=False),  # the time of receipt
    Column("status", Text, nullable=False),
    Column("verdict", Text),
    Column("passed", Integer, nullable=False, default=0),
    Column("total", Integer, nullable=False, default=0),
    Column("plain_python", Boolean, nullable=False, default=False),
    Column("points_awarded", Integer, nullable=False, default=0),
    Column("bonus_awarded", Integer, nullable=False, default=0),
    Column("mistake", Text, info={"private": True}),
    Column("behaviour", Text, info={"private": True}),
    Column("case_marks", Text),  # for each case: "." passed, "x" failed, "-" not reached
    Column("finished_at", Moment),
    Column("turn", Text, info={"private": True}),  # whose share of the judge it uses; NULL once it is done
    Column("attempts", Integer, nullable=False, default=0),
    Column("idempotency_key", Text),
    Column("feedback", JSON),  # what its report may reveal; NULL is everything
    Column("shows_mistake", Boolean, nullable=False, default=True),
    # The long columns come last: SQLite then reads the others without passing over them.
    Column("report", Text, info={"private": True}),  # as JSON, with what only staff may see
    Column("code", Text, nullable=False),
    Index(None, "user_id", "created_at", "problem"),
    Index("ix_submissions_grades", "problem", "user_id", "created_at", "verdict", "passed", "total", "plain_python"),
    Index(None, "turn", "created_at", sqlite_where=_UNFINISHED, postgresql_where=_UNFINISHED),
    Index(None, "user_id", "idempotency_key", unique=True, sqlite_where=_KEYED, postgresql_where=_KEYED),
)

drafts = Table(
    "drafts",
    metadata,
    user_column(primary_key=True),
    Column("problem", ForeignKey("problems.slug"), primary_key=True),
    Column("revision", Integer, nullable=False),
    Column("updated_at", Moment, nullable=False),
    Column("code", Text, nullable=False),
)
