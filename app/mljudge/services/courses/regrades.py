"""A regrade judges a private problem's submissions again, shows who would move, and waits to be applied.

Applying it is one transaction, which changes results and never a time of receipt. `regrade_work` does the slow parts.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from pydantic import TypeAdapter
from sqlalchemy import ColumnElement, Connection, Row, and_, exists, func, literal, select

from mljudge.db.engine import lock
from mljudge.db.tables.regrades import regrade_results, regrades
from mljudge.db.tables.submissions import submissions
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, NotFound
from mljudge.domain.report import Verdict
from mljudge.services import catalogue
from mljudge.services.catalogue import Listing
from mljudge.services.courses import audit, members, schedule
from mljudge.services.courses.regrade_preview import IS_ITS_RESULT, Outcome, foresee, replaces
from mljudge.services.courses.seats import Seat
from mljudge.services.site import Site

State = Literal["none", "judging", "ready", "outdated", "applying", "applied"]

_OUTCOME = TypeAdapter(Outcome)
_RESULT = ("verdict", "passed", "total", "plain_python", "mistake", "behaviour", "case_marks", "report")
_NOT_READY = {
    "none": "There is no regrade to apply. Start one first.",
    "judging": "The regrade is still judging. Wait for its preview.",
    "outdated": "The problem has changed since this regrade began. Start it again.",
}
_APPLIED = "This regrade has been applied already."
_sent, _new = submissions.c, regrade_results.c


@dataclass(frozen=True, slots=True)
class Move:
    user_id: int
    name: str
    assignment: str
    before: float
    after: float
    change: float


@dataclass(frozen=True, slots=True)
class Changes:
    """The three counts are of submissions."""

    never_lower: bool
    now_accepted: int
    no_longer_accepted: int
    not_judged: int
    moves: list[Move]  # the greatest fall first


@dataclass(frozen=True, slots=True)
class Regrade:
    problem: str
    title: str
    state: State
    judged: int = 0
    total: int = 0
    version: str | None = None
    started_at: datetime | None = None
    applied_at: datetime | None = None
    changes: Changes | None = None  # what would change, when it is ready; what did, once it is applied


def get(site: Site, seat: Seat, problem: str, never_lower: bool = False) -> Regrade:
    seat.require_staff()
    with site.db.read() as conn:
        listing = _private(conn, seat, problem)
        row, state, waiting = _progress(conn, listing)
        if row is None:
            return Regrade(problem, listing.title, state)
        changes = None
        if state == "ready":
            changes = _named(conn, seat, foresee(conn, problem, schedule.holding(conn, seat, problem), never_lower))
        elif row.applied_at:
            changes = _named(conn, seat, _OUTCOME.validate_python(row.outcome))
    progress = (row.total - waiting, row.total)
    return Regrade(problem, listing.title, state, *progress, row.version, row.started_at, row.applied_at, changes)


def start(site: Site, seat: Seat, problem: str) -> Regrade:
    """Takes the place of any regrade of this problem that has not been applied."""
    seat.require_instructor()
    with site.db.write() as tx:
        listing = _locked(tx, seat, problem)
        if _progress(tx, listing)[1] == "applying":
            raise Conflict("The last regrade is still awarding its points. Try again in a moment.")
        its_own = regrades.c.problem == problem
        tx.execute(regrades.delete().where(its_own))
        tx.execute(regrades.insert().values(problem=problem, version=listing.version, total=0, started_at=now()))
        every = select(_sent.id, _sent.problem, literal(listing.version), literal(0)).where(_sent.problem == problem)
        tx.execute(regrade_results.insert().from_select(["submission_id", "problem", "to_version", "claims"], every))
        total = select(func.count()).where(_new.problem == problem).scalar_subquery()
        tx.execute(regrades.update().where(its_own).values(total=total))
    site.regrade_due.set()
    return get(site, seat, problem)


def discard(site: Site, seat: Seat, problem: str) -> None:
    seat.require_instructor()
    with site.db.write() as tx:
        if _progress(tx, _locked(tx, seat, problem))[1] in ("applying", "applied"):
            raise Conflict(_APPLIED)
        tx.execute(regrades.delete().where(regrades.c.problem == problem))


def apply(
    site: Site, seat: Seat, problem: str, *, never_lower: bool, reason: str = "", version: str | None = None
) -> Regrade:
    """With the `version` of a preview, it refuses the results of any other."""
    seat.require_instructor()
    with site.db.write() as tx:
        listing = _locked(tx, seat, problem)
        row, state, _ = _progress(tx, listing)
        if row is None or state != "ready":
            raise Conflict(_NOT_READY.get(state, _APPLIED))
        if version and version != row.version:
            raise Conflict("The regrade has been started again since that preview. Look at the new one first.")
        holders = schedule.holding(tx, seat, problem)
        outcome = foresee(tx, problem, holders, never_lower)
        _record(tx, seat, listing, row.total, outcome, reason.strip())
        _replace(tx, problem, replaces(holders, never_lower))
        done = {"applied_at": now(), "outcome": _OUTCOME.dump_python(outcome)}
        tx.execute(regrades.update().where(regrades.c.problem == problem).values(done))
    site.regrade_due.set()
    return get(site, seat, problem)


def _private(conn: Connection, seat: Seat, problem: str) -> Listing:
    listing = catalogue.listing(conn, problem)
    if not listing or listing.course_id != seat.course.id:
        raise NotFound(f"This course has no private problem called {problem[:100]!r}. Only those can be regraded.")
    return listing


def _locked(tx: Connection, seat: Seat, problem: str) -> Listing:
    lock(tx, f"regrade of {problem}")
    return _private(tx, seat, problem)


def _progress(conn: Connection, listing: Listing) -> tuple[Row[Any] | None, State, int]:
    """The regrade's row, its state, and how many submissions it has yet to judge."""
    ours = _new.problem == listing.slug
    # One that was still queued under the old tests would overwrite its new result when it finished.
    is_queued = exists().where(_sent.turn.is_not(None), exists().where(ours, IS_ITS_RESULT).correlate(submissions))
    query = select(
        regrades,
        select(func.count()).where(ours, _new.verdict.is_(None)).scalar_subquery().label("waiting"),
        exists().where(ours).label("has_results"),
        is_queued.label("is_queued"),
    )
    if not (row := conn.execute(query.where(regrades.c.problem == listing.slug)).first()):
        return None, "none", 0
    if row.applied_at:
        return row, "applying" if row.has_results else "applied", 0
    if row.version != listing.version:
        return row, "outdated", row.waiting
    return row, "judging" if row.waiting or row.is_queued else "ready", row.waiting


