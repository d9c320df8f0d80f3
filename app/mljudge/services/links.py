"""One-time links that set an account's password."""

from datetime import timedelta

from sqlalchemy import Connection, select

from mljudge.db.tables.accounts import api_tokens, password_links, users
from mljudge.domain.clock import now
from mljudge.domain.errors import NotFound
from mljudge.domain.user import User
from mljudge.services import accounts, guests
from mljudge.services.credentials import digest, hash_password, new_secret
from mljudge.services.site import Site

LIFETIME = timedelta(days=14)
SPENT = "This link has been used already, or has expired. Ask for a new one."


def issue(tx: Connection, user_id: int, lifetime: timedelta = LIFETIME) -> str:
    secret = new_secret()
    row = {"secret_hash": digest(secret), "user_id": user_id, "expires_at": now() + lifetime}
    tx.execute(password_links.insert(), row)
    return secret


def url(site: Site, secret: str) -> str:
    return f"{site.settings.base_url}/set-password/{secret}"


def owner(site: Site, secret: str) -> User:
    """Looking does not use the link up: mail scanners open links too."""
    query = (
        select(*accounts.USER_COLUMNS)
        .join_from(password_links, users)
        .where(password_links.c.secret_hash == digest(secret), password_links.c.expires_at > now(), ~users.c.disabled)
    )
    with site.db.read() as conn:
        if row := conn.execute(query).first():
            return User(*row)
    raise NotFound(SPENT)


def redeem(site: Site, secret: str, password: str, *, visitor: User | None = None) -> User:
    user = owner(site, secret)
    password_hash = hash_password(password)
    with site.db.write() as tx:
        if not tx.execute(password_links.delete().where(password_links.c.secret_hash == digest(secret))).rowcount:
            raise NotFound(SPENT)
        merged = guests.merge(tx, visitor, user)
        # A reset takes the account back from whoever had it. A first password leaves the operator's tokens alone.
        if tx.scalar(select(users.c.password_hash).where(users.c.id == user.id)):
            tx.execute(api_tokens.delete().where(api_tokens.c.user_id == user.id))
        accounts.set_password_hash(tx, user, password_hash)
    return merged
