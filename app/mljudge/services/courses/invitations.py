"""The one-time link that each imported student gets.

For an account that this course's import made, it sets the password. For an address that had an account already, it
opens no account: it gives the student's place to whichever account they sign in with. Anyone can put any address on an
account, and another course's instructor may have held a link to it, so the address alone proves nothing.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection, select

from mljudge.content.spreadsheets import write_csv
from mljudge.db.tables.courses import assignments, courses, enrolments, extensions, overrides, place_links
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, NotFound
from mljudge.domain.user import User
from mljudge.services import links
from mljudge.services.courses import audit, members
from mljudge.services.courses.members import Member
from mljudge.services.courses.seats import COURSE_COLUMNS, Course, Seat, seat_in
from mljudge.services.credentials import digest, new_secret
from mljudge.services.site import Site


@dataclass(frozen=True, slots=True)
class Invitation:
    name: str
    email: str
    link: str


def issue(site: Site, seat: Seat) -> list[Invitation]:
    """Fresh links, since only a hash of each is kept. Earlier ones go on working until any one is used."""
    seat.require_instructor()
    with site.db.write() as tx:
        issued = [
            Invitation(member.name, member.email, link_for(site, tx, seat.course, member))
            for member in members.find(tx, seat.course, members.NEEDS_LINK)
        ]
        if issued:
            audit.record(tx, seat, "links", f"Downloaded one-time links: {len(issued):,}")
    return issued


def as_csv(issued: Iterable[Invitation]) -> bytes:
    return write_csv([("Name", "Email", "Link"), *((each.name, each.email, each.link) for each in issued)])


def link_for(site: Site, tx: Connection, course: Course, member: Member) -> str:
    """Only for a member who `needs_link`."""
    if member.confirmed:
        return links.url(site, links.issue(tx, member.id))
    secret = new_secret()
    row = {"course_id": course.id, "user_id": member.id, "expires_at": now() + links.LIFETIME}
    tx.execute(place_links.insert(), row | {"secret_hash": digest(secret)})
    return f"{site.settings.base_url}/claim/{secret}"


def place(site: Site, secret: str) -> tuple[Course, Member]:
    """Looking does not use the link up."""
    with site.db.read() as conn:
        return _place(conn, secret)


def claim(site: Site, user: User, secret: str) -> Seat:
    with site.db.write() as tx:
        members.lock_roster(tx, _place(tx, secret)[0])
        course, member = _place(tx, secret)
        if user.id != member.id:
            _hand_over(tx, course, member, user)
        tx.execute(enrolments.update().where(members.row_of(course, user.id)).values(confirmed=True))
        members.end_place_links(tx, course, [member.id])
        seat = Seat(course, "student", user.id)
        change = "Took their place" + ("" if user.id == member.id else f" from the account {member.username}")
        audit.record(tx, seat, "roster", change, member_id=user.id)
    return seat


def _place(conn: Connection, secret: str) -> tuple[Course, Member]:
    query = select(place_links.c.user_id, *COURSE_COLUMNS).join_from(place_links, courses)
    live = (place_links.c.secret_hash == digest(secret), place_links.c.expires_at > now())
    if not (row := conn.execute(query.where(*live)).first()):
        raise NotFound(links.SPENT)
    course = Course(*row[1:])
    return course, members.student(conn, course, row.user_id)


def _hand_over(tx: Connection, course: Course, member: Member, user: User) -> None:
    """An entry of their own from the join code gives way to the one from the class list."""
    theirs = enrolments.delete().where(members.row_of(course, user.id), enrolments.c.by_code)
    if seat_in(tx, user, course.id) and not tx.execute(theirs).rowcount:
        raise Conflict(f"This account is in {course.title} already. The link is for {member.name}.")
    tx.execute(enrolments.update().where(members.row_of(course, member.id)).values(user_id=user.id))
    ours = select(assignments.c.id).where(assignments.c.course_id == course.id)
    for table in (extensions, overrides):
        held = select(table.c.assignment_id).where(table.c.user_id == user.id).correlate(None)
        granted = table.c.assignment_id.in_(ours), table.c.assignment_id.not_in(held), table.c.user_id == member.id
        tx.execute(table.update().where(*granted).values(user_id=user.id))
