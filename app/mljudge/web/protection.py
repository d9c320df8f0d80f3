"""What a request must pass before any route sees it, and the headers that every answer carries."""

import ipaddress
import re
from functools import lru_cache
from urllib.parse import urlsplit

from fastapi import Request
from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

from mljudge.domain.errors import Forbidden
from mljudge.settings import Settings

MAX_BODY_MB = 2  # the largest code, with every character escaped
MAX_UPLOAD_MB = 11

_UPLOADS = re.compile(r"^/api/v1/problems/[^/]+$|/studio|/roster")
_POLICY = (
    "default-src 'self'; style-src 'self' 'nonce-{}'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'"
)


def with_security_headers(headers: list[tuple[bytes, bytes]], nonce: str) -> list[tuple[bytes, bytes]]:
    """An answer's own value for one of them stands."""
    given = dict(headers)
    usual = {
        b"content-security-policy": _POLICY.format(nonce).encode(),
        b"x-content-type-options": b"nosniff",
        b"referrer-policy": b"same-origin",
        b"cache-control": b"no-store",
    }
    return headers + [header for header in usual.items() if header[0] not in given]


def check_host(request: Request, settings: Settings) -> None:
    """Stops a stranger's domain that has been pointed at this server. That trick needs a name, so addresses pass."""
    if not _is_ours(request.headers.get("host", ""), settings.allowed_hosts, settings.base_url):
        message = "This site does not answer to that host name. Set MLJUDGE_PUBLIC_URL or MLJUDGE_ALLOWED_HOSTS."
        raise HTTPException(400, message)


@lru_cache(maxsize=16)
def _is_ours(host_and_port: str, allowed: tuple[str, ...], base_url: str) -> bool:
    host = re.sub(r":\d*$", "", host_and_port).lower()
    try:
        ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return host in ("localhost", *allowed, urlsplit(base_url).hostname)
    return True


def check_origin(request: Request, settings: Settings) -> None:
    """Refuses a change that another site's page asks for. Browsers say where a request began; scripts say nothing."""
    if request.method in ("GET", "HEAD", "OPTIONS"):
        return
    began, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin")
    if began is not None:
        is_ours = began in ("same-origin", "none")
    else:
        is_ours = origin in (None, settings.base_url) or str(origin).partition("://")[2] == request.headers["host"]
    if not is_ours:
        raise Forbidden("This request came from another site, so it was refused.")


def check_address(request: Request) -> None:
    if "\0" in request.scope["path"] or b"%00" in request.scope["query_string"]:
        raise HTTPException(400, "The address holds a NUL character.")


def limited_body(request: Request, receive: Receive) -> Receive:
    """Only someone with an account has a file to send."""
    user = request.state.user
    is_upload = _UPLOADS.search(request.scope["path"]) or "multipart/" in request.headers.get("content-type", "")
    limit_mb = MAX_UPLOAD_MB if is_upload and user and not user.is_guest else MAX_BODY_MB
    received = 0

    def check(size: int) -> None:
        if size > limit_mb << 20:
            raise HTTPException(413, f"The request is larger than {limit_mb} MB.")

    async def receive_within_limit() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        check(received)
        return message

    check(int(request.headers.get("content-length", 0)))
    return receive_within_limit
