"""Making a course, changing it, and joining it by its code."""

import re
import secrets

from sqlalchemy import Connection, select

from mljudge.content.files import SLUG_RULE, is_slug
from mljudge.content.validation import nearest
from mljudge.db.engine import upsert
from mljudge.db.tables.courses import courses
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, Forbidden, InvalidInput, NotFound
from mljudge.domain.user import User
from mljudge.services import accounts, quotas
from mljudge.services.courses import audit, members
from mljudge.services.courses.seats import COURSE_COLUMNS, Course, Seat, seat_in, seats_of
from mljudge.services.site import Site

MAX_TITLE_LENGTH = 200
_CODE_LETTERS = "ABCDEFGHJKMNPQRSTUVWXYZ23456789"  # none that looks like another
_CODE_LENGTH = 10


def create(site: Site, creator: User | None, slug: str, timezone: str, title: str = "") -> Seat:
    """The creator becomes its instructor. With none, as on the command line, only admins can reach it."""
    if creator and not creator.can_teach:
        raise Forbidden("Only an instructor's account can create a course. An admin can give you that role.")
    if not is_slug(slug):
        raise InvalidInput(SLUG_RULE)
    values = {"slug": slug, "title": _title(title or slug), "timezone": _zone(timezone), "join_code": _new_code()}
    with site.db.write() as tx:
        insert = upsert(tx, courses).values(created_at=now(), **values).on_conflict_do_nothing()
        if not (row := tx.execute(insert.returning(*COURSE_COLUMNS)).first()):
            raise Conflict(f"There is a course named {slug} already.")
        seat = Seat(Course(*row), "instructor", creator.id if creator else None)
        if creator:
            members.enrol(tx, seat.course, creator, "instructor")
        audit.record(tx, seat, "course", "Created the course")
    return seat


def update(site: Site, seat: Seat, title: str, timezone: str) -> Seat:
    """A new zone moves no opening or due time: each is the same instant, shown on another clock."""
    seat.require_instructor()
    course = Course(seat.course.id, seat.course.slug, _title(title), _zone(timezone))
    if course != seat.course:
        with site.db.write() as tx:
            _change(tx, seat, title=course.title, timezone=course.timezone)
            audit.record(tx, seat, "course", f"Set the title to “{course.title}” and the zone to {course.timezone}")
    return Seat(course, seat.role, seat.user_id)


def mine(site: Site, user: User | None) -> list[Seat]:
    with site.db.read() as conn:
        return seats_of(conn, user)


def every(site: Site) -> list[Course]:
    """For the command line."""
    with site.db.read() as conn:
        return [Course(*row) for row in conn.execute(select(*COURSE_COLUMNS).order_by(courses.c.slug))]


def join_code(site: Site, seat: Seat) -> str | None:
    seat.require_staff()
    with site.db.read() as conn:
        code: str | None = conn.scalar(select(courses.c.join_code).where(courses.c.id == seat.course.id))
    return code


def set_joining(site: Site, seat: Seat, *, allowed: bool) -> str | None:
    """The old code stops working either way."""
    seat.require_instructor()
    code = _new_code() if allowed else None
    with site.db.write() as tx:
        _change(tx, seat, join_code=code)
        audit.record(tx, seat, "course", "Made a new join code" if allowed else "Turned the join code off")
    return code


def join(site: Site, user: User, code: str) -> Seat:
    """Unconfirmed: a code cannot tell a new student from a second account that wants a second set of attempts."""
    with site.db.write() as tx:
        quotas.spend(tx, f"joins by {user.id}", 20, 600, "Too many join codes were tried.")
    with site.db.write() as tx:
        typed = re.sub(r"[\W_]", "", code).upper()
        if not (row := tx.execute(select(*COURSE_COLUMNS).where(courses.c.join_code == typed)).first()):
            raise NotFound("No course has that join code. Check it with your instructor.")
        course = Course(*row)
        if not (seat := seat_in(tx, user, course.id)):
            seat = Seat(course, "student", user.id, confirmed=False)
            members.enrol(tx, course, user, "student", by_code=True)
            audit.record(tx, seat, "roster", "Joined with the code", member_id=user.id)
        return seat


def zones() -> list[str]:
    """Places only. EST and its like are fixed offsets, which would put every summer deadline an hour out."""
    return sorted(zone for zone in accounts.zones() if "/" in zone or zone == "UTC")


def _change(tx: Connection, seat: Seat, **values: str | None) -> None:
    tx.execute(courses.update().where(courses.c.id == seat.course.id).values(values))


def _new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def _title(title: str) -> str:
    title = " ".join(title.split())
    if not 1 <= len(title) <= MAX_TITLE_LENGTH:
        raise InvalidInput(f"A course's title needs 1 to {MAX_TITLE_LENGTH} characters.")
    return title


def _zone(written: str) -> str:
    known = {zone.lower(): zone for zone in zones()}
    key = written.strip().lower().replace(" ", "_")
    if key not in known:
        city = next((f"Did you mean `{zone}`?" for low, zone in known.items() if low.endswith(f"/{key}")), None)
        mend = city or nearest(key, known.values()) or "Name a place, such as America/New_York or Europe/London."
        raise InvalidInput(f"“{written[:100]}” is not a time zone. {mend}")
    return known[key]
