"""What each student's submissions earn on each problem of an assignment: the best of them, after any late penalty.

The rules are SQL, so that a class's 200,000 submissions are one pass over an index and never become Python objects.
"""

from collections import defaultdict
from typing import Any

from sqlalchemy import ColumnElement, Float, FromClause, Select, case, cast, false, func, literal, select, true

from mljudge.db.tables.submissions import submissions
from mljudge.domain.assignment import Assignment, Terms, first_instant_after
from mljudge.domain.report import Verdict
from mljudge.services.courses.schedule import Scheduled


def is_attempt(verdict: ColumnElement[Any] = submissions.c.verdict) -> ColumnElement[bool]:
    """One that is still queued is an attempt. A fault of ours is not."""
    return verdict.is_distinct_from(Verdict.JUDGE_ERROR.value)


def best_of(
    sent: FromClause, assignment: Scheduled, bonus_shares: dict[str, float], who: ColumnElement[bool]
) -> Select[*tuple[Any, ...]]:
    """Rows of: assignment id, problem, student, best share of the item's worth, best share on time, attempts."""
    earned, extended = _earned(sent, assignment.rules, bonus_shares), defaultdict[Terms, list[int]](list)
    for user_id, extension in assignment.extensions.items():
        if extension.due:
            extended[assignment.terms_for(user_id)].append(user_id)
    groups = [(sent.c.user_id.in_(user_ids), terms) for terms, user_ids in extended.items()]
    by_usual_due = _is_on_time(sent, assignment.terms)
    on_time = case((by_usual_due, true()), *((them, _is_on_time(sent, terms)) for them, terms in groups), else_=false())
    kept = case(
        (by_usual_due, 1.0),
        *((them, case((_is_within_cap(sent, terms), _kept(sent, terms)), else_=0.0)) for them, terms in groups),
        else_=_kept(sent, assignment.terms),
    )
    best = (func.max(earned * kept), func.max(earned).filter(on_time), func.count())
    return (
        select(literal(assignment.id), sent.c.problem, sent.c.user_id, *best)
        .where(sent.c.problem.in_(assignment.problems), who, is_attempt(sent.c.verdict))
        .group_by(sent.c.problem, sent.c.user_id)
    )


def _earned(sent: FromClause, rules: Assignment, bonus_shares: dict[str, float]) -> ColumnElement[float]:
    whole: ColumnElement[float] = literal(1.0)
    if rules.count_bonus and bonus_shares:
        with_bonus = case({slug: 1 + share for slug, share in bonus_shares.items()}, value=sent.c.problem, else_=1.0)
        whole = case((sent.c.plain_python, with_bonus), else_=1.0)
    partial = [(sent.c.passed < sent.c.total, cast(sent.c.passed, Float) / cast(sent.c.total, Float))]
    return case(
        (sent.c.verdict == Verdict.ACCEPTED.value, whole), *(partial if rules.partial_credit else []), else_=0.0
    )


def _is_on_time(sent: FromClause, terms: Terms) -> ColumnElement[bool]:
    return sent.c.created_at < first_instant_after(terms.due)


def _kept(sent: FromClause, terms: Terms) -> ColumnElement[float]:
    return case(*((sent.c.created_at < first_instant_after(end), share) for end, share in terms.deadlines), else_=0.0)


def _is_within_cap(sent: FromClause, terms: Terms) -> ColumnElement[bool]:
    """The cap is lifted at the release. An extension granted after that must not turn such practice into attempts."""
    if terms.attempts is None:
        return true()
    earlier = sent.alias().c
    same = (
        earlier.problem == sent.c.problem,
        earlier.user_id == sent.c.user_id,
        earlier.created_at < sent.c.created_at,
    )
    used = select(func.count()).where(*same, is_attempt(earlier.verdict)).correlate(sent)
    return used.scalar_subquery() < terms.attempts
