"""What each student's submissions earn on each problem of an assignment: the best of them, after any late penalty.

The rules are SQL, so that a class's 200,000 submissions are one pass over an index and never become Python objects.
"""

from collections import defaultdict
from typing import Any

from sqlalchemy import ColumnElement, Float, Select, case, cast, false, func, literal, select, true

from mljudge.db.tables.submissions import submissions
from mljudge.domain.assignment import Assignment, Terms, first_instant_after
from mljudge.domain.report import Verdict
from mljudge.services.courses.schedule import Scheduled

_sent = submissions.c


def is_attempt(verdict: ColumnElement[Any] = _sent.verdict) -> ColumnElement[bool]:
    """One that is still queued is an attempt. A fault of ours is not."""
    return verdict.is_distinct_from(Verdict.JUDGE_ERROR.value)


def best_of(
    assignment: Scheduled, bonus_shares: dict[str, float], who: ColumnElement[bool]
) -> Select[*tuple[Any, ...]]:
    """Rows of: assignment id, problem, student, best share of the item's worth, best share on time, attempts."""
    earned, extended = _earned(assignment.rules, bonus_shares), defaultdict[Terms, list[int]](list)
    for user_id, extension in assignment.extensions.items():
        if extension.due:
            extended[assignment.terms_for(user_id)].append(user_id)
    groups = [(_sent.user_id.in_(user_ids), terms) for terms, user_ids in extended.items()]
    by_usual_due = _is_on_time(assignment.terms)
    on_time = case((by_usual_due, true()), *((them, _is_on_time(terms)) for them, terms in groups), else_=false())
    kept = case(
        (by_usual_due, 1.0),
        *((them, case((_is_within_cap(terms), _kept(terms)), else_=0.0)) for them, terms in groups),
        else_=_kept(assignment.terms),
    )
    best = (func.max(earned * kept), func.max(earned).filter(on_time), func.count())
    return (
        select(literal(assignment.id), _sent.problem, _sent.user_id, *best)
        .where(_sent.problem.in_(assignment.problems), who, is_attempt())
        .group_by(_sent.problem, _sent.user_id)
    )


def _earned(rules: Assignment, bonus_shares: dict[str, float]) -> ColumnElement[float]:
    whole: ColumnElement[float] = literal(1.0)
    if rules.count_bonus and bonus_shares:
        with_bonus = case({slug: 1 + share for slug, share in bonus_shares.items()}, value=_sent.problem, else_=1.0)
        whole = case((_sent.plain_python, with_bonus), else_=1.0)
    partial = [(_sent.passed < _sent.total, cast(_sent.passed, Float) / cast(_sent.total, Float))]
    return case((_sent.verdict == Verdict.ACCEPTED.value, whole), *(partial if rules.partial_credit else []), else_=0.0)


def _is_on_time(terms: Terms) -> ColumnElement[bool]:
    return _sent.created_at < first_instant_after(terms.due)


def _kept(terms: Terms) -> ColumnElement[float]:
    return case(*((_sent.created_at < first_instant_after(end), share) for end, share in terms.deadlines), else_=0.0)


def _is_within_cap(terms: Terms) -> ColumnElement[bool]:
    """The cap is lifted at the release. An extension granted after that must not turn such practice into attempts."""
    if terms.attempts is None:
        return true()
    earlier = submissions.alias().c
    same = (earlier.problem == _sent.problem, earlier.user_id == _sent.user_id, earlier.created_at < _sent.created_at)
    used = select(func.count()).where(*same, is_attempt(earlier.verdict)).correlate(submissions)
    return used.scalar_subquery() < terms.attempts
