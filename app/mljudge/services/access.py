"""Who may see, run, submit and edit a problem, and what its feedback reveals. No other module decides any of it."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, and_

from mljudge.db.tables.problems import problems
from mljudge.domain.errors import NotFound
from mljudge.domain.problem import Problem
from mljudge.domain.report import Feedback
from mljudge.domain.user import User
from mljudge.services import catalogue
from mljudge.services.catalogue import Listing
from mljudge.services.site import Site


@dataclass(frozen=True, slots=True)
class Permit:
    """Leave for one user to open, run and keep a draft of one problem."""

    listing: Listing
    problem: Problem
    feedback: Feedback = field(default_factory=Feedback)
    hints: bool = True
    mistakes: bool = True  # the sentence that names a mistake
    solution: bool = True  # once it is solved, or at the cost of its points
    context: str | None = None  # what a submission counts toward


def visible_problems(user: User | None) -> ColumnElement[bool]:
    """The rows of `problems` that this user's lists show."""
    return and_(problems.c.published, problems.c.course_id.is_(None))


def visible(site: Site, user: User | None) -> list[Listing]:
    with site.db.read() as conn:
        return [Listing(*row) for row in conn.execute(catalogue.LISTINGS.where(visible_problems(user)))]


def permit(site: Site, user: User | None, slug: str) -> Permit:
    """A problem that is hidden from this user is NotFound, just as one that does not exist."""
    with site.db.read() as conn:
        listing = catalogue.listing(conn, slug)
        if not listing or not ((listing.published and listing.course_id is None) or may_edit(conn, user, listing)):
            raise no_such_problem(slug)
    return Permit(listing, catalogue.load(site, listing.version))


def admit(tx: Connection, user: User, permit: Permit, received_at: datetime) -> Permit:
    """Has the last word on a submission, in the transaction that stores it. The user's others wait meanwhile."""
    return permit


def may_read_submission(conn: Connection, user: User, submission: Row[Any]) -> bool:
    return bool(submission.user_id == user.id) or user.is_admin


def may_edit(conn: Connection, user: User | None, listing: Listing) -> bool:
    """A problem that came from a file has no owner, and serves the whole site: only an admin changes it."""
    return user is not None and user.can_teach and (user.is_admin or listing.owner_id == user.id)


def no_such_problem(slug: str) -> NotFound:
    return NotFound(f"There is no problem called {slug[:100]!r}.")
