from sqlalchemy import Boolean, Column, ForeignKey, Integer, Table, Text

from mljudge.db.schema import Moment, metadata

# Never changed and never deleted: a submission points at the version that judged it.
problem_versions = Table(
    "problem_versions",
    metadata,
    Column("version", Text, primary_key=True),
    Column("slug", Text, nullable=False),
    Column("author_id", ForeignKey("users.id", ondelete="SET NULL"), index=True),
    Column("created_at", Moment, nullable=False),
    Column("source", Text, nullable=False),
)

# The present version, with what a list shows of it.
problems = Table(
    "problems",
    metadata,
    Column("slug", Text, primary_key=True),
    Column("version", ForeignKey("problem_versions.version"), nullable=False),
    Column("title", Text, nullable=False),
    Column("difficulty", Text, nullable=False),
    Column("topic", Text),
    Column("minutes", Text),
    Column("points", Integer, nullable=False),
    Column("bonus", Integer, nullable=False),
    Column("published", Boolean, nullable=False, default=True),
    Column("course_id", Integer, index=True),  # the course that it is private to
    Column("owner_id", ForeignKey("users.id", ondelete="SET NULL"), index=True),
    Column("edited_on_site", Boolean, nullable=False, default=False),
    Column("updated_at", Moment, nullable=False),
)

# Each file as it was last read, so that an unchanged one is not parsed again.
problem_files = Table(
    "problem_files",
    metadata,
    Column("slug", Text, primary_key=True),
    Column("digest", Text, nullable=False),
)
