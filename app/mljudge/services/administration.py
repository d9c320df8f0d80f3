"""What an admin does to other people's accounts. Routes see to it that the caller is one."""

import logging
from dataclasses import dataclass, fields
from datetime import datetime

from sqlalchemy import Connection, func, select

from mljudge.db.tables.accounts import password_links, sessions, users
from mljudge.domain.errors import Conflict, NotFound
from mljudge.domain.user import Role, User
from mljudge.services import accounts, links
from mljudge.services.site import Site

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class AccountRecord:
    id: int
    name: str
    display_name: str
    email: str | None
    role: Role
    disabled: bool
    points: int
    created_at: datetime


_RECORDS = select(*(users.c[field.name] for field in fields(AccountRecord))).where(~users.c.is_guest)


def search(site: Site, text: str, role: Role | None, limit: int, offset: int) -> tuple[list[AccountRecord], int]:
    """Newest first, with the total. Every word must be in the name, the display name or the address."""
    query = _RECORDS.where(users.c.role == role) if role else _RECORDS
    for word in text.split():
        query = query.where(
            users.c.name_key.contains(word.casefold(), autoescape=True)
            | users.c.email.contains(word.lower(), autoescape=True)
            | users.c.display_name.icontains(word, autoescape=True)
        )
    with site.db.read() as conn:
        total = conn.execute(select(func.count()).select_from(query.subquery())).scalar_one()
        rows = conn.execute(query.order_by(users.c.id.desc()).limit(limit).offset(offset))
        return [AccountRecord(*row) for row in rows], total


def get(site: Site, user_id: int) -> AccountRecord:
    with site.db.read() as conn:
        return _record(conn, user_id)


def add(site: Site, admin: User, name: str, role: Role, email: str | None) -> tuple[AccountRecord, str]:
    """Works when sign-up is closed. Also returns the link that sets its password."""
    with site.db.write() as tx:
        record = _record(tx, accounts.create(tx, name, role=role, email=email).id)
        secret = links.issue(tx, record.id)
    _log("added an account", admin, record)
    return record, links.url(site, secret)


def change(site: Site, admin: User, user_id: int, role: Role | None, disabled: bool | None) -> AccountRecord:
    """A change ends the account's one-time links, which an instructor may hold. Disabling ends its sessions too."""
    with site.db.write() as tx:
        before = _record(tx, user_id)
        wanted = {"role": role, "disabled": disabled}
        changes = {name: value for name, value in wanted.items() if value not in (None, getattr(before, name))}
        if not changes:
            return before
        if user_id == admin.id:
            raise Conflict("You cannot disable your own account or change its role. Another admin can.")
        tx.execute(users.update().where(users.c.id == user_id).values(changes))
        for table in (password_links, sessions) if disabled else (password_links,):
            tx.execute(table.delete().where(table.c.user_id == user_id))
        record = _record(tx, user_id)
    _log("changed an account", admin, record)
    return record


def password_link(site: Site, admin: User, user_id: int) -> str:
    """It takes the place of any earlier link. The present password works until the link is used."""
    with site.db.write() as tx:
        record = _record(tx, user_id)
        if record.disabled:
            raise Conflict(f"{record.name} is disabled, so a link would not work. Enable the account first.")
        tx.execute(password_links.delete().where(password_links.c.user_id == user_id))
        secret = links.issue(tx, user_id)
    _log("made a password link", admin, record)
    return links.url(site, secret)


def _record(conn: Connection, user_id: int) -> AccountRecord:
    if row := conn.execute(_RECORDS.where(users.c.id == user_id)).first():
        return AccountRecord(*row)
    raise NotFound("There is no such account.")


def _log(action: str, admin: User, record: AccountRecord) -> None:
    facts = {"user_id": admin.id, "account_id": record.id, "role": record.role, "disabled": record.disabled}
    log.info("An admin %s.", action, extra={"facts": facts})
