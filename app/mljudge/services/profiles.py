"""All that a learner has achieved."""

from dataclasses import dataclass

from sqlalchemy import ColumnElement, func, select

from mljudge.db.tables.progress import badges, ledger
from mljudge.domain.user import User
from mljudge.services import leaderboard, points
from mljudge.services.activity import Activity, activity
from mljudge.services.practice import Overview, Search, Tally, tally
from mljudge.services.site import Site


@dataclass(frozen=True, slots=True)
class Badge:
    title: str
    description: str
    progress: int = 1
    goal: int = 1  # earned once `progress` reaches it


@dataclass(frozen=True, slots=True)
class Profile:
    points: int  # the sum of the next three
    problem_points: int
    bonus_points: int
    lesson_points: int
    bonuses: int  # problems solved in plain Python for a bonus
    rank: int | None
    problems: Tally
    difficulties: list[Tally]
    topics: list[Tally]
    badges: list[Badge]
    activity: Activity


def profile(site: Site, user: User) -> Profile:
    overview, days = Overview(site, user), activity(site, user)
    from_problems = ledger.c.source.startswith(points.problem_source(""))
    is_bonus = from_problems & (ledger.c.kind == points.BONUS)
    totals = select(
        _earned(from_problems), _earned(is_bonus), _earned(~from_problems), func.count().filter(is_bonus)
    ).where(ledger.c.user_id == user.id, ledger.c.amount > 0)
    with site.db.read() as conn:
        problem_points, bonus_points, lesson_points, bonuses = conn.execute(totals).one()
        granted = conn.scalars(select(badges.c.title).where(badges.c.user_id == user.id).order_by(badges.c.created_at))
        won = [Badge(title, "Win it in a lesson") for title in granted]
        rank = leaderboard.rank_of(conn, user)
    entries = overview.entries()
    problems = overview.overall()
    easy, medium, hard = (
        tally(level.capitalize(), Search(difficulty=level).among(entries)) for level in ("easy", "medium", "hard")
    )
    won += [Badge(each.title, "Finish the track") for each in overview.tracks if each.solved == each.total]
    milestones = [
        Badge(title, description, min(progress, goal), goal)
        for title, description, progress, goal in (
            ("First step", "Solve a problem", problems.solved, 1),
            ("Mini-batch", "Solve 10 problems", problems.solved, 10),
            ("Full epoch", "Solve 50 problems", problems.solved, 50),
            ("From scratch", "Earn 10 plain-Python bonuses", bonuses, 10),
            ("Hard margin", "Solve a hard problem", hard.solved, 1),
            ("Momentum", "Practise 7 days in a row", days.longest_streak, 7),
        )
    ]
    return Profile(
        points=problem_points + lesson_points,
        problem_points=problem_points - bonus_points,
        bonus_points=bonus_points,
        lesson_points=lesson_points,
        bonuses=bonuses,
        rank=rank,
        problems=problems,
        difficulties=[easy, medium, hard],
        topics=overview.topics(),
        badges=sorted(won + milestones, key=lambda badge: badge.progress < badge.goal),
        activity=days,
    )


def _earned(rows: ColumnElement[bool]) -> ColumnElement[int]:
    return func.coalesce(func.sum(ledger.c.amount).filter(rows), 0)
