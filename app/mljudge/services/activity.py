"""The days on which a learner practised, in their own time zone."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta
from zoneinfo import ZoneInfo

from sqlalchemy import select, union_all

from mljudge.db.tables.progress import ledger
from mljudge.db.tables.submissions import submissions
from mljudge.domain.clock import now
from mljudge.domain.user import User
from mljudge.services import points
from mljudge.services.site import Site

_DAY = timedelta(days=1)
_CALENDAR_WEEKS = 53


@dataclass(frozen=True, slots=True)
class Activity:
    today: date
    days: dict[date, int]  # submissions and lesson awards, on each day that had any
    streak: int  # days in a row up to today, or up to yesterday while today can still be kept
    longest_streak: int

    @classmethod
    def of(cls, days: dict[date, int], today: date) -> "Activity":
        runs: dict[date, int] = {}
        for day in sorted(days):
            runs[day] = runs.get(day - _DAY, 0) + 1
        return cls(today, days, runs.get(today) or runs.get(today - _DAY, 0), max(runs.values(), default=0))

    def weeks(self) -> list[list[date]]:
        """The past year, in weeks from Monday. The last ends today."""
        first = self.today - timedelta(weeks=_CALENDAR_WEEKS - 1, days=self.today.weekday())
        days = [first + index * _DAY for index in range((self.today - first).days + 1)]
        return [days[start : start + 7] for start in range(0, len(days), 7)]


def activity(site: Site, user: User) -> Activity:
    zone = ZoneInfo(user.timezone)
    moments = union_all(
        select(submissions.c.created_at).where(submissions.c.user_id == user.id),
        select(ledger.c.created_at).where(
            ledger.c.user_id == user.id, ~ledger.c.source.startswith(points.problem_source(""))
        ),
    )
    with site.db.read() as conn:
        days = Counter(moment.astimezone(zone).date() for moment in conn.scalars(moments).all())
    return Activity.of(dict(sorted(days.items())), now().astimezone(zone).date())
