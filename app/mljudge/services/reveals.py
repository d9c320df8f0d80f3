"""Hints, which are free, and the model solutions, which cost a problem's points until it is solved."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, Connection, Table, bindparam, exists, select

from mljudge.db.engine import upsert
from mljudge.db.prepared import Prepared
from mljudge.db.tables.progress import hint_counts, reveals, solves
from mljudge.domain.clock import now
from mljudge.domain.errors import Forbidden, NotFound
from mljudge.domain.imports import required_packages
from mljudge.domain.user import User
from mljudge.services import points
from mljudge.services.access import Permit
from mljudge.services.site import Site

_WITHHELD = "The model solutions are withheld while this problem is set as course work."
_HINT_COUNT = Prepared(
    select(hint_counts.c.revealed).where(
        hint_counts.c.user_id == bindparam("user"), hint_counts.c.problem == bindparam("slug")
    )
)


@dataclass(frozen=True, slots=True)
class Hints:
    items: list[str]  # those revealed so far
    total: int


@dataclass(frozen=True, slots=True)
class Cost:
    points: int
    bonus: int


@dataclass(frozen=True, slots=True)
class Solutions:
    """Exactly one of `solution`, `cost` and `withheld` is set."""

    solution: str | None = None
    numpy_solution: str | None = None
    plain_python: bool = False  # whether `solution` needs no package
    revealed: bool = False  # before the problem was solved
    cost: Cost | None = None  # of revealing them now
    withheld: str | None = None  # why they cannot be had at all


def hints(site: Site, user: User | None, permit: Permit) -> Hints:
    offered = permit.problem.hints if permit.hints else ()
    with site.db.read() as conn:
        row = user and _HINT_COUNT.first(conn, {"user": user.id, "slug": permit.problem.slug})
    return Hints(list(offered[: row.revealed if row else 0]), len(offered))


def reveal_hint(site: Site, user: User, permit: Permit) -> Hints:
    if not permit.hints:
        raise Forbidden("Hints are switched off while this problem is set as course work.")
    if not permit.problem.hints:
        raise NotFound("This problem has no hints.")
    with site.db.write() as tx:
        tx.execute(
            upsert(tx, hint_counts)
            .values(user_id=user.id, problem=permit.problem.slug, revealed=1)
            .on_conflict_do_update(
                index_elements=hint_counts.primary_key,
                set_={"revealed": hint_counts.c.revealed + 1},
                where=hint_counts.c.revealed < len(permit.problem.hints),
            )
        )
    return hints(site, user, permit)


def solutions(site: Site, user: User | None, permit: Permit) -> Solutions:
    problem = permit.problem
    if not permit.solution:
        return Solutions(withheld=_WITHHELD)
    if user:
        with site.db.read() as conn:
            revealed = _has_row(conn, reveals, user, permit)
            if revealed or _has_row(conn, solves, user, permit):
                plain_python = not required_packages(problem.solution)
                return Solutions(problem.solution, problem.numpy_solution, plain_python, revealed)
    return Solutions(cost=Cost(problem.points, problem.bonus))


def reveal_solutions(site: Site, user: User, permit: Permit) -> Solutions:
    if not permit.solution:
        raise Forbidden(_WITHHELD)
    slug = permit.problem.slug
    with site.db.write() as tx:
        if not _has_row(tx, solves, user, permit):
            # The ledger awards each kind once, so an award of nothing forfeits it.
            for kind in (points.SOLVED, points.BONUS):
                points.award(tx, user.id, points.problem_source(slug), kind, 0)
            tx.execute(
                upsert(tx, reveals).values(user_id=user.id, problem=slug, created_at=now()).on_conflict_do_nothing()
            )
    return solutions(site, user, permit)


def _row_of(table: Table, user: User, permit: Permit) -> ColumnElement[bool]:
    return (table.c.user_id == user.id) & (table.c.problem == permit.problem.slug)


def _has_row(conn: Connection, table: Table, user: User, permit: Permit) -> bool:
    return bool(conn.scalar(select(exists().where(_row_of(table, user, permit)))))
