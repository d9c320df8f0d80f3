"""Works out grades, for one student or a whole class, in a fixed number of queries."""

import operator
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import chain
from typing import NamedTuple

from sqlalchemy import Connection, FromClause, Select, select, true, union_all

from mljudge.db.tables.courses import enrolments, overrides
from mljudge.db.tables.lessons import lesson_completions
from mljudge.db.tables.problems import problems
from mljudge.db.tables.submissions import submissions
from mljudge.domain.assignment import has_passed
from mljudge.domain.clock import now
from mljudge.services.courses.credits import best_of
from mljudge.services.courses.schedule import Scheduled

WHOLE_ASSIGNMENT = ""


class Credit(NamedTuple):
    share: float  # of the item's worth; above 1 with a bonus
    late: bool  # the work that counts was late, or all of it was
    attempts: int


@dataclass(frozen=True, slots=True)
class Override:
    points: float
    reason: str


@dataclass(slots=True)
class Grade:
    """One student's, on one assignment. The tuples follow its items."""

    points: float | None  # None: nothing handed in, and there is still time
    earned: float  # before an override of the whole assignment
    late: bool
    item_points: tuple[float, ...]
    credits: tuple[Credit, ...]
    overrides: dict[str, Override]  # by item key, or WHOLE_ASSIGNMENT


_NOTHING = Credit(0.0, False, 0)
_Who = list[int] | Select[int]
_Credits = dict[tuple[int, str], dict[int, Credit]]  # by assignment and slug, then by student
_Overrides = dict[tuple[int, int], dict[str, Override]]  # by assignment and student


def students_of(course_id: int) -> Select[int]:
    return select(enrolments.c.user_id).where(enrolments.c.course_id == course_id, enrolments.c.role == "student")


def compute(
    conn: Connection, schedule: Sequence[Scheduled], user_ids: Collection[int], sent: FromClause = submissions
) -> list[dict[int, Grade]]:
    """For each assignment, the grade of each of these students. A regrade's preview gives another `sent`."""
    if not schedule:
        return []
    who = list(user_ids) if len(user_ids) <= 1 else students_of(schedule[0].course.id)
    by_kind = {"problem": _for_problems(conn, schedule, who, sent), "lesson": _for_lessons(conn, schedule, who)}
    changed: _Overrides = {}
    keys = {each.id: {WHOLE_ASSIGNMENT, *(item.key for item in each.rules.items)} for each in schedule}
    theirs = overrides.c.assignment_id.in_(each.id for each in schedule) & overrides.c.user_id.in_(who)
    for row in conn.execute(select(overrides).where(theirs)):
        if row.item in keys[row.assignment_id]:  # the item may since have been taken out
            changed.setdefault((row.assignment_id, row.user_id), {})[row.item] = Override(row.points, row.reason)
    return [
        dict(_grades(each, user_ids, [by_kind[item.kind][each.id, item.slug] for item in each.rules.items], changed))
        for each in schedule
    ]


def _grades(
    assignment: Scheduled, user_ids: Collection[int], columns: list[dict[int, Credit]], changed: _Overrides
) -> Iterator[tuple[int, Grade]]:
    rules, moment = assignment.rules, now()
    keys, worths = [item.key for item in rules.items], [rules.worth(item) for item in rules.items]
    by_item = ([column.get(user_id, _NOTHING) for user_id in user_ids] for column in columns)
    for user_id, credits in zip(user_ids, zip(*by_item, strict=True), strict=True):
        shares, lates, attempts = zip(*credits, strict=True)
        item_points = tuple(map(operator.mul, worths, shares))
        if overridden := changed.get((assignment.id, user_id), {}):
            item_points = tuple(
                overridden[k].points if k in overridden else p for k, p in zip(keys, item_points, strict=True)
            )
        earned = round(sum(item_points), 2)
        points: float | None = overridden[WHOLE_ASSIGNMENT].points if WHOLE_ASSIGNMENT in overridden else earned
        if not (any(attempts) or overridden or has_passed(assignment.terms_for(user_id).due, moment)):
            points = None
        yield user_id, Grade(points, earned, any(lates), item_points, credits, overridden)


def _for_problems(conn: Connection, schedule: Sequence[Scheduled], who: _Who, sent: FromClause) -> _Credits:
    found: _Credits = {(each.id, slug): {} for each in schedule for slug in each.problems}
    if not found:
        return found
    listed = select(problems.c.slug, problems.c.bonus, problems.c.points).where(
        problems.c.slug.in_({slug for _, slug in found})
    )
    bonus_shares = {slug: bonus / points for slug, bonus, points in conn.execute(listed) if points}
    queries = [
        best_of(
            sent,
            each,
            {slug: bonus_shares[slug] for slug in each.problems if slug in bonus_shares},
            # Only the course can submit to its graded problems, and one scan of them is quicker than a seek a student.
            true() if isinstance(who, Select) and each.rules.kind == "graded" else sent.c.user_id.in_(who),
        )
        for each in schedule
        if each.problems
    ]
    # Few credits differ, and 40,000 new objects would set off full garbage collections that take longer than the query.
    credit = cache(Credit)
    batches = conn.execute(union_all(*queries)).partitions(200)
    for id_, slug, user_id, best, best_on_time, attempts in chain.from_iterable(batches):
        found[id_, slug][user_id] = credit(best, best_on_time is None or best > best_on_time, attempts)
    return found


def _for_lessons(conn: Connection, schedule: Sequence[Scheduled], who: _Who) -> _Credits:
    found: _Credits = defaultdict(dict)
    holders: defaultdict[str, list[Scheduled]] = defaultdict(list)
    for each in schedule:
        for item in each.rules.items:
            if item.kind == "lesson":
                holders[item.slug].append(each)
    done = lesson_completions.c
    query = select(done.lesson, done.user_id, done.completed_at).where(done.lesson.in_(holders), done.user_id.in_(who))
    for lesson, user_id, completed_at in conn.execute(query):
        for each in holders[lesson]:
            terms = each.terms_for(user_id)
            found[each.id, lesson][user_id] = Credit(
                terms.share_at(completed_at), has_passed(terms.due, completed_at), 1
            )
    return found
