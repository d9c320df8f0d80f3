"""One's own account: profile, password, sessions, API tokens and data."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Path, Request, Response

from mljudge.domain.errors import MLJudgeError
from mljudge.domain.user import User
from mljudge.services import accounts, personal_data, sessions, tokens
from mljudge.services.site import Site
from mljudge.web.dependencies import Account, CurrentSite, Known, begin_session, end_session
from mljudge.web.errors import status_of
from mljudge.web.pages.forms import Field
from mljudge.web.pages.rendering import redirect, render

router = APIRouter(prefix="/settings")

RowId = Annotated[int, Path(ge=0, lt=2**31)]

_DONE = {
    "saved": "Your profile is saved.",
    "changed": "Your password is changed.",
    "signed-out": "That device is signed out.",
    "revoked": "The token is revoked.",
}


@router.get("")
def first_section(user: Known) -> Response:
    return redirect("/settings/data" if user.is_guest else "/settings/profile")


@router.get("/profile")
def profile_section(request: Request, user: Account) -> Response:
    return _section(request, "profile", typed=user, zones=sorted(accounts.zones()))


@router.post("/profile")
def save_profile(
    request: Request,
    site: CurrentSite,
    user: Account,
    display_name: Field = "",
    email: Field = "",
    timezone: Field = "",
    on_leaderboard: Annotated[bool, Form()] = False,
) -> Response:
    typed: dict[str, Any] = {
        "display_name": display_name,
        "email": email,
        "timezone": timezone,
        "on_leaderboard": on_leaderboard,
    }
    try:
        accounts.update(site, user, **typed)
    except MLJudgeError as error:
        return _section(request, "profile", error, typed=typed, zones=sorted(accounts.zones()))
    return redirect("/settings/profile?done=saved")


@router.get("/security")
def security_section(request: Request, site: CurrentSite, user: Account) -> Response:
    return _security(request, site, user)


@router.post("/password")
def change_password(
    request: Request, site: CurrentSite, user: Account, current: Field = "", password: Field = ""
) -> Response:
    try:
        accounts.change_password(site, user, current, password)
    except MLJudgeError as error:
        return _security(request, site, user, error)
    begin_session(request, user)
    return redirect("/settings/security?done=changed")


@router.post("/sessions/{session_id}/revoke")
def revoke_session(site: CurrentSite, user: Account, session_id: RowId) -> Response:
    sessions.revoke(site, user, session_id)
    return redirect("/settings/security?done=signed-out")


@router.get("/tokens")
def tokens_section(request: Request, site: CurrentSite, user: Account) -> Response:
    return _section(request, "tokens", tokens=tokens.list_for(site, user), secret=None)


@router.post("/tokens")
def create_token(request: Request, site: CurrentSite, user: Account, label: Field = "") -> Response:
    try:
        secret = tokens.create(site, user, label)
    except MLJudgeError as error:
        return _section(request, "tokens", error, tokens=tokens.list_for(site, user), secret=None)
    return _section(request, "tokens", tokens=tokens.list_for(site, user), secret=secret)


@router.post("/tokens/{token_id}/revoke")
def revoke_token(site: CurrentSite, user: Account, token_id: RowId) -> Response:
    tokens.revoke(site, user, token_id)
    return redirect("/settings/tokens?done=revoked")


@router.get("/data")
def data_section(request: Request, user: Known) -> Response:
    return _section(request, "data")


@router.post("/delete")
def delete_account(request: Request, site: CurrentSite, user: Known, password: Field = "") -> Response:
    try:
        personal_data.delete_account(site, user, password)
    except MLJudgeError as error:
        return _section(request, "data", error)
    end_session(request)
    response = render(request, "account/deleted.html", viewer=None)
    response.headers["Clear-Site-Data"] = '"storage"'  # drafts that were never saved
    return response


def _section(request: Request, section: str, error: MLJudgeError | None = None, **context: Any) -> Response:
    done = _DONE.get(request.query_params.get("done", ""))
    status = status_of(error) if error else 200
    return render(
        request, f"account/settings_{section}.html", status, section=section, error=error, done=done, **context
    )


def _security(request: Request, site: Site, user: User, error: MLJudgeError | None = None) -> Response:
    return _section(request, "security", error, sessions=sessions.list_for(site, user), browser_name=_browser_name)


def _browser_name(agent: str) -> str:
    import ua_parser  # its patterns take a while to load, and only this page needs them

    parts = (ua_parser.parse_user_agent(agent), ua_parser.parse_os(agent))
    return " on ".join(part.family for part in parts if part) or "Unknown browser"
