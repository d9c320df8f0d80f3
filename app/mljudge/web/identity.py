"""Who is asking: a bearer token, or else the session cookie."""

from fastapi import Request

from mljudge.domain.errors import NotSignedIn
from mljudge.domain.user import User
from mljudge.services import sessions, tokens
from mljudge.services.site import Site

COOKIE = "mljudge_session"


def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


async def identify(request: Request) -> None:
    """A bad token is refused, so that work is never quietly filed under a guest. A stale cookie is just a visitor."""
    db, state = site_of(request).db, request.state
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme and scheme.lower() != "basic":  # that one is for a proxy in front of the site
        if scheme.lower() == "bearer":
            state.user = await db.look_up(lambda conn: tokens.holder(conn, token.strip()))
        if not state.user:
            raise NotSignedIn("That API token is not valid. Send `Authorization: Bearer TOKEN`, with a current one.")
    elif secret := request.cookies.get(COOKIE):
        state.session_id, state.user = await db.look_up(lambda conn: sessions.holder(conn, secret)) or (None, None)
    # A tab that was left open names the account that it shows, so its work never goes to a guest or another account.
    if (shown := request.headers.get("x-account")) and shown != str(state.user and state.user.id):
        raise NotSignedIn("You were signed out. Sign in again, then reload this page.")


def begin_session(request: Request, user: User) -> None:
    """Always with a new secret, so that one planted beforehand is worth nothing."""
    end_session(request)
    secret = sessions.begin(site_of(request), user, request.headers.get("user-agent", ""))
    request.state.user = user
    _set_cookie(request, secret, int(sessions.lifetime(user).total_seconds()))


def end_session(request: Request) -> None:
    state = request.state
    if state.session_id:
        sessions.revoke(site_of(request), state.user, state.session_id)
    state.user = state.session_id = None
    _set_cookie(request, "", 0)


def _set_cookie(request: Request, secret: str, max_age_s: int) -> None:
    is_secure = request.scope["scheme"] == "https" or site_of(request).settings.base_url.startswith("https:")
    request.state.cookie = f"{COOKIE}={secret}; Max-Age={max_age_s}; Path=/; HttpOnly; SameSite=Lax" + (
        "; Secure" if is_secure else ""
    )
