"""Signing up, in and out, and setting a password from a one-time link."""

import re
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Request, Response

from mljudge.domain.errors import InvalidInput, MLJudgeError
from mljudge.services import accounts, links
from mljudge.services.courses import management
from mljudge.web.dependencies import Address, CurrentSite, Viewer, begin_session, end_session
from mljudge.web.errors import status_of
from mljudge.web.identity import site_of
from mljudge.web.pages.course_views import home_of
from mljudge.web.pages.forms import Field, browser_zone
from mljudge.web.pages.rendering import redirect, render

router = APIRouter()

_HOME = "/problems"


def _destination(next: str = _HOME) -> str:
    """Only a path on this site: a browser takes `//host` and `/\\host` for another."""
    return next if re.fullmatch(r"/(?!/)[\w./?&=%+~-]*", next, re.ASCII) else _HOME


Destination = Annotated[str, Depends(_destination)]


@router.get("/login")
@router.get("/signup")
def blank_form(request: Request, viewer: Viewer, destination: Destination) -> Response:
    if viewer and not viewer.is_guest:
        return redirect(destination)
    return _form(request, f"account{request.url.path}.html", destination, typed={"name": "", "email": ""})


@router.post("/login")
def sign_in(
    request: Request,
    site: CurrentSite,
    viewer: Viewer,
    address: Address,
    destination: Destination,
    name: Field = "",
    password: Field = "",
) -> Response:
    try:
        begin_session(request, accounts.sign_in(site, name, password, address=address, visitor=viewer))
    except MLJudgeError as error:
        return _form(request, "account/login.html", destination, error, typed={"name": name})
    return redirect(destination)


@router.post("/signup")
def sign_up(
    request: Request,
    site: CurrentSite,
    viewer: Viewer,
    address: Address,
    destination: Destination,
    name: Field = "",
    email: Field = "",
    password: Field = "",
) -> Response:
    try:
        user = accounts.sign_up(
            site, name, password, address=address, visitor=viewer, email=email, timezone=browser_zone(request)
        )
    except MLJudgeError as error:
        return _form(request, "account/signup.html", destination, error, typed={"name": name, "email": email})
    begin_session(request, user)
    return redirect(destination)


@router.post("/logout")
def sign_out(request: Request) -> Response:
    end_session(request)
    return redirect(_HOME)


@router.get("/set-password/{secret}")
def password_form(request: Request, site: CurrentSite, secret: str) -> Response:
    return _form(request, "account/set_password.html", _HOME, owner=links.owner(site, secret))


@router.post("/set-password/{secret}")
def set_password(
    request: Request, site: CurrentSite, viewer: Viewer, destination: Destination, secret: str, password: Field = ""
) -> Response:
    try:
        user = links.redeem(site, secret, password, visitor=viewer)
    except InvalidInput as error:
        return _form(request, "account/set_password.html", _HOME, error, owner=links.owner(site, secret))
    if user.timezone == "UTC":  # whoever made the account did not know where its owner lives
        accounts.update(site, user, timezone=browser_zone(request))
    begin_session(request, user)
    if destination == _HOME and (seats := management.mine(site, user)) and not seats[0].is_staff:
        destination = home_of(seats[0])
    return redirect(destination)


def _form(
    request: Request, template: str, return_to: str, error: MLJudgeError | None = None, **context: Any
) -> Response:
    context["sends_mail"] = site_of(request).settings.smtp_url is not None
    return render(request, template, status_of(error) if error else 200, error=error, return_to=return_to, **context)
