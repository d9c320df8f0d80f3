"""The one gate that every request goes through. It is plain ASGI, which costs a request next to nothing."""

import logging
import secrets

from fastapi import Request
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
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
        state = request.state
        state.user = state.session_id = state.cookie = None
        state.nonce = secrets.token_urlsafe(16)
        has_answered = False

        async def send_with_headers(message: Message) -> None:
            nonlocal has_answered
            if message["type"] == "http.response.start":
                has_answered = True
                headers = MutableHeaders(scope=message)
                for name, value in protection.security_headers(state.nonce).items():
                    headers.setdefault(name, value)
                if state.cookie:
                    headers.append("set-cookie", state.cookie)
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


async def _admit(request: Request) -> None:
    path, settings = request.scope["path"], site_of(request).settings
    if path in ("/healthz", "/metrics"):  # a monitor comes by whatever name its network gives the server
        return
    protection.check_host(request, settings)
    protection.check_address(request)
    protection.check_origin(request, settings)
    if not path.startswith(f"{assets.URL}/"):
        await identify(request)
