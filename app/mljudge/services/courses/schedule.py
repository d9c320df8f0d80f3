"""A course's assignments as they are stored, each with its extensions."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, select

from mljudge.db.tables.courses import assigned_problems, assignments, extensions
from mljudge.domain.assignment import Assignment, Extension, Terms, has_passed
from mljudge.domain.clock import now
from mljudge.domain.errors import NotFound
from mljudge.services.courses.seats import Course, Seat

Stage = Literal["scheduled", "open", "late", "closed"]
RULES = TypeAdapter(Assignment)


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
    where = (*where, assignments.c.course_id == seat.course.id)
    if not seat.is_staff:
        where = (*where, assignments.c.opens_at <= now())
    found = {
        row.id: Scheduled(row.id, row.slug, seat.course, RULES.validate_python(row.rules), {})
        for row in conn.execute(select(assignments).where(*where))
    }
    for row in conn.execute(select(extensions).where(extensions.c.assignment_id.in_(found))):
        found[row.assignment_id].extensions[row.user_id] = Extension(row.due_at, row.extra_attempts)
    return sorted(found.values(), key=lambda each: (each.rules.due, each.slug))


def named(conn: Connection, seat: Seat, slug: str) -> Scheduled:
    if found := load(conn, seat, assignments.c.slug == slug):
        return found[0]
    raise NotFound(f"This course has no assignment named {slug!r}.")


def holding(conn: Connection, seat: Seat, problem: str) -> list[Scheduled]:
    holders = select(assigned_problems.c.assignment_id).where(assigned_problems.c.problem == problem)
    return load(conn, seat, assignments.c.id.in_(holders))
