"""One student's work on one assignment, down to each submission."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import select

from mljudge.db.tables.submissions import submissions
from mljudge.domain.assignment import Extension, ItemKind, has_passed
from mljudge.domain.errors import NotFound
from mljudge.domain.report import Verdict
from mljudge.domain.user import User
from mljudge.services import catalogue, history
from mljudge.services.courses import grades, members, schedule
from mljudge.services.courses.assignments import item_titles
from mljudge.services.courses.grades import WHOLE_ASSIGNMENT, Override
from mljudge.services.courses.members import Member
from mljudge.services.courses.schedule import Scheduled
from mljudge.services.courses.seats import Seat
from mljudge.services.courses.standings import is_course_work
from mljudge.services.site import Site


@dataclass(frozen=True, slots=True)
class Attempt:
    id: str
    received_at: datetime
    verdict: Verdict | None  # None: not judged yet
    passed: int
    total: int
    plain_python: bool
    late: bool


@dataclass(frozen=True, slots=True)
class ItemWork:
    key: str
    kind: ItemKind
    slug: str
    title: str
    points: float
    out_of: float
    done: bool
    late: bool
    attempts_used: int
    override: Override | None
    submissions: list[Attempt]  # the newest first


@dataclass(frozen=True, slots=True)
class StudentWork:
    user_id: int
    name: str
    email: str
    points: float | None
    out_of: float
    earned: float  # without the override
    late: bool
    due: datetime
    closes: datetime
    attempts_allowed: int | None
    extension: Extension | None
    override: Override | None
    items: list[ItemWork]


@dataclass(frozen=True, slots=True)
class SubmissionView:
    submission: history.Submission
    title: str
    student: Member
    assignment: Scheduled | None
    mistake: str | None


def of_student(site: Site, seat: Seat, slug: str, user_id: int) -> StudentWork:
    seat.require_staff_or(user_id)
    sent = submissions.c
    with site.db.read() as conn:
        assignment, student = schedule.named(conn, seat, slug), members.student(conn, seat.course, user_id)
        grade, titles = grades.compute(conn, [assignment], [user_id])[0][user_id], item_titles(site, conn, assignment)
        query = select(sent.problem, sent.id, sent.created_at, sent.verdict, sent.passed, sent.total, sent.plain_python)
        query = query.where(sent.user_id == user_id, sent.problem.in_(assignment.problems))
        if seat.is_staff:
            query = query.where(is_course_work([seat.course.id]))
        rows = conn.execute(query.order_by(sent.created_at.desc(), sent.id.desc()))
        rules, terms = assignment.rules, assignment.terms_for(user_id)
        attempts: defaultdict[str, list[Attempt]] = defaultdict(list)
        for problem, id_, received_at, verdict, passed, total, plain in rows:
            late = has_passed(terms.due, received_at)
            attempts[problem].append(
                Attempt(id_, received_at, verdict and Verdict(verdict), passed, total, plain, late)
            )
    items = [
        ItemWork(
            *(item.key, item.kind, item.slug, title, round(points, 2), round(rules.worth(item), 2)),
            done=credit.share >= 1,
            late=credit.late,
            attempts_used=credit.attempts,
            override=grade.overrides.get(item.key),
            submissions=attempts[item.slug] if item.kind == "problem" else [],
        )
        for item, title, points, credit in zip(rules.items, titles, grade.item_points, grade.credits, strict=True)
    ]
    return StudentWork(
        *(student.id, student.name, student.email, grade.points, rules.points, grade.earned, grade.late),
        *(terms.due, terms.closes, terms.attempts),
        extension=assignment.extensions.get(user_id),
        override=grade.overrides.get(WHOLE_ASSIGNMENT),
        items=items,
    )


def submission(site: Site, seat: Seat, user: User, submission_id: str) -> SubmissionView:
    """Staff are told the named mistake even where the student was not."""
    sent = submissions.c
    query = select(sent.user_id, sent.mistake).where(sent.id == submission_id)
    with site.db.read() as conn:
        readable = is_course_work([seat.course.id]) if seat.is_staff else sent.user_id == user.id
        if not (row := conn.execute(query.where(readable)).first()):
            raise NotFound("This course has no such submission.")
        found, student = history.read(site, conn, user, submission_id), members.student(conn, seat.course, row.user_id)
        holders = schedule.holding(conn, seat, found.summary.problem)
        listing = catalogue.listing(conn, found.summary.problem)
    mistake = row.mistake if seat.is_staff else found.report.mistake if found.report else None
    title = listing.title if listing else found.summary.problem
    return SubmissionView(found, title, student, holders[-1] if holders else None, mistake)
