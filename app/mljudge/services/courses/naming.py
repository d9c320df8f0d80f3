"""Naming a group of wrong submissions: one of them becomes a mistake of the problem, with the instructor's sentence."""

from sqlalchemy import select

from mljudge.content.mistake_writer import with_mistake
from mljudge.db.tables.submissions import submissions
from mljudge.domain.errors import Conflict, InvalidInput, NotFound
from mljudge.domain.user import User
from mljudge.services import publishing
from mljudge.services.courses import audit, insight
from mljudge.services.courses.seats import Seat
from mljudge.services.site import Site

MAX_SENTENCE_LENGTH = 500


def name_group(site: Site, seat: Seat, user: User, slug: str, behaviour: str, says: str) -> None:
    """The group counts under that name from now on. The reports that its students were given stay as they were."""
    seat.require_instructor()
    says = " ".join(says.split())
    if not 1 <= len(says) <= MAX_SENTENCE_LENGTH:
        raise InvalidInput(f"Say what the mistake is, in 1 to {MAX_SENTENCE_LENGTH} characters.")
    work = insight.class_work(site, seat, slug)
    if not (rows := insight.unnamed_groups(work).get(behaviour)):
        raise NotFound("There is no such group. It may have been named already, or the tests may have changed.")
    if not work.listing.published:
        raise Conflict("This problem is unpublished. Publish it again first.")
    sent = submissions.c
    with site.db.read() as conn:
        code = conn.execute(select(sent.code).where(sent.id == insight.newest(rows))).scalar_one()
    text = with_mistake(publishing.source(site, user, slug), says, code)
    publishing.publish(site, user, slug, text, replacing=work.listing.version)
    # Not the class's alone: another course that has set this public problem must not be offered the group again.
    alike = (sent.problem == slug, sent.behaviour == behaviour, sent.version.in_({row.version for row in rows}))
    with site.db.write() as tx:
        tx.execute(submissions.update().where(*alike, sent.mistake.is_(None)).values(mistake=says))
        audit.record(tx, seat, "course", f"Named a mistake in “{work.listing.title}”", reason=says)
