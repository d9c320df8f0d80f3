"""What learners have done in lessons. Lessons themselves are files, so rows name them by slug and block id.

Each fact has a table of its own, so that when a guest signs in, one fact never overwrites another.
"""

from sqlalchemy import JSON, Column, Index, Integer, String, Table, Text
from sqlalchemy.schema import SchemaItem

from mljudge.db.schema import Moment, metadata, user_column


def _per_lesson(name: str, *items: SchemaItem) -> Table:
    return Table(name, metadata, user_column(primary_key=True), Column("lesson", String, primary_key=True), *items)


lesson_places = _per_lesson(
    "lesson_places",
    Column("section", Integer, nullable=False),
    Column("updated_at", Moment, nullable=False),
)

lesson_tasks = _per_lesson(
    "lesson_tasks",
    Column("block", String, primary_key=True),
    Column("done_at", Moment, nullable=False),
    Index("ix_lesson_tasks_lesson", "lesson"),
)

lesson_completions = _per_lesson(
    "lesson_completions",
    Column("completed_at", Moment, nullable=False),
    Index("ix_lesson_completions_lesson", "lesson"),
)

lesson_cells = _per_lesson(
    "lesson_cells",
    Column("block", String, primary_key=True),
    Column("code", Text, nullable=False),
    Column("updated_at", Moment, nullable=False),
)

lesson_fights = _per_lesson(
    "lesson_fights",
    Column("block", String, primary_key=True),
    Column("hearts", Integer, nullable=False),
    Column("answered", Integer, nullable=False),
    Column("missed", JSON, nullable=False),
    Column("updated_at", Moment, nullable=False),
)

lesson_ratings = _per_lesson(
    "lesson_ratings",
    Column("stars", Integer, nullable=False),
    Column("updated_at", Moment, nullable=False),
    Index("ix_lesson_ratings_lesson", "lesson", "stars"),
)

# A cache, so that scikit-learn is loaded once for a widget and not once for every start of the server.
widget_fits = Table(
    "widget_fits",
    metadata,
    Column("digest", String, primary_key=True),
    Column("figures", JSON, nullable=False),
)
