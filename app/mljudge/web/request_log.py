"""Gives each request an id, and logs and counts its answer.

The log names the route's pattern, never the address that was asked for, which may hold a one-time link or a join code.
"""

import logging
import random
import re
from time import perf_counter

from fastapi import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mljudge.domain.request_ids import request_id
from mljudge.web.api import PREFIX
from mljudge.web.identity import site_of
from mljudge.web.pages import assets

log = logging.getLogger(__name__)

_ID = re.compile(r"[\w.-]{8,64}", re.ASCII)
_ROUTINE = ("/healthz", "/metrics", f"{assets.URL}/")


class RequestLog:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request, started = Request(scope), perf_counter()
        this_id = _id_for(request)
        status = 499  # nginx's code for a client that left before the answer

        async def send_with_id(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", this_id.encode())]
            await send(message)

        before = request_id.set(this_id)
        try:
            await self.app(scope, receive, send_with_id)
        finally:
            if status >= 400 or not scope["path"].startswith(_ROUTINE):
                _record(request, status, perf_counter() - started)
            request_id.reset(before)


def _id_for(request: Request) -> str:
    """Behind a proxy its id is kept, so that the two logs can be joined."""
    if site_of(request).settings.trusted_proxies and _ID.fullmatch(given := request.headers.get("x-request-id", "")):
        return given
    return random.randbytes(8).hex()


def _pattern(scope: Scope) -> str | None:
    """FastAPI leaves out the prefix that a router was included under."""
    pattern: str | None = getattr(scope.get("route"), "path", None)
    return PREFIX + pattern.removeprefix(PREFIX) if pattern and scope["path"].startswith(PREFIX) else pattern


def _record(request: Request, status: int, took_s: float) -> None:
    site_of(request).tally.count_response(status)
    level = logging.WARNING if status >= 500 else logging.INFO
    if log.isEnabledFor(level):
        user, client = request.scope["state"]["user"], request.scope.get("client")
        facts = {
            "method": request.method,
            "route": _pattern(request.scope),
            "status": status,
            "duration_ms": round(took_s * 1000, 1),
            "user_id": user and user.id,
            "address": client and client[0],
        }
        log.log(level, "request", extra={"facts": facts})
