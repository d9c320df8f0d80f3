"""How the class is doing on each problem of the course: one pass over an index."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, case, func, or_, select

from mljudge.db.tables.courses import assigned_problems, assignments
from mljudge.db.tables.problems import problems
from mljudge.db.tables.submissions import submissions
from mljudge.domain.report import Verdict
from mljudge.services import catalogue
from mljudge.services.catalogue import Listing
from mljudge.services.courses import schedule
from mljudge.services.courses.credits import is_attempt
from mljudge.services.courses.grades import students_of
from mljudge.services.courses.seats import Course, Seat
from mljudge.services.courses.standings import is_course_work
from mljudge.services.site import Site

_sent = submissions.c


@dataclass(frozen=True, slots=True)
class Rate:
    problem: str
    title: str
    tried: int  # students, as is `solved`
    solved: int
    attempts: int
    solve_rate: float | None  # of those who tried
    mean_attempts: float | None


@dataclass(frozen=True, slots=True)
class AssignmentRates:
    slug: str
    title: str
    problems: list[Rate]


@dataclass(frozen=True, slots=True)
class CourseInsight:
    students: int
    assignments: list[AssignmentRates]  # those that have opened


def rate(listing: Listing, tried: int = 0, solved: int = 0, attempts: int = 0) -> Rate:
    ratios = (round(solved / tried, 4), round(attempts / tried, 2)) if tried else (None, None)
    return Rate(listing.slug, listing.title, tried, solved, attempts, *ratios)


def listings(conn: Connection, course: Course, *where: ColumnElement[bool]) -> list[Listing]:
    """The course's private problems, and the public ones that it has assigned."""
    assigned = select(assigned_problems.c.problem).join(assignments).where(assignments.c.course_id == course.id)
    ours = or_(problems.c.course_id == course.id, problems.c.slug.in_(assigned))
    return [Listing(*row) for row in conn.execute(catalogue.LISTINGS.where(ours, *where))]


def class_work(course: Course, is_private: bool) -> list[ColumnElement[bool]]:
    """All that a student sends to a private problem is course work, which saves asking it of each row."""
    theirs = [_sent.user_id.in_(students_of(course.id)), _sent.verdict.is_not(None), is_attempt()]
    return theirs if is_private else [*theirs, is_course_work([course.id])]


def class_size(conn: Connection, course: Course) -> int:
    return conn.execute(select(func.count()).select_from(students_of(course.id).subquery())).scalar_one()


def of_course(site: Site, seat: Seat) -> CourseInsight:
    seat.require_staff()
    with site.db.read() as conn:
        found = {listing.slug: listing for listing in listings(conn, seat.course)}
        counts: dict[str, list[int]] = {}
        for is_private in (True, False):
            slugs = [slug for slug, listing in found.items() if (listing.course_id is not None) == is_private]
            counts |= _counts(conn, _sent.problem.in_(slugs), *class_work(seat.course, is_private))
        rates = [
            AssignmentRates(each.slug, each.rules.title, [rate(found[p], *counts.get(p, ())) for p in each.problems])
            for each in schedule.load(conn, seat)
            if each.is_open and each.problems
        ]
        return CourseInsight(class_size(conn, seat.course), rates)


def _counts(conn: Connection, *where: ColumnElement[bool]) -> dict[str, list[int]]:
    solved = func.max(case((_sent.verdict == Verdict.ACCEPTED.value, 1), else_=0))
    each = select(_sent.problem, solved.label("solved"), func.count().label("attempts")).where(*where)
    student = each.group_by(_sent.problem, _sent.user_id).subquery().c
    query = select(student.problem, func.count(), func.sum(student.solved), func.sum(student.attempts))
    return {problem: list(map(int, sums)) for problem, *sums in conn.execute(query.group_by(student.problem))}
