"""A visitor can solve at once, as a guest. What they did becomes their account's when they sign in."""

from dataclasses import replace
from textwrap import indent

from sqlalchemy import Column, Connection, Table, UniqueConstraint, exists, func, select

from mljudge.db.engine import lock
from mljudge.db.tables import all_tables
from mljudge.db.tables.accounts import users
from mljudge.db.tables.progress import ledger, solves
from mljudge.db.tables.submissions import drafts, submissions
from mljudge.domain.clock import now
from mljudge.domain.errors import NotSignedIn
from mljudge.domain.user import User
from mljudge.services import quotas
from mljudge.services.site import Site

_GUESTS_PER_HOUR = 2000  # from one address
_OTHER_DRAFT = "# When you signed in, you also had this older draft. Delete it if you do not need it."


def check_allowed(site: Site) -> None:
    if not site.settings.signup_open:
        raise NotSignedIn("Sign in first: this site is for people with an account.")


def create(site: Site, address: str) -> User:
    check_allowed(site)
    with site.db.write() as tx:
        quotas.spend(tx, f"guests from {address}", _GUESTS_PER_HOUR, 3600, "Too many new guests from your network.")
        insert = users.insert().values(display_name="Guest", is_guest=True, created_at=now())
        guest_id = tx.execute(insert.returning(users.c.id)).scalar_one()
    return User(guest_id, None, "Guest", None, "learner", True, "UTC", True, 0)


def merge(tx: Connection, visitor: User | None, account: User) -> User:
    """Moves a guest's rows, in every table with a `user_id`, then deletes the guest. Nothing is earned twice."""
    if not visitor or not visitor.is_guest:
        return account
    for user_id in sorted((visitor.id, account.id)):
        lock(tx, f"user {user_id}")
    _reconcile(tx, visitor.id, account.id)
    _combine_drafts(tx, visitor.id, account.id)
    for table in all_tables():
        if "user_id" in table.c and table.info.get("follows_guest", True):
            _move(tx, table, visitor.id, account.id)
    tx.execute(users.delete().where(users.c.id == visitor.id))
    earned = select(func.coalesce(func.sum(ledger.c.amount), 0)).where(ledger.c.user_id == account.id)
    recount = users.update().where(users.c.id == account.id).values(points=earned.scalar_subquery())
    return replace(account, points=tx.execute(recount.returning(users.c.points)).scalar_one())


def _reconcile(tx: Connection, guest_id: int, account_id: int) -> None:
    """Where keeping one of two rows is not enough."""
    tx.execute(submissions.update().where(submissions.c.user_id == guest_id).values(idempotency_key=None))

    theirs = solves.alias()
    plain = select(theirs.c.problem).where(theirs.c.user_id == guest_id, theirs.c.plain_python)
    solved_by_both = solves.update().where(solves.c.user_id == account_id, solves.c.problem.in_(plain))
    tx.execute(solved_by_both.values(plain_python=True))


def _combine_drafts(tx: Connection, guest_id: int, account_id: int) -> None:
    """Where both have a draft, the newer goes on. No one is asked, so the older is kept below it, in comments."""
    owners, twin = (guest_id, account_id), drafts.alias()
    shared = exists().where(
        twin.c.problem == drafts.c.problem, twin.c.user_id.in_(owners), twin.c.user_id != drafts.c.user_id
    )
    pairs = select(drafts).where(drafts.c.user_id.in_(owners), shared).order_by(drafts.c.problem, drafts.c.updated_at)
    rows = tx.execute(pairs).all()
    for older, newer in zip(rows[::2], rows[1::2], strict=True):
        code = newer.code
        in_history = exists().where(
            submissions.c.user_id.in_(owners), submissions.c.problem == older.problem, submissions.c.code == older.code
        )
        if older.code.strip() not in code and not tx.scalar(select(in_history)):
            code = f"{code.rstrip()}\n\n\n{_OTHER_DRAFT}\n{indent(older.code, '# ')}"
        # A revision above both, so that a tab which holds either is seen to be stale.
        both = drafts.update().where(drafts.c.user_id.in_(owners), drafts.c.problem == newer.problem)
        tx.execute(both.values(code=code, revision=older.revision + newer.revision))


def _move(tx: Connection, table: Table, guest_id: int, account_id: int) -> None:
    """Of two rows that would clash, the account's stays, unless `updated_at` shows the guest's to be newer."""
    rival = table.alias()
    move = table.update().where(table.c.user_id == guest_id)
    for key in _unique_keys(table):
        clash = [rival.c[column.name] == column for column in key]
        if "updated_at" in table.c:
            newer = exists().where(rival.c.user_id == guest_id, rival.c.updated_at > table.c.updated_at, *clash)
            tx.execute(table.delete().where(table.c.user_id == account_id, newer))
        move = move.where(~exists().where(rival.c.user_id == account_id, *clash))
    tx.execute(move.values(user_id=account_id))


def _unique_keys(table: Table) -> list[list[Column[object]]]:
    """The other columns of each unique key that holds `user_id`."""
    keys = [
        table.primary_key.columns,
        *(constraint.columns for constraint in table.constraints if isinstance(constraint, UniqueConstraint)),
        *(index.columns for index in table.indexes if index.unique),
    ]
    return [[column for column in key if column.name != "user_id"] for key in keys if "user_id" in key]
