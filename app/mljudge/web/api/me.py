from typing import Annotated

from fastapi import APIRouter, Path
from pydantic import BaseModel

from mljudge.domain.user import Role
from mljudge.services import points, tokens
from mljudge.web.api.shapes import Body, Page, Text
from mljudge.web.dependencies import Account, CurrentSite, Known

router = APIRouter(tags=["You"])


class Me(BaseModel):
    name: str | None
    display_name: str
    role: Role
    is_guest: bool
    points: int
    solved: list[str]


class TokenRequest(Body):
    label: Text = ""


class NewToken(BaseModel):
    token: str


@router.get("/me")
def get_me(site: CurrentSite, user: Known) -> Me:
    return Me(
        name=user.name,
        display_name=user.display_name,
        role=user.role,
        is_guest=user.is_guest,
        points=user.points,
        solved=list(points.solved(site, user)),
    )


@router.get("/tokens")
def list_tokens(site: CurrentSite, user: Account) -> Page[tokens.Token]:
    items = tokens.list_for(site, user)
    return Page(items=items, total=len(items))


@router.post("/tokens", status_code=201)
def create_token(site: CurrentSite, user: Account, body: TokenRequest) -> NewToken:
    """This is the only time that the token is shown."""
    return NewToken(token=tokens.create(site, user, body.label))


@router.delete("/tokens/{id}", status_code=204)
def revoke_token(site: CurrentSite, user: Account, id: Annotated[int, Path(ge=0, lt=2**31)]) -> None:
    tokens.revoke(site, user, id)
