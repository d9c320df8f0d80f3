"""Turns a template and its context into a page."""

from collections.abc import Hashable
from datetime import datetime
from functools import lru_cache
from http import HTTPStatus
from typing import Any
from zoneinfo import ZoneInfo

import jinja2
from fastapi import Request
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup

from mljudge.content.bundled import TEMPLATES
from mljudge.content.markdown import render_inline, render_markdown
from mljudge.domain.errors import TryLater
from mljudge.services.credentials import MIN_PASSWORD_LENGTH
from mljudge.web.identity import site_of
from mljudge.web.pages.assets import asset_urls


def _moment(value: datetime, zone: str, with_time: bool = True) -> str:
    local = value.astimezone(ZoneInfo(zone))
    return f"{local.day} {local:%b %Y}" + (f", {local:%H:%M}" if with_time else "")


def _count(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def _minutes(estimate: str) -> str:
    return estimate.replace("-", "–") + (" min" if estimate[-1].isdigit() else "")


def _python(code: str) -> Markup:
    fence = "`" * (3 + code.count("`"))
    return render_markdown(f"{fence}python\n{code.rstrip()}\n{fence}")


@lru_cache(maxsize=16_384)
def fragment(template: str, /, **context: Hashable) -> Markup:
    """A small piece that many pages share, rendered once. It sees only what it is given."""
    return Markup(templates.get_template(template).render(context))


templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(TEMPLATES),
    autoescape=True,
    auto_reload=False,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals.update(asset_urls=asset_urls, fragment=fragment, MIN_PASSWORD=MIN_PASSWORD_LENGTH)
templates.filters.update(moment=_moment, count_of=_count, number="{:,}".format, minutes=_minutes)
templates.filters.update(markdown=render_markdown, inline_markdown=render_inline, python=_python)


def render(request: Request, template: str, /, status_code: int = 200, **context: Any) -> HTMLResponse:
    theme = request.cookies.get("theme")
    here = request.url.path + (f"?{request.url.query}" if request.url.query else "")
    page = templates.get_template(template).render(
        {
            "request": request,
            "viewer": getattr(request.state, "user", None),
            "signup_open": site_of(request).settings.signup_open,
            "theme": theme if theme in ("light", "dark") else None,
            "return_to": here if request.method == "GET" else "/problems",
        }
        | context
    )
    # A page holds a draft, points or a secret, so Back has to fetch it again.
    headers = {"Cache-Control": "no-store"}
    if isinstance(error := context.get("error"), TryLater):  # a form, shown again
        headers["Retry-After"] = str(error.retry_after_s)
    return HTMLResponse(page, status_code, headers)


def redirect(url: str) -> RedirectResponse:
    return RedirectResponse(url, HTTPStatus.SEE_OTHER)


def error_page(request: Request, status: int, message: str) -> HTMLResponse:
    heading = {401: "Sign in first", 403: "Not allowed", 404: "Not found"}.get(status, "That did not work")
    return render(request, "error.html", status, status=status, heading=heading, message=message)
