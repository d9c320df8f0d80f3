"""Accounts: making, finding and changing them, and proving who one is."""

import re
import unicodedata
from dataclasses import fields
from functools import cache
from itertools import count
from typing import Any
from zoneinfo import available_timezones

from email_validator import EmailNotValidError, validate_email
from sqlalchemy import ColumnElement, Connection, select

from mljudge.db.engine import lock, upsert
from mljudge.db.tables.accounts import password_links, sessions, users
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, Forbidden, InvalidInput, NotFound, NotSignedIn
from mljudge.domain.user import Role, User
from mljudge.services import credentials, guests, quotas
from mljudge.services.site import Site

USER_COLUMNS = [users.c[field.name] for field in fields(User)]
MAX_NAME_LENGTH = 64
MAX_DISPLAY_NAME_LENGTH = 200

_NAME = re.compile(r"\w[\w .@+'-]*")
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")  # of a terminal, and of the direction of text
_SIGN_UPS_PER_HOUR = 1000  # from one address, which may be a whole lecture hall
_GUESS_WINDOW_S = 10 * 60
_TAKEN_ADDRESS = "That e-mail address already has an account."


def create(
    tx: Connection,
    name: str,
    *,
    role: Role = "learner",
    email: str | None = None,
    display_name: str | None = None,
    timezone: str = "UTC",
) -> User:
    """The account has no password yet."""
    name = _valid_name(name)
    details = _valid_details(display_name=display_name or name, email=email, timezone=timezone)
    insert = upsert(tx, users).values(name=name, name_key=_key(name), role=role, created_at=now(), **details)
    if row := tx.execute(insert.on_conflict_do_nothing().returning(*USER_COLUMNS)).first():
        return User(*row)
    raise Conflict(f"The name {name} is taken." if _is_taken(tx, name) else _TAKEN_ADDRESS)


def free_name(tx: Connection, wanted: str) -> str:
    """A valid name that no one has, as near to `wanted` as may be."""
    stem = re.sub(r"[^\w.-]+", "-", unicodedata.normalize("NFKC", wanted))[: MAX_NAME_LENGTH - 8].strip(".-") or "user"
    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in names if not _is_taken(tx, name))


def by_id(conn: Connection, user_id: int) -> User | None:
    return _first(conn, users.c.id == user_id)


def by_name(conn: Connection, name: str) -> User | None:
    return _first(conn, users.c.name_key == _key(name))


def find(conn: Connection, name_or_email: str) -> User | None:
    """An address comes first, so that taking it as a name gains nothing."""
    return _first(conn, users.c.email == name_or_email.strip().lower()) or by_name(conn, name_or_email)


def named(site: Site, name: str) -> User:
    with site.db.read() as conn:
        if user := find(conn, name):
            return user
    raise NotFound(f"There is no user called {name}. `mljudge user add` makes one.")


def sign_up(
    site: Site,
    name: str,
    password: str,
    *,
    address: str,
    visitor: User | None = None,
    email: str | None = None,
    timezone: str = "UTC",
) -> User:
    """If `visitor` is a guest, their progress comes with them."""
    if not site.settings.signup_open:
        raise Forbidden("Sign-up is closed on this site. Ask your instructor for an account.")
    with site.db.write() as tx:
        quotas.spend(tx, f"sign-ups from {address}", _SIGN_UPS_PER_HOUR, 3600, "Too many sign-ups from your network.")
    password_hash = credentials.hash_password(password)
    with site.db.write() as tx:
        _refuse_lookalike(tx, _valid_name(name), f"The name {name} is taken.")
        _refuse_lookalike(tx, _valid_details(email=email)["email"], _TAKEN_ADDRESS)
        # The zone is the browser's guess, in a hidden field: an odd one is no reason to refuse.
        user = create(tx, name, email=email, timezone=timezone if timezone in zones() else "UTC")
        set_password_hash(tx, user, password_hash)
        return guests.merge(tx, visitor, user)


def sign_in(site: Site, name_or_email: str, password: str, *, address: str, visitor: User | None = None) -> User:
    """If `visitor` is a guest, their progress comes with them."""
    with site.db.read() as conn:
        user = find(conn, name_or_email)
    # Only wrong guesses count, and mostly against the name, so a class behind one address is not locked out.
    who = user.id if user else credentials.digest(_key(name_or_email))
    limits = {f"guesses from {address}": 1000, f"guesses at {who}": 100, f"guesses at {who} from {address}": 10}
    if not _guess(site, user, password, limits) or not user:
        raise NotSignedIn("The name or the password is wrong.")
    with site.db.write() as tx:
        if tx.execute(select(users.c.disabled).where(users.c.id == user.id)).scalar():
            raise Forbidden("This account has been disabled.")
        return guests.merge(tx, visitor, user)


