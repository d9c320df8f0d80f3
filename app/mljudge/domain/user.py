from dataclasses import dataclass
from typing import Literal

Role = Literal["learner", "instructor", "admin"]


@dataclass(frozen=True, slots=True)
class User:
    """An account, or a guest who has begun to solve without one."""

    id: int
    name: str | None  # what one signs in with; a guest has none
    display_name: str
    email: str | None
    role: Role
    is_guest: bool
    timezone: str
    on_leaderboard: bool
    points: int

    @property
    def is_admin(self) -> bool:
        return self.role == "admin"

    @property
    def can_teach(self) -> bool:
        return self.role != "learner"
