"""The people in a course."""

import unicodedata
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Select, exists, select

from mljudge.db.engine import lock, upsert
from mljudge.db.tables.accounts import api_tokens, users
from mljudge.db.tables.courses import enrolments, invitations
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
    mailed_at: datetime | None
    mail_error: str | None
    username: str
    unclaimed: bool
    invited: bool  # this course's import made the account


def find(conn: Connection, course: Course, *where: ColumnElement[bool]) -> list[Member]:
    """By name, with É among the Es."""
    e = enrolments.c
    invited = exists().where(invitations.c.user_id == e.user_id, invitations.c.course_id == e.course_id)
    query: Select[*tuple[Any, ...]] = select(
        *(e.user_id, e.name, e.email, e.student_id, e.section, e.login, e.canvas_id, e.role, e.by_code),
        *(e.mailed_at, e.mail_error, users.c.name, IS_UNCLAIMED, invited),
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
    tx.execute(
        upsert(tx, enrolments).values(role=role, by_code=by_code, created_at=now(), **row).on_conflict_do_nothing()
    )


def row_of(course: Course, user_id: int) -> ColumnElement[bool]:
    return (enrolments.c.course_id == course.id) & (enrolments.c.user_id == user_id)


def lock_roster(tx: Connection, course: Course) -> None:
    lock(tx, f"roster of {course.id}")


def set_role(site: Site, seat: Seat, name_or_email: str, role: CourseRole) -> Member:
    """Adds an account that exists to the course, or changes what it is there."""
    seat.require_instructor()
    with site.db.write() as tx:
        lock_roster(tx, seat.course)
        if not (user := accounts.find(tx, name_or_email)):
            raise NotFound(f"No account has the name or address “{name_or_email[:100]}”. Ask them to sign up first.")
        if role == "instructor" and not user.can_teach:
            raise Conflict(
                "That is not an instructor's account. An admin can make it one; or add them as an assistant."
            )
        made_by_import = exists().where(invitations.c.user_id == users.c.id)
        if role != "student" and tx.scalar(select(IS_UNCLAIMED & made_by_import).where(users.c.id == user.id)):
            raise Conflict("They must set their password before they can be staff: until then, others hold their link.")
        if role != "instructor":
            _keep_an_instructor(tx, seat.course, user.id)
        enrol(tx, seat.course, user, role)
        tx.execute(enrolments.update().where(row_of(seat.course, user.id)).values(role=role, by_code=False))
        audit.record(tx, seat, "roster", f"Set the role to {role}", member_id=user.id)
        return find(tx, seat.course, enrolments.c.user_id == user.id)[0]


def remove(site: Site, seat: Seat, user_id: int) -> None:
    """Their work, attempts, extensions and overrides stay, and count again if they come back."""
    seat.require_instructor()
    with site.db.write() as tx:
        lock_roster(tx, seat.course)
        _keep_an_instructor(tx, seat.course, user_id)
        if not tx.execute(enrolments.delete().where(row_of(seat.course, user_id))).rowcount:
            raise NotFound("There is no such person in this course.")
        audit.record(tx, seat, "roster", "Removed from the course", member_id=user_id)


def _keep_an_instructor(tx: Connection, course: Course, leaving_id: int) -> None:
    if [member.id for member in find(tx, course, enrolments.c.role == "instructor")] == [leaving_id]:
        raise Conflict("A course needs an instructor. Add another first.")
