"""Who is what in a course. To anyone outside it, a course does not exist."""

from dataclasses import dataclass
from typing import Any, Literal
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Connection, Select, bindparam, select

from mljudge.db.prepared import Prepared
from mljudge.db.tables.courses import courses, enrolments
from mljudge.domain.errors import Forbidden, NotFound
from mljudge.domain.user import User
from mljudge.services.site import Site

CourseRole = Literal["student", "assistant", "instructor"]
UNCONFIRMED = (
    "This course's own problems open to you once your place is confirmed. "
    "If you were sent a one-time link, open it. If not, your instructor confirms you on the roster."
)


@dataclass(frozen=True, slots=True)
class Course:
    id: int
    slug: str
    title: str
    timezone: str

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)


COURSE_COLUMNS = (courses.c.id, courses.c.slug, courses.c.title, courses.c.timezone)


@dataclass(frozen=True, slots=True)
class Seat:
    course: Course
    role: CourseRole
    user_id: int | None  # None on the command line
    confirmed: bool = True

    @property
    def is_staff(self) -> bool:
        return self.role != "student"

    @property
    def is_instructor(self) -> bool:
        return self.role == "instructor"

    def require_staff(self) -> None:
        if not self.is_staff:
            raise Forbidden("This is for the course's instructors and assistants.")

    def require_instructor(self) -> None:
        if not self.is_instructor:
            raise Forbidden("This is for the course's instructors.")

    def require_confirmed(self) -> None:
        if not self.confirmed:
            raise Forbidden(UNCONFIRMED)

    def require_staff_or(self, user_id: int) -> None:
        if user_id != self.user_id:
            self.require_staff()


def _seats(is_admin: bool) -> Select[*tuple[Any, ...]]:
    theirs = (enrolments.c.course_id == courses.c.id) & (enrolments.c.user_id == bindparam("user"))
    return select(enrolments.c.role, enrolments.c.confirmed, *COURSE_COLUMNS).select_from(
        courses.join(enrolments, theirs, isouter=is_admin)
    )


_SEAT_IN = {admin: Prepared(_seats(admin).where(courses.c.id == bindparam("course"))) for admin in (False, True)}


def seats_of(conn: Connection, user: User | None, *where: ColumnElement[bool]) -> list[Seat]:
    """The newest course first. The site's admins are instructors of every course."""
    if user is None or user.is_guest:
        return []
    rows = conn.execute(_seats(user.is_admin).where(*where).order_by(courses.c.id.desc()), {"user": user.id})
    return [_seat(user, row) for row in rows]


def seat_in(conn: Connection, user: User | None, course_id: int) -> Seat | None:
    if user is None or user.is_guest:
        return None
    row = _SEAT_IN[user.is_admin].first(conn, {"user": user.id, "course": course_id})
    return _seat(user, row) if row else None


def _seat(user: User, row: Any) -> Seat:
    role, confirmed, *course = row
    return Seat(Course(*course), "instructor" if user.is_admin else role, user.id, user.is_admin or confirmed)


def take(site: Site, user: User, slug: str) -> Seat:
    with site.db.read() as conn:
        if seats := seats_of(conn, user, courses.c.slug == slug):
            return seats[0]
    raise NotFound(f"You are in no course named {slug!r}.")


def as_operator(site: Site, slug: str) -> Seat:
    """For the command line, whose user has the database anyway."""
    with site.db.read() as conn:
        if row := conn.execute(select(*COURSE_COLUMNS).where(courses.c.slug == slug)).first():
            return Seat(Course(*row), "instructor", None)
    raise NotFound(f"There is no course named {slug!r}. `mljudge course list` shows them all.")
