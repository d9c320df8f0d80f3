"""Who may see, run, submit and edit a problem, and what its feedback reveals. No other module decides any of it.

A public problem is open to all. One that is private to a course is open to that course's staff, and to its
confirmed students once an assignment that holds it has opened. While that keeps its secrets, its rules apply too.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, and_, exists, false, or_, select, true

from mljudge.db.tables.courses import assigned_problems, assignments, enrolments
from mljudge.db.tables.problems import problems
from mljudge.db.tables.submissions import submissions
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, Forbidden, NotFound
from mljudge.domain.problem import Problem
from mljudge.domain.report import Feedback
from mljudge.domain.user import User
from mljudge.services import catalogue
from mljudge.services.catalogue import Listing
from mljudge.services.courses import seats, standings
from mljudge.services.courses.standings import Standing
from mljudge.services.site import Site


@dataclass(frozen=True, slots=True)
class Permit:
    """Leave for one user to open, run and keep a draft of one problem."""

    listing: Listing
    problem: Problem
    feedback: Feedback = field(default_factory=Feedback)
    hints: bool = True
    mistakes: bool = True  # the sentence that names a mistake
    solution: bool = True  # once it is solved, or at the cost of its points
    standing: Standing | None = None  # for a problem that is private to a course


def visible_problems(user: User | None) -> ColumnElement[bool]:
    """The rows of `problems` that this user's lists show."""
    if user is None or user.is_guest:
        return and_(problems.c.published, problems.c.course_id.is_(None))
    if user.is_admin:
        return problems.c.published
    opened = (
        select(assigned_problems.c.problem)
        .join(assignments)
        .where(assignments.c.opens_at <= now(), assignments.c.course_id.in_(_courses_of(user, "student")))
    )
    as_staff = problems.c.course_id.in_(_courses_of(user, "instructor", "assistant"))
    return and_(problems.c.published, or_(problems.c.course_id.is_(None), as_staff, problems.c.slug.in_(opened)))


def editable_problems(user: User | None) -> ColumnElement[bool]:
    """A course's problems are its instructors', whoever wrote them. One from a file has no owner: it is the admins'."""
    if user is None or not user.can_teach:
        return false()
    if user.is_admin:
        return true()
    own = problems.c.course_id.is_(None) & (problems.c.owner_id == user.id)
    return own | problems.c.course_id.in_(_courses_of(user, "instructor"))


def visible(site: Site, user: User | None, limit: int, offset: int) -> tuple[list[Listing], int]:
    return catalogue.page(site, visible_problems(user), limit, offset)


def permit(site: Site, user: User | None, slug: str) -> Permit:
    """A problem that is hidden from this user is NotFound, just as one that does not exist."""
    with site.db.read() as conn:
        listing = catalogue.listing(conn, slug)
        if not listing or not (listing.published or may_edit(conn, user, listing)):
            raise no_such_problem(slug)
        standing = _standing(conn, user, listing, now())
    return _under(standing, listing, catalogue.load(site, listing.version))


def admit(tx: Connection, user: User, permit: Permit, received_at: datetime) -> Permit:
    """Has the last word on a submission, in the transaction that stores it. The user's others wait meanwhile."""
    standing = _standing(tx, user, permit.listing, received_at)
    if standing and standing.attempts_left == 0:
        used = "your one attempt" if standing.attempts_allowed == 1 else f"all {standing.attempts_allowed} attempts"
        raise Forbidden(f"You have used {used} at this problem. You can still use Run.")
    return _under(standing, permit.listing, permit.problem)


def may_read_submission(conn: Connection, user: User, submission: Row[Any]) -> bool:
    if submission.user_id == user.id or user.is_admin:
        return True
    course_work = standings.is_course_work(_courses_of(user, "instructor", "assistant"))
    return conn.scalar(select(submissions.c.id).where(submissions.c.id == submission.id, course_work)) is not None


def may_edit(conn: Connection, user: User | None, listing: Listing) -> bool:
    return bool(conn.scalar(select(exists().where(problems.c.slug == listing.slug, editable_problems(user)))))


def check_destination(conn: Connection, user: User, before: Listing | None, course_id: int | None) -> None:
    """Whether the user may publish a problem into that course. A problem never changes sides."""
    if course_id is None:
        return
    if not (seat := seats.seat_in(conn, user, course_id)):
        raise NotFound("You are in no such course.")
    seat.require_instructor()
    if before and before.course_id != course_id:
        where = "belongs to another course" if before.course_id else "is public, so its solution may have been read"
        raise Conflict(f"The problem {before.slug} {where}. Give this one another slug.")


def no_such_problem(slug: str) -> NotFound:
    return NotFound(f"There is no problem called {slug[:100]!r}.")


def _courses_of(user: User, *roles: seats.CourseRole) -> Select[int]:
    e = enrolments.c
    return select(e.course_id).where(e.user_id == user.id, e.role.in_(roles), e.confirmed)


def _standing(conn: Connection, user: User | None, listing: Listing, moment: datetime) -> Standing | None:
    if listing.course_id is None:
        return None
    seat = seats.seat_in(conn, user, listing.course_id)
    if seat and (standing := standings.of(conn, seat, listing.slug, moment)):
        seat.require_confirmed()
        return standing
    raise no_such_problem(listing.slug)


def _under(standing: Standing | None, listing: Listing, problem: Problem) -> Permit:
    unrestricted = Permit(listing, problem, standing=standing)
    if not standing or not (shown := standing.shown):
        return unrestricted
    feedback = Feedback(hidden_errors=False, counterexample=shown.counterexamples, solution_value=shown.solution_value)
    return replace(unrestricted, feedback=feedback, hints=shown.hints, mistakes=shown.mistakes, solution=False)
