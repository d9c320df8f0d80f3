"""A course's assignments as they are stored, each with its extensions."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any, Literal

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, bindparam, select

from mljudge.db.prepared import Prepared
from mljudge.db.tables.courses import assigned_problems, assignments, extensions
from mljudge.domain.assignment import Assignment, Extension, Terms, has_passed
from mljudge.domain.clock import now
from mljudge.domain.errors import NotFound
from mljudge.services.courses.seats import Course, Seat

Stage = Literal["scheduled", "open", "late", "closed"]
RULES = TypeAdapter(Assignment)

_HOLDERS = select(assigned_problems.c.assignment_id).where(assigned_problems.c.problem == bindparam("problem"))
_HOLDING = Prepared(
    select(*assignments.c["id", "slug", "rules", "opens_at"]).where(
        assignments.c.id.in_(_HOLDERS), assignments.c.course_id == bindparam("course")
    )
)
_HOLDERS_EXTENSIONS = Prepared(select(extensions).where(extensions.c.assignment_id.in_(_HOLDERS)))


@dataclass(frozen=True)
class Scheduled:
    id: int
    slug: str
    course: Course
    rules: Assignment
    extensions: dict[int, Extension]  # by student

    @cached_property
    def terms(self) -> Terms:
        """For a student with no extension."""
        return self.rules.terms(self.course.zone)

    def terms_for(self, user_id: int | None) -> Terms:
        if user_id is not None and user_id in self.extensions:
            return self.rules.terms(self.course.zone, self.extensions[user_id])
        return self.terms

    @property
    def problems(self) -> list[str]:
        return [item.slug for item in self.rules.items if item.kind == "problem"]

    @property
    def is_open(self) -> bool:
        return self.rules.opens <= now()

    @property
    def ends(self) -> datetime:
        """The last moment at which anyone can earn credit."""
        latest = max((each.due for each in self.extensions.values() if each.due), default=None)
        return self.rules.terms(self.course.zone, Extension(latest)).closes

    @property
    def is_released(self) -> bool:
        return self.is_released_at(now())

    def is_released_at(self, moment: datetime) -> bool:
        return self.rules.kind == "graded" and self.rules.release and has_passed(self.ends, moment)

    def stage(self, terms: Terms) -> Stage:
        if not self.is_open:
            return "scheduled"
        return "closed" if has_passed(terms.closes, now()) else "late" if has_passed(terms.due, now()) else "open"


def load(conn: Connection, seat: Seat, *where: ColumnElement[bool]) -> list[Scheduled]:
    """In the order in which they are due. For a student, one that has not opened does not exist."""
    rows = conn.execute(select(assignments).where(*where, assignments.c.course_id == seat.course.id)).all()
    extended = conn.execute(select(extensions).where(extensions.c.assignment_id.in_([row.id for row in rows])))
    return _seen_from(seat, rows, extended)


def named(conn: Connection, seat: Seat, slug: str) -> Scheduled:
    if found := load(conn, seat, assignments.c.slug == slug):
        return found[0]
    raise NotFound(f"This course has no assignment named {slug!r}.")


def holding(conn: Connection, seat: Seat, problem: str) -> list[Scheduled]:
    rows = _HOLDING.run(conn, {"problem": problem, "course": seat.course.id})
    return _seen_from(seat, rows, _HOLDERS_EXTENSIONS.run(conn, {"problem": problem}))


def _seen_from(seat: Seat, rows: Iterable[Any], extended: Iterable[Any]) -> list[Scheduled]:
    found = {
        row.id: Scheduled(row.id, row.slug, seat.course, RULES.validate_python(row.rules), {})
        for row in rows
        if seat.is_staff or row.opens_at <= now()
    }
    for row in extended:
        if row.assignment_id in found:
            found[row.assignment_id].extensions[row.user_id] = Extension(row.due_at, row.extra_attempts)
    return sorted(found.values(), key=lambda each: (each.rules.due, each.slug))
