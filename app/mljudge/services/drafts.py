"""What is in the editor. Each save names the revision that it builds on, so a stale tab cannot overwrite newer work."""

from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, select

from mljudge.db.engine import lock
from mljudge.db.tables.submissions import drafts
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict
from mljudge.domain.user import User
from mljudge.services import access
from mljudge.services.code import check_size
from mljudge.services.site import Site

_THEIRS = (drafts.c.user_id == bindparam("user"), drafts.c.problem == bindparam("slug"))
_GET = select(*drafts.c["code", "revision"]).where(*_THEIRS)
_REPLACE = drafts.update().where(*_THEIRS)


@dataclass(frozen=True, slots=True)
class Draft:
    code: str
    revision: int


class StaleDraft(Conflict):
    def __init__(self, draft: Draft) -> None:
        super().__init__(f"The draft has changed in another tab or on another device, to revision {draft.revision}.")
        self.draft = draft


def get(site: Site, user: User | None, permit: access.Permit) -> Draft:
    """Until something is saved, it is the starter, at revision 0."""
    with site.db.read() as conn:
        return _held(conn, user, permit)


def save(site: Site, user: User, slug: str, code: str, revision: int) -> Draft:
    check_size(code)
    permit = access.permit(site, user, slug)
    with site.db.write() as tx:
        lock(tx, f"user {user.id}")
        held = _held(tx, user, permit)
        if held.revision != revision:
            raise StaleDraft(held)
        row = {"code": code, "revision": revision + 1, "updated_at": now()}
        if revision:
            tx.execute(_REPLACE, row | {"user": user.id, "slug": slug})
        else:
            tx.execute(drafts.insert(), row | {"user_id": user.id, "problem": slug})
    return Draft(code, revision + 1)


def _held(conn: Connection, user: User | None, permit: access.Permit) -> Draft:
    row = conn.execute(_GET, {"user": user.id, "slug": permit.problem.slug}).first() if user else None
    return Draft(*row) if row else Draft(permit.problem.starter, 0)
