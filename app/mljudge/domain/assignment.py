"""An assignment, and the deadlines and attempts that it gives each student."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Literal
from zoneinfo import ZoneInfo

Kind = Literal["graded", "practice"]
ItemKind = Literal["problem", "lesson"]

WHY_PRACTICE = (
    "A public problem is open to any guest, who can submit to it without limit and read its solution. "
    "So it can only be assigned as practice, which counts for completion."
)


@dataclass(frozen=True, slots=True)
class Item:
    kind: ItemKind
    slug: str
    weight: float = 1

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.slug}"


@dataclass(frozen=True, slots=True)
class LateStep:
    """Work that is at most this late keeps `percent` of its credit."""

    days: int
    hours: int
    percent: float


@dataclass(frozen=True, slots=True)
class Shown:
    """The help that students get on a graded problem until its secrets are released."""

    hints: bool = True
    mistakes: bool = True
    counterexamples: bool = False
    solution_value: bool = False


@dataclass(frozen=True, slots=True)
class Extension:
    due: datetime | None = None
    extra_attempts: int = 0


NO_EXTENSION = Extension()


@dataclass(frozen=True, slots=True)
class Terms:
    """What holds for one student. A deadline is the last second that it includes."""

    deadlines: tuple[tuple[datetime, float], ...]  # each with the share of credit that it keeps, the due time first
    attempts: int | None

    @property
    def due(self) -> datetime:
        return self.deadlines[0][0]

    @property
    def closes(self) -> datetime:
        return self.deadlines[-1][0]

    def share_at(self, received_at: datetime) -> float:
        return next((share for deadline, share in self.deadlines if not has_passed(deadline, received_at)), 0.0)


def has_passed(deadline: datetime, now: datetime) -> bool:
    return now >= first_instant_after(deadline)


def first_instant_after(deadline: datetime) -> datetime:
    return deadline + timedelta(seconds=1)


@dataclass(frozen=True, slots=True, kw_only=True)
class Assignment:
    title: str
    opens: datetime
    due: datetime
    items: tuple[Item, ...]
    description: str = ""
    kind: Kind = "graded"
    points: float = 100
    late: tuple[LateStep, ...] = ()
    attempts: int | None = None
    partial_credit: bool = False
    count_bonus: bool = False
    show: Shown = Shown()
    release: bool = True  # whether the secrets of graded work end with its last deadline

    def terms(self, zone: ZoneInfo, extension: Extension = NO_EXTENSION) -> Terms:
        due = max(self.due, extension.due or self.due)
        # A day late is the same time on the next day's clock, which is not always 24 hours on.
        late = (
            ((due.astimezone(zone) + timedelta(days=step.days)).astimezone(UTC) + timedelta(hours=step.hours), step)
            for step in self.late
        )
        deadlines = ((due, 1.0), *((deadline, step.percent / 100) for deadline, step in late))
        return Terms(deadlines, self.attempts and self.attempts + extension.extra_attempts)

    def worth(self, item: Item) -> float:
        return self.points * item.weight / sum(other.weight for other in self.items)
