"""A browser's proof of who it is. It lives in the database, so it can be revoked."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import Connection, bindparam, select

from mljudge.db.prepared import Prepared
from mljudge.db.tables.accounts import sessions, users
from mljudge.domain.clock import now
from mljudge.domain.user import User
from mljudge.services.accounts import USER_COLUMNS
from mljudge.services.credentials import digest, new_secret
from mljudge.services.site import Site

_MAX_AGENT_LENGTH = 300
_HOLDER = Prepared(
    select(sessions.c.id, *USER_COLUMNS)
    .join_from(sessions, users)
    .where(sessions.c.secret_hash == bindparam("hash"), sessions.c.expires_at > bindparam("now"), ~users.c.disabled)
)


@dataclass(frozen=True, slots=True)
class Session:
    id: int
    agent: str
    created_at: datetime
    expires_at: datetime


def lifetime(user: User) -> timedelta:
    """A guest has no other way back to their work."""
    return timedelta(days=365 if user.is_guest else 30)


def begin(site: Site, user: User, agent: str = "") -> str:
    """Returns the secret for the cookie."""
    secret, moment = new_secret(), now()
    with site.db.write() as tx:
        tx.execute(
            sessions.insert().values(
                user_id=user.id,
                secret_hash=digest(secret),
                agent=agent[:_MAX_AGENT_LENGTH],
                created_at=moment,
                expires_at=moment + lifetime(user),
            )
        )
    return secret


def holder(conn: Connection, secret: str) -> tuple[int, User] | None:
    """The session's id, and its user."""
    row = _HOLDER.first(conn, {"hash": digest(secret), "now": now()})
    return (row[0], User(*row[1:])) if row else None


def list_for(site: Site, user: User) -> list[Session]:
    query = select(*sessions.c["id", "agent", "created_at", "expires_at"]).order_by(sessions.c.id.desc())
    with site.db.read() as conn:
        rows = conn.execute(query.where(sessions.c.user_id == user.id, sessions.c.expires_at > now()))
        return [Session(*row) for row in rows]


def revoke(site: Site, user: User, session_id: int) -> None:
    with site.db.write() as tx:
        tx.execute(sessions.delete().where(sessions.c.id == session_id, sessions.c.user_id == user.id))
