"""The worker's side of a submission: taking it up, and finishing it exactly once."""

from typing import Any

from sqlalchemy import Connection, bindparam, select

from mljudge.db.engine import lock
from mljudge.db.prepared import Prepared
from mljudge.db.tables.submissions import submissions
from mljudge.domain.clock import now
from mljudge.domain.report import Feedback, Report, Verdict
from mljudge.services import catalogue, history, points
from mljudge.services.jobs import Job
from mljudge.services.site import Site

_MARKS = {Verdict.ACCEPTED: ".", None: "-"}
_UNFINISHED = (submissions.c.id == bindparam("submission"), submissions.c.turn.is_not(None))
_OWNER = Prepared(select(*submissions.c["user_id", "created_at"]).where(*_UNFINISHED))
_FINISH = Prepared(submissions.update().where(*_UNFINISHED))
_TAKE_UP = Prepared(
    submissions.update()
    .where(*_UNFINISHED)
    .values(status="running", attempts=submissions.c.attempts + 1)
    .returning(*submissions.c["attempts", "turn", "version", "code", "feedback"])
)


def unfinished(site: Site) -> list[tuple[str, str, int]]:
    """The id, turn and attempts of each, oldest first."""
    query = select(*submissions.c["created_at", "id", "turn", "attempts"]).where(submissions.c.turn.is_not(None))
    with site.db.read() as conn:
        return [(row.id, row.turn, row.attempts) for row in sorted(conn.execute(query))]


def take_up(site: Site, submission_id: str) -> tuple[Job, int] | None:
    """Counts an attempt before it is made, in case it kills the process. None if there is nothing left to do."""
    row = site.db.changes.make(lambda tx: _TAKE_UP.first(tx, {"submission": submission_id}))
    if not row:
        return None
    return Job(submission_id, row.turn, row.version, row.code, Feedback(**row.feedback or {})), row.attempts


def finish(site: Site, tx: Connection, job: Job, report: Report) -> bool:
    """Stores the verdict and what it earns. False if another worker got there first, or the account is gone."""
    if not (owner := _locked_owner(tx, job.id)):
        return False
    earned = bonus = 0
    if report.verdict == Verdict.ACCEPTED:
        problem = catalogue.load(site, job.version)
        earned, bonus = points.record_solve(tx, owner.user_id, problem, report.plain_python, owner.created_at)
    outcome = {"status": "done", "turn": None, "finished_at": now(), "points_awarded": earned, "bonus_awarded": bonus}
    _FINISH.run(tx, result_columns(report) | outcome | {"submission": job.id})
    return True


def result_columns(report: Report) -> dict[str, Any]:
    return {
        "verdict": report.verdict.value,
        "passed": report.passed,
        "total": report.total,
        "plain_python": report.plain_python,
        "mistake": report.mistake,
        "behaviour": report.behaviour,
        "case_marks": "".join(_MARKS.get(case.verdict, "x") for case in report.cases),
        "report": history.pack(report),
    }


def _locked_owner(tx: Connection, submission_id: str) -> Any:
    """On PostgreSQL, another worker may finish it, or its guest sign in, while we wait for the user's lock."""
    locked = None
    while (owner := _OWNER.first(tx, {"submission": submission_id})) and owner.user_id != locked:
        if tx.dialect.name == "sqlite":
            break
        locked = owner.user_id
        lock(tx, f"user {locked}")
    return owner
