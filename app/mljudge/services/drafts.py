"""What is in the editor. Each save names the revision that it builds on, so a stale tab cannot overwrite newer work."""

import asyncio
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Connection, bindparam, select

from mljudge.db.engine import insert_new, lock
from mljudge.db.prepared import Prepared
from mljudge.db.tables.submissions import drafts
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict
from mljudge.domain.user import User
from mljudge.services import access
from mljudge.services.code import check_size
from mljudge.services.site import Site

_MAX_REVISION = 2**31 - 1  # what the column holds
_THEIRS = (drafts.c.user_id == bindparam("user"), drafts.c.problem == bindparam("slug"))
_GET = Prepared(select(*drafts.c["code", "revision"]).where(*_THEIRS))
_BEGIN = insert_new(drafts)
_REPLACE = Prepared(
    drafts.update().where(*_THEIRS, drafts.c.revision == bindparam("builds_on")).returning(drafts.c.revision)
)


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
        row = user and _GET.first(conn, {"user": user.id, "slug": permit.problem.slug})
    return Draft(*row) if row else Draft(permit.problem.starter, 0)


async def save(site: Site, user: User, slug: str, code: str, revision: int) -> Draft:
    def store(tx: Connection) -> Any:
        lock(tx, f"user {user.id}")
        row = {"code": code, "revision": revision + 1, "updated_at": (moment := now())}
        access.leave(tx, user, slug, moment)
        if revision >= _MAX_REVISION:
            return None
        if revision:
            return _REPLACE.run(tx, row | {"user": user.id, "slug": slug, "builds_on": revision})
        return _BEGIN.run(tx, row | {"user_id": user.id, "problem": slug})

    check_size(code)
    if await asyncio.wrap_future(site.db.changes.start(store)):
        return Draft(code, revision + 1)
    raise StaleDraft(await asyncio.to_thread(lambda: get(site, user, access.permit(site, user, slug))))
