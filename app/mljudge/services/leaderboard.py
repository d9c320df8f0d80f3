"""Accounts by points. Guests, and those who have opted out, neither appear nor count towards anyone's rank."""

from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from mljudge.db.tables.accounts import users
from mljudge.db.tables.progress import solves
from mljudge.domain.user import User
from mljudge.services.site import Site

_LISTED = users.c.on_leaderboard & ~users.c.is_guest & ~users.c.disabled & (users.c.points > 0)


@dataclass(frozen=True, slots=True)
class Standing:
    rank: int  # equal points share one
    name: str
    points: int
    solved: int
    is_you: bool


@dataclass(frozen=True, slots=True)
class Leaderboard:
    items: list[Standing]
    total: int
    your_rank: int | None


def page(site: Site, user: User | None, limit: int, offset: int) -> Leaderboard:
    you, order = user and user.id, (users.c.points.desc(), users.c.id)
    shown = select(users.c.id).where(_LISTED).order_by(*order).limit(limit).offset(offset).correlate(None)
    solved = select(func.count()).where(solves.c.user_id == users.c.id).label("solved")
    query = select(*users.c["id", "display_name", "points"], solved).where(users.c.id.in_(shown)).order_by(*order)
    with site.db.read() as conn:
        rows = conn.execute(query).all()
        ranks = {rows[0].points: _rank(conn, rows[0].points)} if rows else {}  # a tie may begin on an earlier page
        items = [
            Standing(ranks.setdefault(row.points, place), row.display_name, row.points, row.solved, row.id == you)
            for place, row in enumerate(rows, offset + 1)
        ]
        total = conn.execute(select(func.count()).where(_LISTED)).scalar_one()
        return Leaderboard(items, total, rank_of(conn, user) if user else None)


def rank_of(conn: Connection, user: User) -> int | None:
    points = conn.scalar(select(users.c.points).where(_LISTED, users.c.id == user.id))
    return None if points is None else _rank(conn, points)


def _rank(conn: Connection, points: int) -> int:
    return conn.execute(select(func.count()).where(_LISTED, users.c.points > points)).scalar_one() + 1
