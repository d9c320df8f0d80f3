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
    ranked = (
        select(
            func.rank().over(order_by=users.c.points.desc()).label("place"), *users.c["display_name", "points", "id"]
        )
        .where(_LISTED)
        .order_by(users.c.points.desc(), users.c.id)
        .limit(limit)
        .offset(offset)
        .subquery()
    )
    solved = select(func.count()).where(solves.c.user_id == ranked.c.id).scalar_subquery()
    with site.db.read() as conn:
        rows = conn.execute(select(ranked, solved).order_by(ranked.c.place, ranked.c.id))
        return Leaderboard(
            [
                Standing(rank, name, points, count, bool(user and user.id == id_))
                for rank, name, points, id_, count in rows
            ],
            conn.execute(select(func.count()).where(_LISTED)).scalar_one(),
            rank_of(conn, user) if user else None,
        )


def rank_of(conn: Connection, user: User) -> int | None:
    points = conn.scalar(select(users.c.points).where(_LISTED, users.c.id == user.id))
    if points is None:
        return None
    return conn.execute(select(func.count()).where(_LISTED, users.c.points > points)).scalar_one() + 1
