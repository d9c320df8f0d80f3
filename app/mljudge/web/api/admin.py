from typing import Annotated

from fastapi import APIRouter, Path, Query
from pydantic import BaseModel

from mljudge.domain.user import Role
from mljudge.services import administration, monitoring, tally
from mljudge.services.administration import AccountRecord
from mljudge.web.api.shapes import Body, Limit, Offset, Page, Text
from mljudge.web.dependencies import Admin, CurrentSite

router = APIRouter(prefix="/admin", tags=["Admin"])

UserId = Annotated[int, Path(ge=0, lt=2**31)]
Search = Annotated[Text, Query(max_length=200, description="Words from a name or an address.")]


class SiteStatus(BaseModel):
    queue: monitoring.Queue
    processes: list[monitoring.Process]
    verdicts: dict[str, int]
    signup_open: bool


class NewAccount(Body):
    name: Text
    role: Role = "learner"
    email: Text | None = None


class AccountChange(Body):
    role: Role | None = None
    disabled: bool | None = None


class PasswordLink(BaseModel):
    link: str


class AddedAccount(PasswordLink):
    user: AccountRecord


@router.get("/status")
def get_status(site: CurrentSite, admin: Admin) -> SiteStatus:
    """The queue, the running processes, and how many of each verdict there have been."""
    status = monitoring.status(site)
    verdicts = {verdict: int(amount) for verdict, amount in status.tallies[tally.VERDICTS].items()}
    return SiteStatus(
        queue=status.queue, processes=status.processes, verdicts=verdicts, signup_open=site.settings.signup_open
    )


@router.get("/users")
def list_users(
    site: CurrentSite, admin: Admin, q: Search = "", role: Role | None = None, limit: Limit = 100, offset: Offset = 0
) -> Page[AccountRecord]:
    items, total = administration.search(site, q, role, limit, offset)
    return Page(items=items, total=total)


@router.post("/users", status_code=201)
def add_user(site: CurrentSite, admin: Admin, body: NewAccount) -> AddedAccount:
    """Works when sign-up is closed. The link sets the password, once."""
    user, link = administration.add(site, admin, body.name, body.role, body.email)
    return AddedAccount(user=user, link=link)


@router.patch("/users/{id}")
def change_user(site: CurrentSite, admin: Admin, id: UserId, body: AccountChange) -> AccountRecord:
    return administration.change(site, admin, id, body.role, body.disabled)


@router.post("/users/{id}/password-link", status_code=201)
def make_password_link(site: CurrentSite, admin: Admin, id: UserId) -> PasswordLink:
    return PasswordLink(link=administration.password_link(site, admin, id))
