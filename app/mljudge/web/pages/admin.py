"""The admin's pages: accounts, and the queue with its workers."""

from math import ceil
from typing import Annotated, Any, Literal, get_args

from fastapi import APIRouter, Form, Query, Request, Response

from mljudge.domain.errors import Conflict, InvalidInput, MLJudgeError
from mljudge.domain.user import Role
from mljudge.services import administration
from mljudge.web.api.admin import Search, UserId, get_status
from mljudge.web.dependencies import Admin, CurrentSite
from mljudge.web.errors import status_of
from mljudge.web.pages.forms import Field
from mljudge.web.pages.rendering import redirect, render

router = APIRouter(prefix="/admin")

PAGE_SIZE = 50


@router.get("")
def status_page(request: Request, site: CurrentSite, admin: Admin) -> Response:
    return _page(request, "status", status=get_status(site, admin))


@router.get("/users")
def users_page(
    request: Request,
    site: CurrentSite,
    admin: Admin,
    q: Search = "",
    role: Literal[Role, ""] = "",
    page: Annotated[int, Query(ge=1, le=1_000_000)] = 1,
) -> Response:
    found, total = administration.search(site, q, role or None, PAGE_SIZE, (page - 1) * PAGE_SIZE)
    return _page(
        request, "users", accounts=found, total=total, q=q, role=role, page=page, pages=ceil(total / PAGE_SIZE)
    )


@router.get("/users/new")
def new_user_page(request: Request, admin: Admin) -> Response:
    return _page(request, "new_user", name="", email="", role="learner")


@router.post("/users/new")
def add_user(
    request: Request,
    site: CurrentSite,
    admin: Admin,
    name: Field = "",
    email: Field = "",
    role: Annotated[Role, Form()] = "learner",
) -> Response:
    try:
        account, link = administration.add(site, admin, name, role, email)
    except (Conflict, InvalidInput) as error:
        return _page(request, "new_user", error, name=name, email=email, role=role)
    return _page(request, "user", account=account, link=link, is_saved=False)


@router.get("/users/{user_id}")
def user_page(request: Request, site: CurrentSite, admin: Admin, user_id: UserId, saved: bool = False) -> Response:
    return _page(request, "user", account=administration.get(site, user_id), link=None, is_saved=saved)


@router.post("/users/{user_id}")
def change_user(
    site: CurrentSite,
    admin: Admin,
    user_id: UserId,
    role: Annotated[Role | None, Form()] = None,
    disabled: Annotated[bool | None, Form()] = None,
) -> Response:
    administration.change(site, admin, user_id, role, disabled)
    return redirect(f"/admin/users/{user_id}?saved=1")


@router.post("/users/{user_id}/password-link")
def make_password_link(request: Request, site: CurrentSite, admin: Admin, user_id: UserId) -> Response:
    link = administration.password_link(site, admin, user_id)
    return _page(request, "user", account=administration.get(site, user_id), link=link, is_saved=False)


def _page(request: Request, template: str, error: MLJudgeError | None = None, /, **context: Any) -> Response:
    status = status_of(error) if error else 200
    return render(request, f"admin/{template}.html", status, error=error, roles=get_args(Role), **context)
