"""Submissions as their owners see them."""

from dataclasses import dataclass, field, fields
from datetime import datetime
from typing import Any, Literal

from pydantic import TypeAdapter
from sqlalchemy import Connection, bindparam, func, select

from mljudge.db.prepared import Prepared
from mljudge.db.tables.submissions import submissions
from mljudge.domain.errors import NotFound
from mljudge.domain.report import CaseResult, Report, Verdict, hidden_cases
from mljudge.domain.user import User
from mljudge.services import access
from mljudge.services.site import Site


@dataclass(frozen=True, slots=True, kw_only=True)
class StoredReport(Report):
    """Its hidden cases are bare verdicts, which halves the size of a submission's row."""

    hidden: list[Verdict | None] = field(default_factory=list)


REPORT = TypeAdapter(StoredReport)
_FIELDS = [each.name for each in fields(Report)]


def pack(report: Report) -> str:
    shown = [case for case in report.cases if not case.hidden]
    stored = StoredReport(**_with_cases(report, shown), hidden=[case.verdict for case in report.cases if case.hidden])
    return REPORT.dump_json(stored, exclude_defaults=True).decode()


def unpack(text: str, **changes: Any) -> Report:
    stored = REPORT.validate_json(text)
    return Report(**_with_cases(stored, stored.cases + hidden_cases(stored.hidden)) | changes)


def _with_cases(report: Report, cases: list[CaseResult]) -> dict[str, Any]:
    return {name: getattr(report, name) for name in _FIELDS} | {"cases": cases}


@dataclass(frozen=True, slots=True)
class Summary:
    id: str
    problem: str
    created_at: datetime
    status: Literal["queued", "running", "done"]
    verdict: Verdict | None
    passed: int
    total: int
    plain_python: bool
    points_awarded: int
    bonus_awarded: int


@dataclass(frozen=True, slots=True)
class Submission:
    summary: Summary
    code: str
    report: Report | None  # holds only what this submission's owner may see

    @property
    def status(self) -> str:
        return self.summary.status


_SUMMARY = [submissions.c[each.name] for each in fields(Summary)]
_ONE = Prepared(
    select(*_SUMMARY, *submissions.c["user_id", "shows_mistake", "report", "code"]).where(
        submissions.c.id == bindparam("id")
    )
)


def get(site: Site, user: User, submission_id: str) -> Submission:
    with site.db.read() as conn:
        return read(site, conn, user, submission_id)


def read(site: Site, conn: Connection, user: User, submission_id: str) -> Submission:
    row = _ONE.first(conn, {"id": submission_id})
    if not row or not access.may_read_submission(conn, user, row):
        raise NotFound("You have no such submission.")
    withheld = dict.fromkeys(["behaviour"] if row.shows_mistake else ["behaviour", "mistake"])
    return Submission(_summary(site, row), row.code, unpack(row.report, **withheld) if row.report else None)


def page(site: Site, user: User, problem: str | None, limit: int, offset: int) -> tuple[list[Summary], int]:
    """Their own, newest first, and how many there are in all."""
    theirs = [submissions.c.user_id == user.id, *([submissions.c.problem == problem] if problem else [])]
    query = select(*_SUMMARY).where(*theirs).order_by(submissions.c.created_at.desc()).limit(limit).offset(offset)
    with site.db.read() as conn:
        items = [_summary(site, row) for row in conn.execute(query)]
        return items, conn.execute(select(func.count()).where(*theirs)).scalar_one()


def _summary(site: Site, row: Any) -> Summary:
    submission_id, problem, created_at, status, verdict, *scores = row[: len(_SUMMARY)]
    # A first attempt on SQLite is not written down: it would cost a commit, and says only this.
    if status == "queued" and site.attached_worker and site.worker.is_judging(submission_id):
        status = "running"
    return Summary(submission_id, problem, created_at, status, verdict and Verdict(verdict), *scores)
