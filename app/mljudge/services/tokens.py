"""API tokens. Each is shown once, when it is made."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import Connection, bindparam, func, select

from mljudge.db.prepared import Prepared
from mljudge.db.tables.accounts import api_tokens, users
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, InvalidInput, NotFound
from mljudge.domain.user import User
from mljudge.services.accounts import USER_COLUMNS
from mljudge.services.credentials import digest, new_secret
from mljudge.services.site import Site

MAX_LABEL_LENGTH = 100
MAX_TOKENS = 100
_PREFIX = "mlj_"  # lets a scanner recognise one that was committed by mistake
_HOLDER = Prepared(
    select(*USER_COLUMNS)
    .join_from(api_tokens, users)
    .where(api_tokens.c.secret_hash == bindparam("hash"), ~users.c.disabled)
)


@dataclass(frozen=True, slots=True)
class Token:
    id: int
    label: str
    created_at: datetime


def create(site: Site, user: User, label: str) -> str:
    label = label.strip() or "Unnamed"
    if len(label) > MAX_LABEL_LENGTH:
        raise InvalidInput(f"A token's label can have up to {MAX_LABEL_LENGTH} characters.")
    secret = _PREFIX + new_secret()
    with site.db.write() as tx:
        if tx.execute(select(func.count()).where(api_tokens.c.user_id == user.id)).scalar_one() >= MAX_TOKENS:
            raise Conflict(f"An account can have {MAX_TOKENS} tokens. Revoke one first.")
        tx.execute(
            api_tokens.insert().values(user_id=user.id, secret_hash=digest(secret), label=label, created_at=now())
        )
    return secret


def holder(conn: Connection, secret: str) -> User | None:
    row = _HOLDER.first(conn, {"hash": digest(secret)})
    return User(*row) if row else None


def list_for(site: Site, user: User) -> list[Token]:
    query = select(*api_tokens.c["id", "label", "created_at"]).where(api_tokens.c.user_id == user.id)
    with site.db.read() as conn:
        return [Token(*row) for row in conn.execute(query.order_by(api_tokens.c.id.desc()))]


def revoke(site: Site, user: User, token_id: int) -> None:
    with site.db.write() as tx:
        revoked = tx.execute(api_tokens.delete().where(api_tokens.c.id == token_id, api_tokens.c.user_id == user.id))
    if not revoked.rowcount:
        raise NotFound("You have no such token.")
