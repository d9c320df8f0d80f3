"""Works out grades, for one student or a whole class, in a fixed number of queries.

The rules are `domain.assignment.credit_for`. The database only saves it work: all of a student's submissions that beat
the due time arrive as one row, and only those in a late period or an extension arrive one by one.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, Float, Select, case, cast, func, literal, or_, select, union_all

from mljudge.db.tables.courses import enrolments, overrides
from mljudge.db.tables.lessons import lesson_completions
from mljudge.db.tables.problems import problems
from mljudge.db.tables.submissions import submissions
from mljudge.domain.assignment import Credit, Work, credit_for, first_instant_after, has_passed
from mljudge.domain.clock import now
from mljudge.domain.report import Verdict
from mljudge.services.courses.schedule import Scheduled

WHOLE_ASSIGNMENT = ""

_sent = submissions.c
IS_ATTEMPT = or_(_sent.verdict.is_(None), _sent.verdict != Verdict.JUDGE_ERROR)  # one still queued is an attempt
_PASSED_SHARE = case(
    (_sent.verdict == Verdict.ACCEPTED, 1.0),
    (_sent.passed < _sent.total, cast(_sent.passed, Float) / cast(_sent.total, Float)),
    else_=0.0,
)
_IS_PLAIN = case((_sent.plain_python, 1), else_=0)
_NOTHING = Credit(0.0, False, 0)

_Works = defaultdict[tuple[int, str], dict[int, list[Work]]]  # by assignment and item key, then by student


@dataclass(frozen=True, slots=True)
class Override:
    points: float
    reason: str


@dataclass(slots=True)
class Grade:
    """One student's, on one assignment. The lists follow its items."""

    points: float | None  # None: nothing handed in, and there is still time
    earned: float  # before an override of the whole assignment
    item_points: list[float]
    credits: list[Credit]
    overrides: dict[str, Override]  # by item key, or WHOLE_ASSIGNMENT

    @property
    def late(self) -> bool:
        return any(credit.late for credit in self.credits)


def students_of(course_id: int) -> Select[int]:
    return select(enrolments.c.user_id).where(enrolments.c.course_id == course_id, enrolments.c.role == "student")


def compute(conn: Connection, schedule: Sequence[Scheduled], user_ids: Collection[int]) -> list[dict[int, Grade]]:
    """For each assignment, the grade of each of these students."""
    if not schedule:
        return []
    who = list(user_ids) if len(user_ids) <= 1 else students_of(schedule[0].course.id)
    works: _Works = defaultdict(dict)
    _read_submissions(conn, schedule, who, works)
    _read_lessons(conn, schedule, who, works)
    slugs = {slug for each in schedule for slug in each.problems}
    listed = conn.execute(
        select(problems.c.slug, problems.c.bonus, problems.c.points).where(problems.c.slug.in_(slugs))
    )
    bonus_shares = {f"problem:{slug}": bonus / points for slug, bonus, points in listed if points}
    changed: defaultdict[tuple[int, int], dict[str, Override]] = defaultdict(dict)
    theirs = overrides.c.assignment_id.in_(each.id for each in schedule) & overrides.c.user_id.in_(who)
    for row in conn.execute(select(overrides).where(theirs)):
        changed[row.assignment_id, row.user_id][row.item] = Override(row.points, row.reason)
    return [dict(_grades(each, user_ids, works, bonus_shares, changed)) for each in schedule]


def _grades(
    assignment: Scheduled,
    user_ids: Collection[int],
    works: _Works,
    bonus_shares: dict[str, float],
    changed: dict[tuple[int, int], dict[str, Override]],
) -> Iterator[tuple[int, Grade]]:
    rules, moment = assignment.rules, now()
    keys, worths = [item.key for item in rules.items], [rules.worth(item) for item in rules.items]
    columns = [(works[assignment.id, key], bonus_shares.get(key, 0.0)) for key in keys]
    for user_id in user_ids:
        terms, overridden = assignment.terms_for(user_id), changed.get((assignment.id, user_id), {})
        credits = [
            credit_for(rules, terms, bonus_share, done[user_id]) if user_id in done else _NOTHING
            for done, bonus_share in columns
        ]
        item_points = [
            overridden[key].points if key in overridden else worth * credit.share
            for key, worth, credit in zip(keys, worths, credits, strict=True)
        ]
        earned = round(sum(item_points), 2)
        points: float | None = overridden[WHOLE_ASSIGNMENT].points if WHOLE_ASSIGNMENT in overridden else earned
        if not (points or overridden or any(each.attempts for each in credits) or has_passed(terms.due, moment)):
            points = None
        yield user_id, Grade(points, earned, item_points, credits, overridden)


def _read_submissions(conn: Connection, schedule: Sequence[Scheduled], who: Any, works: _Works) -> None:
    if not (with_problems := [each for each in schedule if each.problems]):
        return
    by_id = {each.id: each for each in schedule}
    late: defaultdict[tuple[int, str, int], list[Work]] = defaultdict(list)
    for id_, slug, user_id, received_at, share, plain in conn.execute(
        union_all(*(_late(each, who) for each in with_problems))
    ).all():
        late[id_, slug, user_id].append(Work(received_at, 1, share, plain))
    for id_, slug, user_id, count, on_time, share, plain in conn.execute(
        union_all(*(_summed(each, who) for each in with_problems))
    ).all():
        done = works[id_, "problem:" + slug][user_id] = [Work(None, on_time, share, plain)] if on_time else []
        if count > on_time:
            done += sorted(some_late := late.get((id_, slug, user_id), []))
            if (too_late := count - on_time - len(some_late)) > 0:
                done.append(Work(first_instant_after(by_id[id_].terms_for(user_id).closes), too_late, 0.0, False))


def _attempts(assignment: Scheduled, who: Any) -> Select[int, str, int]:
    return select(literal(assignment.id), _sent.problem, _sent.user_id).where(
        _sent.problem.in_(assignment.problems), _sent.user_id.in_(who), IS_ATTEMPT
    )


def _summed(assignment: Scheduled, who: Any) -> Select[*tuple[Any, ...]]:
    on_time = _sent.created_at < first_instant_after(assignment.terms.due)
    sums = (func.count(), func.max(_PASSED_SHARE), func.max(_IS_PLAIN))
    query = _attempts(assignment, who).add_columns(func.count(), *(each.filter(on_time) for each in sums))
    return query.group_by(_sent.problem, _sent.user_id)


def _late(assignment: Scheduled, who: Any) -> Select[*tuple[Any, ...]]:
    due, closes = map(first_instant_after, (assignment.terms.due, assignment.terms.closes))
    may_count = (_sent.created_at < closes) | _sent.user_id.in_(assignment.extensions)
    query = _attempts(assignment, who).add_columns(_sent.created_at, _PASSED_SHARE, _IS_PLAIN)
    return query.where(_sent.created_at >= due, may_count)


def _read_lessons(conn: Connection, schedule: Sequence[Scheduled], who: Any, works: _Works) -> None:
    holders: defaultdict[str, list[tuple[int, str]]] = defaultdict(list)
    for each in schedule:
        for item in each.rules.items:
            if item.kind == "lesson":
                holders[item.slug].append((each.id, item.key))
    done = lesson_completions.c
    query = select(done.lesson, done.user_id, done.completed_at).where(done.lesson.in_(holders), done.user_id.in_(who))
    for lesson, user_id, completed_at in conn.execute(query):
        for holder in holders[lesson]:
            works[holder][user_id] = [Work(completed_at, 1, 1.0, False)]