def confirm_password(site: Site, user: User, password: str) -> None:
    if not _guess(site, user, password, {f"confirmations by {user.id}": 10}):
        raise InvalidInput("That is not your current password.")


def change_password(site: Site, user: User, current: str, new: str) -> None:
    confirm_password(site, user, current)
    password_hash = credentials.hash_password(new)
    with site.db.write() as tx:
        set_password_hash(tx, user, password_hash)


def set_password_hash(tx: Connection, user: User, password_hash: str) -> None:
    """Ends every session and every one-time link."""
    tx.execute(users.update().where(users.c.id == user.id).values(password_hash=password_hash))
    for table in (sessions, password_links):
        tx.execute(table.delete().where(table.c.user_id == user.id))


def update(site: Site, user: User, **changes: Any) -> User:
    """Takes columns of `users`, such as display_name, email, timezone and on_leaderboard. An empty email removes it."""
    if not (changes := _valid_details(**changes)):
        return user
    with site.db.write() as tx:
        if email := changes.get("email"):
            lock(tx, f"email {email}")
            _refuse_lookalike(tx, email, _TAKEN_ADDRESS, user)
        if "role" in changes:  # an instructor may hold a link to this account, from a roster
            tx.execute(password_links.delete().where(password_links.c.user_id == user.id))
        change = users.update().where(users.c.id == user.id).values(changes)
        return User(*tx.execute(change.returning(*USER_COLUMNS)).one())


def valid_email(text: str) -> str:
    try:
        return validate_email(text.strip(), check_deliverability=False, test_environment=True).normalized.lower()
    except EmailNotValidError as error:
        raise InvalidInput(f"That is not an e-mail address. {error}") from error


def _guess(site: Site, user: User | None, password: str, limits: dict[str, int]) -> bool:
    """A guess is counted before it is tried, or many at once would all get through."""
    with site.db.write() as tx:
        for key, limit in limits.items():
            quotas.spend(tx, key, limit, _GUESS_WINDOW_S, "Too many wrong passwords.")
        stored = tx.execute(select(users.c.password_hash).where(users.c.id == user.id)).scalar() if user else None
    if not credentials.password_matches(stored, password):
        return False
    with site.db.write() as tx:
        for key in limits:
            quotas.refund(tx, key)
    return True


def _first(conn: Connection, condition: ColumnElement[bool]) -> User | None:
    row = conn.execute(select(*USER_COLUMNS).where(condition)).first()
    return User(*row) if row else None


def _refuse_lookalike(conn: Connection, text: str | None, refusal: str, own: User | None = None) -> None:
    """Either a name or an address signs in, so taking another's name as one's address would lock them out."""
    if text and (holder := find(conn, text)) and not (own and holder.id == own.id):
        raise Conflict(refusal)


def _key(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def _is_taken(conn: Connection, name: str) -> bool:
    return conn.execute(select(users.c.id).where(users.c.name_key == _key(name))).first() is not None


def _valid_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFKC", name).split())
    if len(name) > MAX_NAME_LENGTH or not _NAME.fullmatch(name):
        raise InvalidInput(
            f"A name starts with a letter or a digit, and has up to {MAX_NAME_LENGTH} letters, digits, spaces"
            " or any of . _ - + ' @"
        )
    return name


def _valid_details(**details: Any) -> dict[str, Any]:
    if "display_name" in details:
        shown = details["display_name"] = " ".join(_CONTROLS.sub(" ", details["display_name"]).split())
        if len(shown) > MAX_DISPLAY_NAME_LENGTH or not any(map(str.isprintable, shown.replace(" ", ""))):
            raise InvalidInput(f"A display name needs 1 to {MAX_DISPLAY_NAME_LENGTH} characters.")
    if "email" in details:
        details["email"] = valid_email(details["email"]) if (details["email"] or "").strip() else None
    if details.get("timezone", "UTC") != "UTC" and details["timezone"] not in zones():
        raise InvalidInput("That is not a time zone. Use a name such as Europe/London.")
    return details


zones = cache(available_timezones)
