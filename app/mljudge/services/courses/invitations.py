"""One-time links for students who have not signed in yet.

A link is a way into an account. So an instructor is given one only for an account that this course's import made and
that nobody has claimed. Mail goes to the account's own address, so it may go to any unclaimed student.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

from sqlalchemy import select

from mljudge.content.spreadsheets import write_csv
from mljudge.db.tables.accounts import users
from mljudge.db.tables.courses import enrolments
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, InvalidInput, Unavailable
from mljudge.services import links, mail, quotas
from mljudge.services.courses import audit, members
from mljudge.services.courses.members import IS_STUDENT, IS_UNCLAIMED
from mljudge.services.courses.rosters import Imported
from mljudge.services.courses.seats import Course, Seat
from mljudge.services.site import Site

_LETTERS_PER_CONNECTION = 20  # many servers hang up after a few dozen
_TEXT = """\
You have been enrolled in {course}, on ML Judge.

Choose your password here. The link works once, for 14 days:

{link}

After that, sign in at {site}/login with this e-mail address.
If the link has expired, get a new one at {site}/forgot
"""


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
            Invitation(member.name, member.email, links.url(site, links.issue(tx, member.id)))
            for member in members.find(tx, seat.course, IS_STUDENT, IS_UNCLAIMED)
            if member.invited
        ]
        if issued:
            audit.record(tx, seat, "links", f"Downloaded one-time links: {len(issued):,}")
    return issued


def as_csv(issued: Iterable[Invitation]) -> bytes:
    return write_csv([("Name", "Email", "Link"), *((each.name, each.email, each.link) for each in issued)])


def newcomers(site: Site, imported: Imported) -> list[int]:
    """Whom to `send` to after an import."""
    added = [row.user_id for row in imported.rows if row.user_id and row.outcome in ("new", "existing")]
    return added if site.settings.smtp_url else []


def to_remind(site: Site, seat: Seat) -> list[int]:
    """Whom to `send` to when the instructor asks for the links to be mailed again."""
    seat.require_instructor()
    if not site.settings.smtp_url:
        raise Conflict(f"{mail.NOT_SET_UP} Download the links instead.")
    with site.db.write() as tx:
        quotas.spend(tx, f"mailings of {seat.course.id}", 5, 3600, "The links have been mailed several times already.")
        waiting = [member.id for member in members.find(tx, seat.course, IS_STUDENT, IS_UNCLAIMED)]
        audit.record(tx, seat, "links", f"Asked for one-time links to be mailed: {len(waiting):,}")
    return waiting


def send(site: Site, seat: Seat, user_ids: Collection[int]) -> dict[int, str | None]:
    """Mails those of them who are unclaimed. Gives each one's failure, or None, and keeps it for the roster to show."""
    course, outcomes = seat.course, dict[int, str | None]()
    with site.db.read() as conn:
        query = select(users.c.id, users.c.email).where(users.c.id.in_(user_ids), users.c.email.is_not(None))
        # Those never reached come first, so that a server's hourly limit does not stop the same people each time.
        query = query.join_from(users, enrolments).where(enrolments.c.course_id == course.id, IS_UNCLAIMED)
        waiting = conn.execute(query.order_by(enrolments.c.mailed_at.nulls_first(), users.c.id)).all()

    def note(ids: list[int], error: str | None) -> None:
        outcomes.update(dict.fromkeys(ids, error))
        theirs = enrolments.update().where(enrolments.c.course_id == course.id, enrolments.c.user_id.in_(ids))
        with site.db.write() as tx:
            tx.execute(theirs.values(mail_error=error, mailed_at=None if error else now()))

    try:
        for start in range(0, len(waiting), _LETTERS_PER_CONNECTION):
            with mail.mailer(site.settings) as post:
                for user_id, email in waiting[start : start + _LETTERS_PER_CONNECTION]:
                    note([user_id], _invite(site, course, post, user_id, email))
    except Unavailable as error:
        note([user_id for user_id, _ in waiting if user_id not in outcomes], str(error))
    return outcomes


def _invite(site: Site, course: Course, post: Callable[[mail.Letter], None], user_id: int, email: str) -> str | None:
    with site.db.write() as tx:
        link = links.url(site, links.issue(tx, user_id))
    text = _TEXT.format(course=course.title, link=link, site=site.settings.base_url)
    try:
        post(mail.Letter(email, f"Your account for {course.title}", text))
    except InvalidInput as refusal:
        return str(refusal)
    return None
