"""Mails students their one-time links. The roster is the queue, so a restart carries on where it stopped."""

from collections.abc import Callable
from threading import Event

from sqlalchemy import select

from mljudge.db.tables.courses import courses, enrolments
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, InvalidInput, Unavailable
from mljudge.services import mail, quotas
from mljudge.services.courses import audit, invitations, members
from mljudge.services.courses.members import Member
from mljudge.services.courses.seats import COURSE_COLUMNS, Course, Seat
from mljudge.services.site import Site

_LETTERS_PER_CONNECTION = 20  # many servers hang up after a few dozen
_CUT_OFF = "The mail server has not said that it took the letter."
_TO_A_NEW_ACCOUNT = """\
You have been enrolled in {course}, on ML Judge.

Choose your password here. The link works once, for 14 days:

{link}

After that, sign in at {site}/login with this e-mail address.
If the link has expired, get a new one at {site}/forgot
"""
_TO_AN_EXISTING_ACCOUNT = """\
You are on the class list of {course}, on ML Judge.

Take your place here, with the account that you will work in. The link works once, for 14 days:

{link}

This address has an account already. If you cannot sign in to it, set its password at {site}/forgot
"""


def queue_again(site: Site, seat: Seat) -> int:
    """For everyone who has yet to use a link. Returns how many they are."""
    seat.require_instructor()
    if not site.settings.smtp_url:
        raise Conflict(f"{mail.NOT_SET_UP} Download the links instead.")
    with site.db.write() as tx:
        quotas.spend(tx, f"mailings of {seat.course.id}", 5, 3600, "The links have been mailed several times already.")
        waiting = [member.id for member in members.find(tx, seat.course, members.NEEDS_LINK)]
        tx.execute(enrolments.update().where(members.rows_of(seat.course, waiting)).values(mail_due=True))
        audit.record(tx, seat, "links", f"Asked for one-time links to be mailed: {len(waiting):,}")
    return len(waiting)


def send(site: Site, course: Course, stopping: Event | None = None) -> dict[int, str | None]:
    """Sends what is due. Gives each student's failure, or None, and keeps it for the roster to show."""
    outcomes: dict[int, str | None] = {}
    with site.db.read() as conn:
        due = members.find(conn, course, enrolments.c.mail_due, members.NEEDS_LINK)
    # Those never reached come first, so that a server's hourly limit does not stop the same people each time.
    due.sort(key=lambda member: member.mailed_at.timestamp() if member.mailed_at else 0)

    def note(ids: list[int], error: str | None) -> None:
        outcomes.update(dict.fromkeys(ids, error))
        theirs = enrolments.update().where(members.rows_of(course, ids))
        with site.db.write() as tx:
            tx.execute(theirs.values(mail_due=False, mail_error=error, mailed_at=None if error else now()))

    try:
        for start in range(0, len(due), _LETTERS_PER_CONNECTION):
            with mail.mailer(site.settings) as post:
                for member in due[start : start + _LETTERS_PER_CONNECTION]:
                    if stopping and stopping.is_set():
                        return outcomes
                    if letter := _take(site, course, member):
                        note([member.id], _refusal(post, letter))
    except Unavailable as error:
        note([member.id for member in due if member.id not in outcomes], str(error))
    return outcomes


def resume(site: Site, stopping: Event) -> None:
    with site.db.read() as conn:
        waiting = select(enrolments.c.course_id).where(enrolments.c.mail_due)
        rows = conn.execute(select(*COURSE_COLUMNS).where(courses.c.id.in_(waiting))).all()
    for row in rows:
        send(site, Course(*row), stopping)


def _take(site: Site, course: Course, member: Member) -> mail.Letter | None:
    """None if another sender has it. A crash while it is being sent leaves it marked as failed."""
    theirs = enrolments.update().where(members.row_of(course, member.id), enrolments.c.mail_due)
    with site.db.write() as tx:
        if not tx.execute(theirs.values(mail_due=False, mail_error=_CUT_OFF)).rowcount:
            return None
        link = invitations.link_for(site, tx, course, member)
    noun, text = ("account for", _TO_A_NEW_ACCOUNT) if member.confirmed else ("place in", _TO_AN_EXISTING_ACCOUNT)
    text = text.format(course=course.title, link=link, site=site.settings.base_url)
    return mail.Letter(member.email, f"Your {noun} {course.title}", text)


def _refusal(post: Callable[[mail.Letter], None], letter: mail.Letter) -> str | None:
    try:
        post(letter)
    except InvalidInput as refusal:
        return str(refusal)
    return None
