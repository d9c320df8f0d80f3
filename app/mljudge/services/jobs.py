"""What services ask of the worker, which is built on them and so cannot be imported by them."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol, TypeVar

from sqlalchemy import Connection

from mljudge.domain.report import Feedback
from mljudge.domain.user import User

if TYPE_CHECKING:
    from mljudge.judge import Judge

T = TypeVar("T")

BACKGROUND = "background"  # the turn that goes only when no one else is waiting
GUESTS = "guests"
_TURNS_PER_ADDRESS = 4


def turn_of(user: User | None, address: str) -> str:
    """Whose share of the judge some work uses. Guests cost nothing to make, so those at one address share a few."""
    if user and not user.is_guest:
        return f"user {user.id}"
    return f"{GUESTS} {address} {user.id % _TURNS_PER_ADDRESS if user else 0}"


@dataclass(frozen=True, slots=True)
class Job:
    """A stored submission that is ready to be judged."""

    id: str
    turn: str
    version: str
    code: str
    feedback: Feedback


class Worker(Protocol):
    judge: "Judge"

    def schedule(self, turn: str, work: Callable[[], T]) -> Future[T]:
        """Does the work in this process, when its turn comes. It is not stored."""

    def backlog(self, turn: str) -> int:
        """How much scheduled work of this turn has yet to start."""

    def storing(self, tx: Connection, job: Job) -> None:
        """Called inside the transaction that stores a submission."""

    def stored(self, job: Job) -> None:
        """Called once that transaction is committed."""

    def is_judging(self, submission_id: str) -> bool:
        """In this process, that is."""
