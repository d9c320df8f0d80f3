"""The site that `login` remembers, and calls to its REST API."""

import ipaddress
import json
import os
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import httpx
from platformdirs import user_config_path

from mljudge.domain.errors import InvalidInput, MLJudgeError, NotSignedIn, Unavailable

WAIT_S = 20  # for a verdict, in one request: less than a proxy's usual patience
_TIMEOUT = httpx.Timeout(WAIT_S + 15, connect=10)
_PASSING_FAULTS = (502, 503, 504)


@dataclass(frozen=True, slots=True)
class Remote:
    url: str
    token: str = field(repr=False)

    def call(self, method: str, path: str, *, pauses_s: Sequence[float] = (), **request: Any) -> dict[str, Any]:
        """After a fault that may pass, it tries again once for each pause. So the request must be safe to repeat."""
        for pause_s in pauses_s:
            try:
                return self._call_once(method, path, request)
            except Unavailable as error:
                print(f"{error} Trying again.", file=sys.stderr)
                time.sleep(pause_s)
        return self._call_once(method, path, request)

    def _call_once(self, method: str, path: str, request: dict[str, Any]) -> dict[str, Any]:
        """Redirects are not followed: the token goes only where the user sent it."""
        try:
            with httpx.Client(headers={"Authorization": f"Bearer {self.token}"}, timeout=_TIMEOUT) as client:
                response = client.request(method, f"{self.url}/api/v1{path}", **request)
        except httpx.HTTPError as error:
            raise Unavailable(f"No answer from {self.url}: {str(error).rstrip('.') or 'timed out'}.") from error
        try:
            body = dict(response.json())
            if response.is_success:
                return body
            message = str(body["error"]["message"])
        except (ValueError, TypeError, KeyError):
            moved = f", pointing to {response.headers['location']}" if response.has_redirect_location else ""
            message = f"{self.url} did not answer as ML Judge does (HTTP {response.status_code}{moved})."
        if response.status_code == 401:
            raise NotSignedIn(f"{self.url} refused the token. Make one at {self.url}/settings/tokens, and log in.")
        raise (Unavailable if response.status_code in _PASSING_FAULTS else MLJudgeError)(message)


def site_url(text: str) -> str:
    """A bare host means HTTPS, unless it is this machine. Raises InvalidInput."""
    text = text.strip()
    try:
        url = httpx.URL(text if "://" in text else f"https://{text}")
    except (httpx.InvalidURL, UnicodeError) as error:
        raise InvalidInput(f"That is not the address of a site: {error}.") from error
    if url.scheme not in ("http", "https") or not url.host or url.userinfo:
        raise InvalidInput("That is not the address of a site. Give one such as https://judge.example.org.")
    scheme = "http" if "://" not in text and is_this_machine(url.host) else url.scheme
    return f"{scheme}://{url.netloc.decode()}"


def is_this_machine(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def login_file() -> Path:
    return user_config_path("mljudge") / "login.json"


def remember(remote: Remote) -> None:
    """The file has mode 600 from the moment that it is made, whatever the one that it replaces had."""
    path = login_file()
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent)
    with os.fdopen(descriptor, "w") as file:
        json.dump({"url": remote.url, "token": remote.token}, file)
    Path(name).replace(path)


def remembered() -> Remote:
    try:
        return Remote(**json.loads(login_file().read_bytes()))
    except FileNotFoundError:
        raise NotSignedIn("You are not logged in. Run `mljudge login URL`.") from None
    except (ValueError, TypeError):
        raise NotSignedIn(f"{login_file()} is damaged. Run `mljudge login URL` again.") from None
