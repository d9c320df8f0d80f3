"""What has been earned. Each award is a row in the ledger, and its key lets it be made only once."""

from datetime import datetime

from sqlalchemy import Connection, bindparam, select

from mljudge.db.engine import insert_new
from mljudge.db.prepared import Prepared
from mljudge.db.tables.accounts import users
from mljudge.db.tables.progress import badges, ledger, solves
from mljudge.domain.clock import now
from mljudge.domain.problem import Problem
from mljudge.domain.user import User
from mljudge.services.site import Site

SOLVED = "solved"
BONUS = "bonus"

_THEIRS = solves.c.user_id == bindparam("user")
_SOLVE = (_THEIRS, solves.c.problem == bindparam("slug"))
_SOLVED = Prepared(select(*solves.c["problem", "plain_python"]).where(_THEIRS).order_by(solves.c.solved_at))
_SOLVED_PLAINLY = Prepared(select(solves.c.plain_python).where(*_SOLVE))
_MARK_PLAIN = Prepared(solves.update().where(*_SOLVE).values(plain_python=True))
_ADD_POINTS = Prepared(
    users.update().where(users.c.id == bindparam("user")).values(points=users.c.points + bindparam("amount"))
)
_NEW_AWARD, _NEW_SOLVE, _NEW_BADGE = map(insert_new, (ledger, solves, badges))


def problem_source(slug: str) -> str:
    return f"problem:{slug}"


def award(tx: Connection, user_id: int, source: str, kind: str, amount: int) -> int:
    """Returns what is newly earned. An award of 0 forfeits any later one."""
    row = {"user_id": user_id, "source": source, "kind": kind, "amount": amount, "created_at": now()}
    if not _NEW_AWARD.run(tx, row) or not amount:
        return 0
    _ADD_POINTS.run(tx, {"user": user_id, "amount": amount})
    return amount


def record_solve(
    tx: Connection, user_id: int, problem: Problem, plain_python: bool, solved_at: datetime
) -> tuple[int, int]:
    """Returns the points and the bonus that are newly earned."""
    before = _SOLVED_PLAINLY.first(tx, {"user": user_id, "slug": problem.slug})
    source, earned, bonus = problem_source(problem.slug), 0, 0
    if before is None:
        row = {"user_id": user_id, "problem": problem.slug, "solved_at": solved_at, "plain_python": plain_python}
        _NEW_SOLVE.run(tx, row)
        earned = award(tx, user_id, source, SOLVED, problem.points)
    elif plain_python and not before.plain_python:
        _MARK_PLAIN.run(tx, {"user": user_id, "slug": problem.slug})
    if plain_python and problem.bonus:  # an edit may have added a bonus since they last solved it
        bonus = award(tx, user_id, source, BONUS, problem.bonus)
    return earned, bonus


def solved(site: Site, user: User | None) -> dict[str, bool]:
    """The slugs in the order of solving, each with whether plain Python has solved it."""
    if user is None:
        return {}
    with site.db.read() as conn:
        return dict(_SOLVED.run(conn, {"user": user.id}))


def grant_badge(tx: Connection, user_id: int, badge: str, title: str) -> bool:
    """Returns whether it is new."""
    row = {"user_id": user_id, "badge": badge, "title": title, "created_at": now()}
    return bool(_NEW_BADGE.run(tx, row))
