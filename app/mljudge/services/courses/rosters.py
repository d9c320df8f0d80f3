"""Imports a class list. It adds and updates, and never removes, so importing again is always safe."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from typing import Literal

from sqlalchemy import Connection, select

from mljudge.content.roster import Roster, RowError, Student
from mljudge.db.engine import lock
from mljudge.db.tables.accounts import users
from mljudge.db.tables.courses import enrolments, invitations
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, InvalidInput
from mljudge.services import accounts, links
from mljudge.services.courses import audit, members
from mljudge.services.courses.members import Member
from mljudge.services.courses.seats import Course, Seat
from mljudge.services.site import Site

Outcome = Literal["new", "existing", "updated", "unchanged"]
OUTCOMES: dict[Outcome, str] = {
    "new": "new account",
    "existing": "existing account",
    "updated": "updated",
    "unchanged": "unchanged",
}
_ROWS_PER_TRANSACTION = 100  # so that submissions never wait long behind a large import


@dataclass(frozen=True, slots=True)
class Row:
    row: int
    outcome: Outcome
    student: Student
    user_id: int | None = None
    link: str | None = None  # only ever for an account that this import has just made


@dataclass(frozen=True, slots=True)
class Imported:
    applied: bool
    counts: dict[Outcome, int]
    rows: list[Row]
    errors: list[RowError]
    notes: list[str]

    @property
    def summary(self) -> str:
        return ", ".join(f"{OUTCOMES[outcome]}: {count:,}" for outcome, count in self.counts.items())


def import_roster(site: Site, seat: Seat, roster: Roster, *, dry_run: bool = False) -> Imported:
    """Rows with errors are left out, and the rest are applied."""
    seat.require_instructor()
    listed, rows, errors = list(roster.students.items()), [], list(roster.errors)
    for start in range(0, len(listed), _ROWS_PER_TRANSACTION):
        with site.db.read() if dry_run else site.db.write() as conn:
            if not dry_run:
                lock(conn, "roster import")  # two courses may bring the same new student
            for row in _plan(conn, seat.course, dict(listed[start : start + _ROWS_PER_TRANSACTION])):
                if isinstance(row, RowError):
                    errors.append(row)
                else:
                    rows.append(replace(row, user_id=None) if dry_run else _apply(site, conn, seat.course, row))
    counts = Counter(row.outcome for row in rows)
    errors.sort(key=lambda error: error.row)
    imported = Imported(not dry_run, {each: counts[each] for each in OUTCOMES}, rows, errors, roster.notes)
    if not dry_run and counts["unchanged"] < len(rows):
        with site.db.write() as tx:
            audit.record(tx, seat, "roster", f"Imported a roster ({imported.summary})")
    return imported


def _plan(conn: Connection, course: Course, students: dict[int, Student]) -> Iterator[Row | RowError]:
    emails = [student.email for student in students.values()]
    ids = [student.student_id for student in students.values() if student.student_id]
    known = dict(conn.execute(select(users.c.email, users.c.id).where(users.c.email.in_(emails))).all())
    e = enrolments.c
    enrolled = members.find(conn, course, e.email.in_(emails) | e.student_id.in_(ids) | e.user_id.in_(known.values()))
    by_user = {member.id: member for member in enrolled}
    # The course's record comes first: a student may since have changed their account's address.
    by_email = {member.email: member for member in sorted(enrolled, key=lambda member: not member.by_code)}
    by_student_id = {member.student_id: member for member in enrolled if member.student_id}
    for row, student in students.items():
        member = by_email.get(student.email) or by_user.get(known.get(student.email, 0))
        if member and member.role != "student":
            yield RowError(row, f"{student.email} is this course's {member.role}, and stays so.")
        elif (holder := by_student_id.get(student.student_id, member)) and holder != member:
            yield RowError(row, f"The id {student.student_id} is enrolled as {holder.email}. Remove that entry first.")
        elif member and _is_someone_else(member, student):
            message = f"The account with {student.email} is enrolled as {member.email or member.username}."
            yield RowError(row, f"{message} Remove that entry first.")
        elif member:
            student = _merged(member, student)
            same = all(getattr(member, key) == value for key, value in asdict(student).items()) and not member.by_code
            yield Row(row, "unchanged" if same else "updated", student, member.id)
        else:
            student = replace(student, name=student.name or student.email)
            yield Row(row, "existing" if student.email in known else "new", student, known.get(student.email))


def _is_someone_else(member: Member, student: Student) -> bool:
    """A student who puts a classmate's address on their account must not become that classmate."""
    if member.email == student.email or (member.by_code and not member.confirmed):
        return False
    return not (student.student_id and student.student_id == member.student_id)


def _merged(member: Member, student: Student) -> Student:
    """A file that lacks a column, or whose ids have lost their leading zeros, takes nothing away."""
    merged = Student(**{key: value or getattr(member, key) for key, value in asdict(student).items()})
    return (
        replace(merged, student_id=member.student_id) if member.student_id.lstrip("0") == merged.student_id else merged
    )


def _apply(site: Site, tx: Connection, course: Course, row: Row) -> Row:
    user_id = row.user_id or _new_account(tx, course, row.student)
    mail = {"mail_due": bool(site.settings.smtp_url)}
    if row.outcome == "updated":
        theirs = enrolments.update().where(members.row_of(course, user_id))
        tx.execute(theirs.where(enrolments.c.by_code, ~enrolments.c.confirmed), mail)
        tx.execute(theirs, asdict(row.student) | {"by_code": False})
    elif row.outcome != "unchanged":
        seat = {"course_id": course.id, "user_id": user_id, "role": "student", "created_at": now()}
        confirmed = row.outcome == "new" or _was_made_for(tx, course, user_id, row.student)
        tx.execute(enrolments.insert(), seat | mail | asdict(row.student) | {"confirmed": confirmed})
    link = links.url(site, links.issue(tx, user_id)) if row.outcome == "new" else None
    return replace(row, user_id=user_id, link=link)


def _was_made_for(conn: Connection, course: Course, user_id: int, student: Student) -> bool:
    """A removed student who comes back. The username shows it, since an address can be changed and a name cannot."""
    made = select(users.c.name).join(invitations).where(users.c.id == user_id, invitations.c.course_id == course.id)
    return conn.scalar(made.where(users.c.name == student.email)) is not None


def _new_account(tx: Connection, course: Course, student: Student) -> int:
    def create(name: str) -> int:
        display_name = student.name[: accounts.MAX_DISPLAY_NAME_LENGTH]
        return accounts.create(tx, name, email=student.email, display_name=display_name, timezone=course.timezone).id

    try:
        user_id = create(student.email)
    except (Conflict, InvalidInput):  # the address will not do as a name too
        user_id = create(accounts.free_name(tx, student.email))
    # The leaderboard is public, and the student has not asked to have their name there.
    tx.execute(users.update().where(users.c.id == user_id), {"on_leaderboard": False})
    tx.execute(invitations.insert(), {"user_id": user_id, "course_id": course.id})
    return user_id
