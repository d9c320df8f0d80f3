"""The slow parts of a regrade, in small steps that any process may take.

Nothing is leased. A step claims the rows that have been claimed least often, so processes take different ones, and
those that a dead process took come round again. A row may be judged twice near the end, and its first result stands.
"""

import logging
from concurrent.futures import FIRST_COMPLETED, wait
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row, bindparam, select

from mljudge.db.engine import lock
from mljudge.db.tables.progress import solves
from mljudge.db.tables.regrades import regrade_results, regrades
from mljudge.db.tables.submissions import submissions
from mljudge.domain.errors import Unavailable
from mljudge.domain.problem import Problem
from mljudge.domain.report import Feedback, Report, Verdict
from mljudge.services import catalogue, points, scoring
from mljudge.services.jobs import BACKGROUND
from mljudge.services.site import Site

log = logging.getLogger(__name__)

_BATCH = 50
_BATCH_S = 1.0  # slow code must not hold up the progress bar, or a server that is stopping

_sent, _new = submissions.c, regrade_results.c
_WAITING = select(_new.submission_id).where(_new.verdict.is_(None))
_CLAIM = (
    regrade_results.update()
    .where(_new.submission_id.in_(_WAITING.order_by(_new.claims).limit(_BATCH).with_for_update(skip_locked=True)))
    .values(claims=_new.claims + 1)
    .returning(_new.submission_id)
)
_JOBS = select(_sent.id, _new.to_version, _sent.code, _sent.feedback).join_from(regrade_results, submissions)
_SAVE = regrade_results.update().where(
    _new.submission_id == bindparam("id"), _new.to_version == bindparam("judged_by"), _new.verdict.is_(None)
)
_IS_APPLIED = _new.problem.in_(select(regrades.c.problem).where(regrades.c.applied_at.is_not(None)))
_UNSETTLED = (
    select(_sent.user_id, _new.to_version).join_from(regrade_results, submissions).where(_IS_APPLIED).limit(_BATCH)
)


def step(site: Site) -> bool:
    """False if there was nothing to do."""
    with site.db.read() as conn:
        unsettled, waiting = conn.execute(_UNSETTLED).all(), conn.execute(_WAITING.limit(1)).first()
    for user_id, version in dict.fromkeys(unsettled):
        site.worker.schedule(BACKGROUND, partial(_settle, site, user_id, catalogue.load(site, version))).result()
    return bool(unsettled) or (bool(waiting) and _judge_some(site))


def _judge_some(site: Site) -> bool:
    with site.db.write() as tx:
        jobs = tx.execute(_JOBS.where(_sent.id.in_(tx.scalars(_CLAIM).all()))).all()
    if not jobs:
        return False
    futures = {site.worker.schedule(BACKGROUND, partial(_judge, site, job)): job for job in jobs}
    wait(futures, return_when=FIRST_COMPLETED)
    wait(futures, _BATCH_S)
    begun = [future for future in futures if not future.cancel()]
    results = [
        scoring.result_columns(future.result()) | {"id": futures[future].id, "judged_by": futures[future].to_version}
        for future in begun
    ]
    with site.db.write() as tx:
        for problem in sorted(tx.scalars(select(regrades.c.problem).where(regrades.c.applied_at.is_(None)))):
            lock(tx, f"regrade of {problem}")  # or two batches that overlap could each wait for the other's rows
        tx.execute(_SAVE, results)
    return True


def _judge(site: Site, job: Row[*tuple[Any, ...]]) -> Report:
    """It reveals no more than the first judgement did."""
    try:
        return site.judge.submit(catalogue.load(site, job.to_version), job.code, Feedback(**job.feedback or {}))
    except Unavailable:
        raise
    except Exception:  # one submission must not hold up the rest for ever
        log.exception("Could not regrade submission %s.", job.id)
        return Report(verdict=Verdict.JUDGE_ERROR, message="The judge failed on this submission.")


def _settle(site: Site, user_id: int, problem: Problem) -> None:
    """Makes "solved" agree with the submissions. Points stay in the ledger, so that none can be earned again."""
    theirs = (_sent.problem == problem.slug, _sent.user_id == user_id)
    with site.db.write() as tx:
        lock(tx, f"user {user_id}")
        tx.execute(regrade_results.delete().where(_IS_APPLIED, _new.submission_id.in_(select(_sent.id).where(*theirs))))
        tx.execute(solves.delete().where(solves.c.user_id == user_id, solves.c.problem == problem.slug))
        accepted = select(_sent.id, _sent.plain_python, _sent.created_at).where(
            *theirs, _sent.verdict == Verdict.ACCEPTED.value
        )
        for submission in tx.execute(accepted.order_by(_sent.created_at)).all():
            _award(tx, user_id, problem, submission)
            if submission.plain_python:
                break


def _award(tx: Connection, user_id: int, problem: Problem, submission: Row[*tuple[Any, ...]]) -> None:
    earned, bonus = points.record_solve(tx, user_id, problem, submission.plain_python, submission.created_at)
    if earned or bonus:
        awards = {"points_awarded": _sent.points_awarded + earned, "bonus_awarded": _sent.bonus_awarded + bonus}
        tx.execute(submissions.update().where(_sent.id == submission.id).values(awards))
