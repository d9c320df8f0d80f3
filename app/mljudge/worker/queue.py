"""Which procrastinate jobs should exist.

Only the oldest unfinished submission of each turn has a job. The transaction that finishes it makes the job for that
turn's next, at the back of the queue. So users are served in rotation, one job each, however much one of them sends.

Submission rows are the truth, and jobs only say whose go it is. A job may therefore be lost, or run twice: `mend` drops
the jobs of dead workers, and makes whichever are missing.
"""

from typing import Any

from procrastinate import App, SyncPsycopgConnector
from procrastinate.exceptions import ProcrastinateException
from sqlalchemy import Connection, Row, bindparam, func, select, text

from mljudge.db.engine import lock
from mljudge.db.faults import unavailable
from mljudge.db.tables.submissions import submissions

TASK = "judge"
USUAL, SLOW = "default", "slow"  # the queues. Jobs start in the first
STALLED_S = 3.0

_in_our_transactions = App(connector=SyncPsycopgConnector())  # never opened: it is always lent a connection

_FIRST_TWO = (
    select(*submissions.c["id", "turn", "attempts"])
    .where(submissions.c.turn == bindparam("turn"))
    .order_by(submissions.c.created_at)
    .limit(2)
)
_TRY_TO_MEND = select(func.pg_try_advisory_xact_lock(func.hashtextextended("mend the queue", 0)))
_DROP_STALLED = text("""
    DELETE FROM procrastinate_jobs AS job
    WHERE status = 'doing' AND NOT EXISTS (
        SELECT FROM procrastinate_workers
        WHERE id = job.worker_id AND last_heartbeat > now() - make_interval(secs => :stalled_s))
""")
_WITHOUT_A_JOB = text("""
    SELECT DISTINCT ON (turn) id, turn, attempts FROM submissions
    WHERE turn IS NOT NULL AND turn NOT IN (
        SELECT waiting.turn FROM procrastinate_jobs AS job
        JOIN submissions AS waiting ON waiting.id = job.args ->> 'submission_id' AND waiting.turn IS NOT NULL)
    ORDER BY turn, created_at
""")


def join(tx: Connection, turn: str) -> None:
    """Follows the storing of a submission."""
    first, *others = _waiting(tx, turn)
    if not others:
        _defer(tx, first)


def advance(tx: Connection, turn: str) -> None:
    """Follows the finishing of one."""
    if waiting := _waiting(tx, turn):
        _defer(tx, waiting[0])


def mend(tx: Connection) -> None:
    if tx.execute(_TRY_TO_MEND).scalar():
        tx.execute(_DROP_STALLED, {"stalled_s": STALLED_S})
        for row in tx.execute(_WITHOUT_A_JOB).all():
            _defer(tx, row)


def _waiting(tx: Connection, turn: str) -> list[Row[Any]]:
    lock(tx, f"turn {turn}")
    return list(tx.execute(_FIRST_TWO, {"turn": turn}))


def _defer(tx: Connection, submission: Row[Any]) -> None:
    deferrer = _in_our_transactions.configure_task(TASK, connection=tx.connection.driver_connection)
    try:
        deferrer.defer(submission_id=submission.id, turn=submission.turn, attempts=submission.attempts)
    except ProcrastinateException as error:
        raise unavailable(error.__cause__ or error) from error
