"""The people in a course."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, exists, select

from mljudge.db.engine import lock, upsert
from mljudge.db.tables.accounts import api_tokens, users
from mljudge.db.tables.courses import enrolments, invitations, place_links
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, NotFound
from mljudge.domain.user import User
from mljudge.services import accounts
from mljudge.services.courses import audit
from mljudge.services.courses.seats import Course, CourseRole, Seat
from mljudge.services.site import Site

# Nobody has been inside the account yet, and it carries no power.
IS_UNCLAIMED = (
    users.c.password_hash.is_(None) & (users.c.role == "learner") & ~exists().where(api_tokens.c.user_id == users.c.id)
)
IS_STUDENT = enrolments.c.role == "student"
_MADE_HERE = exists().where(invitations.c.user_id == users.c.id, invitations.c.course_id == enrolments.c.course_id)
NEEDS_LINK = IS_STUDENT & ((IS_UNCLAIMED & _MADE_HERE) | (~enrolments.c.confirmed & ~enrolments.c.by_code))


@dataclass(frozen=True, slots=True)
class Member:
    id: int
    name: str
    email: str
    student_id: str
    section: str
    login: str
    canvas_id: str
    role: CourseRole
    by_code: bool  # joined with the code, and is on no imported roster
    confirmed: bool
    mailed_at: datetime | None
    mail_error: str | None
    username: str
    unclaimed: bool
    needs_link: bool


def find(conn: Connection, course: Course, *where: ColumnElement[bool]) -> list[Member]:
    """By name, with É among the Es."""
    e = enrolments.c
    query: Select[*tuple[Any, ...]] = select(
        *(e.user_id, e.name, e.email, e.student_id, e.section, e.login, e.canvas_id, e.role, e.by_code),
        *(e.confirmed, e.mailed_at, e.mail_error, users.c.name, IS_UNCLAIMED, NEEDS_LINK),
    ).join_from(enrolments, users)
    found = (Member(*row) for row in conn.execute(query.where(e.course_id == course.id, *where)))
    return sorted(found, key=lambda member: (unicodedata.normalize("NFKD", member.name).casefold(), member.id))


def student(conn: Connection, course: Course, user_id: int) -> Member:
    if found := find(conn, course, IS_STUDENT, enrolments.c.user_id == user_id):
        return found[0]
    raise NotFound("There is no such student in this course.")


def students(site: Site, seat: Seat) -> list[Member]:
    seat.require_staff()
    with site.db.read() as conn:
        return find(conn, seat.course, IS_STUDENT)


def staff(site: Site, seat: Seat) -> list[Member]:
    seat.require_staff()
    with site.db.read() as conn:
        return find(conn, seat.course, ~IS_STUDENT)


def enrol(tx: Connection, course: Course, user: User, role: CourseRole, *, by_code: bool = False) -> None:
    """Leaves someone who is in the course already as they are."""
    row = {"course_id": course.id, "user_id": user.id, "name": user.display_name, "email": user.email or ""}
    insert = upsert(tx, enrolments).values(role=role, by_code=by_code, confirmed=not by_code, created_at=now(), **row)
    tx.execute(insert.on_conflict_do_nothing())


def row_of(course: Course, user_id: int) -> ColumnElement[bool]:
    return rows_of(course, [user_id])


def rows_of(course: Course, user_ids: Collection[int]) -> ColumnElement[bool]:
    return (enrolments.c.course_id == course.id) & enrolments.c.user_id.in_(user_ids)


def lock_roster(tx: Connection, course: Course) -> None:
    lock(tx, f"roster of {course.id}")


def end_place_links(tx: Connection, course: Course, user_ids: Collection[int]) -> None:
    tx.execute(place_links.delete().where(place_links.c.course_id == course.id, place_links.c.user_id.in_(user_ids)))


def confirm(site: Site, seat: Seat, user_ids: Collection[int]) -> None:
    """The instructor's word that each of these accounts is a student's own, and their only one in the course."""
    seat.require_instructor()
    with site.db.write() as tx:
        lock_roster(tx, seat.course)
        found = find(tx, seat.course, IS_STUDENT, enrolments.c.user_id.in_(user_ids))
        if len(found) < len(set(user_ids)):
            raise NotFound("There is no such student in this course.")
        for member in found:
            if not member.confirmed:
                _vouch_for(tx, seat.course, member.id)
                audit.record(tx, seat, "roster", f"Confirmed the account {member.username}", member_id=member.id)


def set_role(site: Site, seat: Seat, username: str, role: CourseRole) -> Member:
    """Adds an account that exists, or changes what it is in the course. Not by address, which anyone can claim."""
    seat.require_instructor()
    with site.db.write() as tx:
        lock_roster(tx, seat.course)
        if not (user := accounts.by_name(tx, username)):
            raise NotFound(f"No account has the username “{username[:100]}”. Ask them for the one they signed up with.")
        if role == "instructor" and not user.can_teach:
            raise Conflict(
                "That is not an instructor's account. An admin can make it one; or add them as an assistant."
            )
        if role != "instructor":
            keep_an_instructor(tx, seat.course, user.id)
        enrol(tx, seat.course, user, role)
        _vouch_for(tx, seat.course, user.id)
        tx.execute(enrolments.update().where(row_of(seat.course, user.id)).values(role=role, by_code=False))
        audit.record(tx, seat, "roster", f"Set the role to {role}", member_id=user.id)
        return find(tx, seat.course, enrolments.c.user_id == user.id)[0]


def remove(site: Site, seat: Seat, user_id: int) -> None:
    """Their work, attempts, extensions and overrides stay, and count again if they come back."""
    seat.require_instructor()
    with site.db.write() as tx:
        lock_roster(tx, seat.course)
        keep_an_instructor(tx, seat.course, user_id)
        end_place_links(tx, seat.course, [user_id])
        if not tx.execute(enrolments.delete().where(row_of(seat.course, user_id))).rowcount:
            raise NotFound("There is no such person in this course.")
        audit.record(tx, seat, "roster", "Removed from the course", member_id=user_id)


def keep_an_instructor(tx: Connection, course: Course, leaving_id: int) -> None:
    if [member.id for member in find(tx, course, enrolments.c.role == "instructor")] == [leaving_id]:
        raise Conflict(f"{course.title} needs an instructor. Add another first.")


def _vouch_for(tx: Connection, course: Course, user_id: int) -> None:
    made_by_import = exists().where(invitations.c.user_id == users.c.id)
    if name := tx.scalar(select(users.c.name).where(users.c.id == user_id, IS_UNCLAIMED, made_by_import)):
        raise Conflict(f"{name} must set their password first: until then, others hold their link.")
    tx.execute(enrolments.update().where(row_of(course, user_id)).values(confirmed=True))
    end_place_links(tx, course, [user_id])
