"""What a route can ask for. Each is async, since FastAPI would spend a thread on any that was not.

Even so each has a cost, which the busiest routes spare themselves by calling `site_of` and `address_of`.
"""

import asyncio
import ipaddress
from typing import Annotated

from fastapi import Depends, Request

from mljudge.domain.errors import Forbidden, NotSignedIn
from mljudge.domain.user import User
from mljudge.services import guests
from mljudge.services.site import Site
from mljudge.web.identity import begin_session, end_session, site_of

__all__ = [
    "Account",
    "Address",
    "Admin",
    "Caller",
    "CurrentSite",
    "Instructor",
    "Known",
    "Saver",
    "Solver",
    "Viewer",
    "address_of",
    "begin_session",
    "end_session",
]


async def _site(request: Request) -> Site:
    return site_of(request)


async def _address(request: Request) -> str:
    return address_of(request)


def address_of(request: Request) -> str:
    """One IPv6 customer has a whole /64 to choose from."""
    host: str = client[0] if (client := request.scope.get("client")) else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


async def _viewer(request: Request) -> User | None:
    user: User | None = request.state.user
    return user


async def _caller(request: Request) -> User | None:
    """A script that has left out its token would get a guest that it cannot return to, and so lose its work."""
    is_browser = "origin" in request.headers or request.cookies
    return await (_viewer if is_browser else _known)(request)


async def _solver(request: Request) -> User:
    def become_guest(address: str) -> User:
        guest = guests.create(site_of(request), address)
        begin_session(request, guest)
        return guest

    return await _caller(request) or await asyncio.to_thread(become_guest, address_of(request))


async def _saver(request: Request) -> User:
    site, user = site_of(request), await _solver(request)
    if site.settings.submissions_per_minute:
        site.saves.spend(user, address_of(request))
    return user


async def _known(request: Request) -> User:
    if user := await _viewer(request):
        return user
    if request.scope["path"].startswith("/api/"):
        raise NotSignedIn("Sign in first, or send an API token as `Authorization: Bearer TOKEN`.")
    raise NotSignedIn("This page is for people who are signed in.")


async def _account(request: Request) -> User:
    user = await _known(request)
    if user.is_guest:
        raise NotSignedIn("This needs an account. Sign up, and your progress comes with you.")
    return user


async def _instructor(request: Request) -> User:
    user = await _account(request)
    if not user.can_teach:
        raise Forbidden("This is for instructors.")
    return user


async def _admin(request: Request) -> User:
    user = await _account(request)
    if not user.is_admin:
        raise Forbidden("This is for the site's admins.")
    return user


CurrentSite = Annotated[Site, Depends(_site)]
Address = Annotated[str, Depends(_address)]
Viewer = Annotated[User | None, Depends(_viewer)]
Caller = Annotated[User | None, Depends(_caller)]  # only a browser may be no one
Solver = Annotated[User, Depends(_solver)]  # and then becomes a guest
Saver = Annotated[User, Depends(_saver)]  # the same, for a write that has no limit of its own
Known = Annotated[User, Depends(_known)]  # a guest or an account
Account = Annotated[User, Depends(_account)]
Instructor = Annotated[User, Depends(_instructor)]  # or an admin
Admin = Annotated[User, Depends(_admin)]
