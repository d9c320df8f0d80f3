"""Who changed what in a course, when and why. An entry is written in the transaction that makes the change."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import Connection, func, insert, select

from mljudge.db.tables.accounts import users
from mljudge.db.tables.courses import audit_log, enrolments
from mljudge.domain.clock import now
from mljudge.domain.errors import InvalidInput
from mljudge.services.courses.seats import Seat
from mljudge.services.site import Site

Action = Literal["override", "extension", "regrade", "assignment", "roster", "links", "course"]
MAX_REASON_LENGTH = 1000


@dataclass(frozen=True, slots=True)
class Entry:
    at: datetime
    action: Action
    actor: str | None  # None: the command line, or a deleted account
    member: str | None
    assignment: str | None
    change: str
    reason: str


def record(
    tx: Connection,
    seat: Seat,
    action: Action,
    change: str,
    *,
    member_id: int | None = None,
    assignment: str | None = None,
    reason: str = "",
) -> None:
    if len(reason) > MAX_REASON_LENGTH:
        raise InvalidInput(f"A reason has at most {MAX_REASON_LENGTH:,} characters.")
    record_each(tx, seat, action, [(member_id, assignment, change)], reason)


def record_each(
    tx: Connection, seat: Seat, action: Action, entries: Sequence[tuple[int | None, str | None, str]], reason: str = ""
) -> None:
    """Each entry is a member's id, an assignment's slug and the change."""
    common = {
        "course_id": seat.course.id,
        "created_at": now(),
        "actor_id": seat.user_id,
        "action": action,
        "reason": reason,
    }
    if rows := [common | {"member_id": who, "assignment": slug, "change": change} for who, slug, change in entries]:
        tx.execute(insert(audit_log), rows)


def page(site: Site, seat: Seat, limit: int, offset: int, action: Action | None = None) -> tuple[list[Entry], int]:
    """The newest first, and how many there are."""
    seat.require_staff()
    log, actor, member = audit_log.c, users.alias(), users.alias()
    where = [log.course_id == seat.course.id, *([log.action == action] if action else [])]
    member_name = func.coalesce(enrolments.c.name, member.c.display_name)
    query = (
        select(log.created_at, log.action, actor.c.name, member_name, log.assignment, log.change, log.reason)
        .select_from(audit_log)
        .outerjoin(actor, actor.c.id == log.actor_id)
        .outerjoin(member, member.c.id == log.member_id)
        .outerjoin(enrolments, (enrolments.c.user_id == log.member_id) & (enrolments.c.course_id == log.course_id))
    )
    with site.db.read() as conn:
        rows = conn.execute(query.where(*where).order_by(log.id.desc()).limit(limit).offset(offset))
        return [Entry(*row) for row in rows], conn.execute(select(func.count()).where(*where)).scalar_one()
