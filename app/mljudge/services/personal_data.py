"""Export and deletion of all that the site holds on one person.

Both follow the foreign keys, so a new table is covered as soon as it points at `users`: the rows that deleting the
account would cascade to are the rows that are exported.
"""

from collections.abc import Iterator
from typing import Any

from pydantic_core import to_json
from sqlalchemy import Column, ColumnElement, Table, delete, or_, select

from mljudge.db.engine import lock
from mljudge.db.tables import all_tables
from mljudge.db.tables.accounts import users
from mljudge.domain.user import User
from mljudge.services import accounts
from mljudge.services.courses.deletion import before_deleting_account
from mljudge.services.site import Site


def export(site: Site, user: User) -> bytes:
    """A JSON object with a list of rows for each table."""
    data = {}
    with site.db.read() as conn:
        for table in all_tables():
            if not table.info.get("private") and (links := list(_links_to(user, table))):
                rows = conn.execute(select(*filter(_is_exported, table.c)).where(or_(*links)))
                names = list(map(str, rows.keys()))  # plain strings, which are far quicker to write as JSON
                data[table.name] = [dict(zip(names, row, strict=True)) for row in rows.all()]
    return to_json(data, indent=2)


def delete_account(site: Site, user: User, password: str) -> None:
    if not user.is_guest:
        accounts.confirm_password(site, user, password)
    with site.db.write() as tx:
        lock(tx, f"user {user.id}")
        before_deleting_account(tx, user)
        tx.execute(delete(users).where(users.c.id == user.id))


def _links_to(user: User, table: Table) -> Iterator[ColumnElement[bool]]:
    """Each condition under which a row of `table` belongs to the user."""
    if table is users:
        yield users.c.id == user.id
    for key in table.foreign_keys:
        if key.ondelete == "CASCADE" and (links := list(_links_to(user, key.column.table))):
            yield key.parent.in_(select(key.column).where(or_(*links)))


def _is_exported(column: Column[Any]) -> bool:
    return not (column.name.endswith("hash") or column.info.get("private"))
