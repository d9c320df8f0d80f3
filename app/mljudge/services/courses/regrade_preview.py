"""What applying a regrade's results would change. The preview and the change itself use the same rule."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, and_, case, false, func, or_, select, true

from mljudge.db.tables.regrades import regrade_results
from mljudge.db.tables.submissions import submissions
from mljudge.domain.assignment import has_passed
from mljudge.domain.clock import now
from mljudge.domain.report import Verdict
from mljudge.services.courses import grades
from mljudge.services.courses.schedule import Scheduled

_old, _new = submissions.c, regrade_results.c
_ACCEPTED, _OUR_FAULT = Verdict.ACCEPTED.value, Verdict.JUDGE_ERROR.value
_GRADED_BY = ("verdict", "passed", "total", "plain_python")

IS_ITS_RESULT = _new.submission_id == _old.id


@dataclass(frozen=True, slots=True)
class Shift:
    user_id: int
    assignment: str
    before: float
    after: float


@dataclass(frozen=True, slots=True)
class Outcome:
    never_lower: bool
    now_accepted: int  # submissions, as are the next two
    no_longer_accepted: int
    not_judged: int  # the judge failed on them, so they stay as they were
    shifts: list[Shift]


def replaces(holders: Sequence[Scheduled], never_lower: bool) -> ColumnElement[bool]:
    """Whether a new result takes the place of the old one."""
    # A judge_error cost no attempt. While attempts still matter, it must not turn into one that failed.
    is_capped = any(each.rules.attempts and not has_passed(each.ends, now()) for each in holders)
    costs_an_attempt = and_(_old.verdict == _OUR_FAULT, _new.verdict != _ACCEPTED) if is_capped else false()
    fewer_cases = or_(_new.passed * _old.total < _old.passed * _new.total, and_(_new.total == 0, _old.passed > 0))
    is_lower = or_(
        and_(_old.verdict == _ACCEPTED, _new.verdict != _ACCEPTED),
        and_(_old.plain_python, ~_new.plain_python),
        fewer_cases if any(each.rules.partial_credit for each in holders) else false(),
    )
    return and_(_new.verdict != _OUR_FAULT, ~costs_an_attempt, ~is_lower if never_lower else true())


def foresee(conn: Connection, problem: str, holders: Sequence[Scheduled], never_lower: bool) -> Outcome:
    replaced = replaces(holders, never_lower)
    was, will_be = _old.verdict == _ACCEPTED, _new.verdict == _ACCEPTED
    counts = select(
        func.count().filter(replaced, ~was, will_be),
        func.count().filter(replaced, was, ~will_be),
        func.count().filter(_new.verdict == _OUR_FAULT),
    ).join_from(regrade_results, submissions)
    gained, lost, not_judged = conn.execute(counts.where(_new.problem == problem)).one()
    shifts = _shifts(conn, holders, and_(IS_ITS_RESULT, _new.problem == problem, replaced)) if holders else []
    return Outcome(never_lower, gained, lost, not_judged, shifts)


def _shifts(conn: Connection, holders: Sequence[Scheduled], replaced: ColumnElement[bool]) -> list[Shift]:
    results = (case((_new.verdict.is_(None), _old[name]), else_=_new[name]).label(name) for name in _GRADED_BY)
    regraded = select(_old.problem, _old.user_id, _old.created_at, *results).outerjoin_from(
        submissions, regrade_results, replaced
    )
    students = conn.scalars(grades.students_of(holders[0].course.id)).all()
    before = grades.compute(conn, holders, students)
    after = grades.compute(conn, holders, students, regraded.subquery())
    shifts = (
        Shift(user_id, assignment.slug, old[user_id].points or 0, new[user_id].points or 0)
        for assignment, old, new in zip(holders, before, after, strict=True)
        for user_id in students
    )
    return [shift for shift in shifts if shift.before != shift.after]
