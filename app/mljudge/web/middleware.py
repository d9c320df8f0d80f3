"""The one gate that every request goes through. It is plain ASGI, which costs a request next to nothing."""

import logging
import secrets

from fastapi import Request
from starlette.exceptions import HTTPException
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mljudge.domain.errors import MLJudgeError
from mljudge.web import errors, protection
from mljudge.web.identity import identify, site_of
from mljudge.web.pages import assets

log = logging.getLogger(__name__)


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        request = Request(scope)
        nonce, state = secrets.token_urlsafe(16), scope.setdefault("state", {})  # what `request.state` reads
        state.update(user=None, session_id=None, cookie=None, nonce=nonce)
        has_answered = False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_answered
            if message["type"] == "http.response.start":
                has_answered = True
                message["headers"] = protection.with_security_headers(message["headers"], nonce)
                if cookie := state["cookie"]:
                    message["headers"].append((b"set-cookie", cookie.encode()))
            await send(message)

        try:
            await _admit(request)
            await self.app(scope, protection.limited_body(request, receive), send_with_headers)
        except ClientDisconnect:
            pass
        except Exception as error:
            if has_answered:
                raise
            if not isinstance(error, MLJudgeError | HTTPException):
                log.exception("Failed on %s %s", request.method, getattr(scope.get("route"), "path", "a request"))
            await errors.response_for(request, error)(scope, receive, send_with_headers)


class CompressedReads:
    """The answer to a change is seldom long enough to be worth a look."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self._compressing = GZipMiddleware(app, minimum_size=8192, compresslevel=3)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (self._compressing if scope.get("method") in ("GET", "HEAD") else self.app)(scope, receive, send)


async def _admit(request: Request) -> None:
    path, settings = request.scope["path"], site_of(request).settings
    if path in ("/healthz", "/metrics"):  # a monitor comes by whatever name its network gives the server
        return
    protection.check_host(request, settings)
    protection.check_address(request)
    protection.check_origin(request, settings)
    if not path.startswith(f"{assets.URL}/"):
        await identify(request)