def _replace(tx: Connection, problem: str, is_wanted: ColumnElement[bool]) -> None:
    """Leaves behind the results that alter what is solved, as the list of whose points are to be settled."""
    ours = and_(_new.problem == problem, IS_ITS_RESULT)
    take = submissions.update().values(version=_new.to_version, **{name: _new[name] for name in _RESULT})
    accepted = Verdict.ACCEPTED.value
    solves_alike = and_(
        (_sent.verdict == accepted) == (_new.verdict == accepted), _sent.plain_python == _new.plain_python
    )

    def drop(which: ColumnElement[bool]) -> None:
        tx.execute(regrade_results.delete().where(_new.problem == problem, exists().where(IS_ITS_RESULT, which)))

    drop(~is_wanted)
    tx.execute(take.where(ours, solves_alike))
    drop(solves_alike)
    tx.execute(take.where(ours))


def _named(conn: Connection, seat: Seat, outcome: Outcome) -> Changes:
    names = {student.id: student.name for student in members.find(conn, seat.course, members.IS_STUDENT)}
    moves = [
        Move(s.user_id, names[s.user_id], s.assignment, s.before, s.after, round(s.after - s.before, 2))
        for s in outcome.shifts
        if s.user_id in names
    ]
    moves.sort(key=lambda move: (move.change, move.name.casefold()))
    return Changes(outcome.never_lower, outcome.now_accepted, outcome.no_longer_accepted, outcome.not_judged, moves)


def _record(tx: Connection, seat: Seat, listing: Listing, total: int, outcome: Outcome, reason: str) -> None:
    each = [
        (s.user_id, s.assignment, f"Regrading “{listing.title}” moved the grade from {s.before:g} to {s.after:g}")
        for s in outcome.shifts
    ]
    audit.record_each(tx, seat, "regrade", each)
    rises = sum(shift.after > shift.before for shift in outcome.shifts)
    summary = (
        f"Regraded “{listing.title}”{', never lowering a grade' if outcome.never_lower else ''}. "
        f"Submissions: {total:,}. Grades raised: {rises:,}. Lowered: {len(each) - rises:,}"
    )
    audit.record(tx, seat, "regrade", summary, reason=reason)
