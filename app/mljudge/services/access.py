"""Who may see, run, submit and edit a problem, and what its feedback reveals. No other module decides any of it.

A public problem is open to all. One that is private to a course is open to that course's staff, and to its
confirmed students once an assignment that holds it has opened. While that keeps its secrets, its rules apply too.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import (
    Boolean,
    ColumnElement,
    Connection,
    Integer,
    Select,
    bindparam,
    exists,
    false,
    func,
    or_,
    select,
    true,
)

from mljudge.db.prepared import Prepared
from mljudge.db.schema import Moment
from mljudge.db.tables.courses import assigned_problems, assignments, enrolments
from mljudge.db.tables.problems import problems
from mljudge.db.tables.submissions import submissions
from mljudge.domain.assignment import Shown
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, Forbidden, NotFound
from mljudge.domain.problem import Problem
from mljudge.domain.report import ALL_FEEDBACK, Feedback
from mljudge.domain.user import User
from mljudge.services import catalogue
from mljudge.services.catalogue import Listing
from mljudge.services.courses import seats, standings
from mljudge.services.courses.standings import Standing
from mljudge.services.site import Site


@dataclass(slots=True)
class Leave:
    """For one user to open, run and keep a draft of one problem."""

    listing: Listing
    standing: Standing | None  # for a problem that is private to a course

    @property
    def feedback(self) -> Feedback:
        if not (shown := self._shown):
            return ALL_FEEDBACK
        return Feedback(hidden_errors=False, counterexample=shown.counterexamples, solution_value=shown.solution_value)

    @property
    def hints(self) -> bool:
        return not self._shown or self._shown.hints

    @property
    def mistakes(self) -> bool:
        """The sentence that names a mistake."""
        return not self._shown or self._shown.mistakes

    @property
    def solution(self) -> bool:
        """Once it is solved, or at the cost of its points."""
        return not self._shown

    @property
    def _shown(self) -> Shown | None:
        return self.standing.shown if self.standing else None


@dataclass(slots=True)
class Permit(Leave):
    """With the problem itself, whose first reading is too slow to do inside a write."""

    problem: Problem


def _courses_of(user_id: int | ColumnElement[int], *roles: seats.CourseRole) -> Select[int]:
    e = enrolments.c
    return select(e.course_id).where(e.user_id == user_id, or_(*(e.role == role for role in roles)), e.confirmed)


def visible_problems(user: User | None) -> ColumnElement[bool]:
    """The rows of `problems` that this user's lists show."""
    given = _viewer(user)
    viewer = bindparam("viewer", given["viewer"], Integer)
    opened = (
        select(assigned_problems.c.problem)
        .join(assignments)
        .where(assignments.c.opens_at <= bindparam("now", given["now"], Moment))
        .where(assignments.c.course_id.in_(_courses_of(viewer, "student")))
    )
    return problems.c.published & or_(
        problems.c.course_id.is_(None),
        bindparam("is_admin", given["is_admin"], Boolean),
        problems.c.course_id.in_(_courses_of(viewer, "instructor", "assistant")),
        problems.c.slug.in_(opened),
    )


def _viewer(user: User | None) -> dict[str, Any]:
    account_id = user.id if user and not user.is_guest else None
    return {"viewer": account_id, "is_admin": bool(user and user.is_admin), "now": now()}


_VISIBLE_VERSIONS = Prepared(select(func.aggregate_strings(problems.c.version, " ")).where(visible_problems(None)))


def visible_versions(conn: Connection, user: User | None) -> frozenset[str]:
    (versions,) = _VISIBLE_VERSIONS.first(conn, _viewer(user))
    return frozenset((versions or "").split())


def editable_problems(user: User | None) -> ColumnElement[bool]:
    """A course's problems are its instructors', whoever wrote them. One from a file has no owner: it is the admins'."""
    if user is None or not user.can_teach:
        return false()
    if user.is_admin:
        return true()
    own = problems.c.course_id.is_(None) & (problems.c.owner_id == user.id)
    return own | problems.c.course_id.in_(_courses_of(user.id, "instructor"))


def visible(site: Site, user: User | None, limit: int, offset: int) -> tuple[list[Listing], int]:
    return catalogue.page(site, visible_problems(user), limit, offset)


def permit(site: Site, user: User | None, slug: str) -> Permit:
    with site.db.read() as conn:
        found = leave(conn, user, slug, now())
    return Permit(found.listing, found.standing, catalogue.load(site, found.listing.version))


def leave(conn: Connection, user: User | None, slug: str, moment: datetime) -> Leave:
    """A problem that is hidden from this user is NotFound, just as one that does not exist."""
    listing = catalogue.listing(conn, slug)
    if not listing or not (listing.published or may_edit(conn, user, listing)):
        raise no_such_problem(slug)
    return Leave(listing, _standing(conn, user, listing, moment))


def check_attempts(leave: Leave) -> None:
    """The leave must come from the transaction that stores the submission, while the user's others wait."""
    if (standing := leave.standing) and standing.attempts_left == 0:
        used = "your one attempt" if standing.attempts_allowed == 1 else f"all {standing.attempts_allowed} attempts"
        raise Forbidden(f"You have used {used} at this problem. You can still use Run.")


def may_read_submission(conn: Connection, user: User, submission: Any) -> bool:
    if submission.user_id == user.id or user.is_admin:
        return True
    course_work = standings.is_course_work(_courses_of(user.id, "instructor", "assistant"))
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


def _standing(conn: Connection, user: User | None, listing: Listing, moment: datetime) -> Standing | None:
    if listing.course_id is None:
        return None
    seat = seats.seat_in(conn, user, listing.course_id)
    if seat and (standing := standings.of(conn, seat, listing.slug, moment)):
        seat.require_confirmed()
        return standing
    raise no_such_problem(listing.slug)
