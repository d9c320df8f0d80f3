"""Where someone stands with a course's problem. `services.access` turns that into what they may do."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import ColumnElement, Connection, Select, bindparam, exists, func, or_, select

from mljudge.db.prepared import Prepared
from mljudge.db.tables.courses import assigned_problems, assignments, enrolments
from mljudge.db.tables.problems import problems
from mljudge.db.tables.submissions import submissions
from mljudge.domain.assignment import Shown
from mljudge.services.courses import schedule
from mljudge.services.courses.credits import is_attempt
from mljudge.services.courses.schedule import Scheduled
from mljudge.services.courses.seats import Seat

_ATTEMPTS = Prepared(
    select(func.count()).where(
        submissions.c.problem == bindparam("slug"), submissions.c.user_id == bindparam("user"), is_attempt()
    )
)


@dataclass(frozen=True, slots=True)
class Standing:
    seat: Seat
    assignment: Scheduled | None  # None only for staff
    shown: Shown | None = None  # None: nothing is withheld
    attempts_allowed: int | None = None
    attempts_left: int | None = None


def of(conn: Connection, seat: Seat, problem: str, moment: datetime) -> Standing | None:
    """None for a student, until an assignment that holds the problem has opened."""
    holders = schedule.holding(conn, seat, problem)
    assignment = holders[-1] if holders else None  # several can hold it only if all of them are practice
    if seat.is_staff:
        return Standing(seat, assignment)
    if assignment is None:
        return None
    if assignment.rules.kind == "practice" or assignment.is_released_at(moment):
        return Standing(seat, assignment)
    if (allowed := assignment.terms_for(seat.user_id).attempts) is None:
        return Standing(seat, assignment, assignment.rules.show)
    (used,) = _ATTEMPTS.first(conn, {"slug": problem, "user": seat.user_id})
    return Standing(seat, assignment, assignment.rules.show, allowed, max(0, allowed - used))


def is_course_work(course_ids: list[int] | Select[int]) -> ColumnElement[bool]:
    """The submissions that a course's staff may read: its students', to its own problems or to those it has assigned.

    An instructor can enrol any address and assign any public problem, so earlier practice stays the student's own.
    """
    sent, student = submissions.c, enrolments.alias().c
    private = exists().where(problems.c.slug == sent.problem, problems.c.course_id == student.course_id)
    assigned = exists().where(
        assigned_problems.c.problem == sent.problem,
        assigned_problems.c.assignment_id == assignments.c.id,
        assignments.c.course_id == student.course_id,
        student.created_at <= sent.created_at,
    )
    return exists().where(
        student.course_id.in_(course_ids),
        student.user_id == sent.user_id,
        student.role == "student",
        or_(private.correlate_except(problems), assigned.correlate_except(assigned_problems, assignments)),
    )
