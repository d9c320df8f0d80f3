"""What has been earned. Each award is a row in the ledger, and its key lets it be made only once."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, select

from mljudge.db.engine import upsert
from mljudge.db.tables.accounts import users
from mljudge.db.tables.progress import badges, ledger, solves
from mljudge.domain.clock import now
from mljudge.domain.problem import Problem
from mljudge.domain.user import User
from mljudge.services.site import Site

SOLVED = "solved"
BONUS = "bonus"

_SOLVED_PLAINLY = select(solves.c.plain_python).where(
    solves.c.user_id == bindparam("user"), solves.c.problem == bindparam("slug")
)


def problem_source(slug: str) -> str:
    return f"problem:{slug}"


def award(tx: Connection, user_id: int, source: str, kind: str, amount: int) -> int:
    """Returns what is newly earned. An award of 0 forfeits any later one."""
    row = {"user_id": user_id, "source": source, "kind": kind, "amount": amount, "created_at": now()}
    if not tx.execute(upsert(tx, ledger).on_conflict_do_nothing().returning(ledger.c.amount), row).scalar():
        return 0
    tx.execute(users.update().where(users.c.id == user_id).values(points=users.c.points + amount))
    return amount


def record_solve(
    tx: Connection, user_id: int, problem: Problem, plain_python: bool, solved_at: datetime
) -> tuple[int, int]:
    """Returns the points and the bonus that are newly earned."""
    was_plain = tx.execute(_SOLVED_PLAINLY, {"user": user_id, "slug": problem.slug}).scalar()
    source, earned, bonus = problem_source(problem.slug), 0, 0
    if was_plain is None:
        row = {"user_id": user_id, "problem": problem.slug, "solved_at": solved_at, "plain_python": plain_python}
        tx.execute(upsert(tx, solves).on_conflict_do_nothing(), row)
        earned = award(tx, user_id, source, SOLVED, problem.points)
    if plain_python and not was_plain:
        theirs = solves.update().where(solves.c.user_id == user_id, solves.c.problem == problem.slug)
        tx.execute(theirs.values(plain_python=True))
    if plain_python and problem.bonus:  # an edit may have added a bonus since they last solved it
        bonus = award(tx, user_id, source, BONUS, problem.bonus)
    return earned, bonus


def solved(site: Site, user: User | None) -> dict[str, bool]:
    """The slugs in the order of solving, each with whether plain Python has solved it."""
    if user is None:
        return {}
    query = select(*solves.c["problem", "plain_python"]).where(solves.c.user_id == user.id).order_by(solves.c.solved_at)
    with site.db.read() as conn:
        return dict(conn.execute(query).all())


def grant_badge(tx: Connection, user_id: int, badge: str, title: str) -> bool:
    """Returns whether it is new."""
    insert = upsert(tx, badges).values(user_id=user_id, badge=badge, title=title, created_at=now())
    return tx.execute(insert.on_conflict_do_nothing().returning(badges.c.badge)).first() is not None
