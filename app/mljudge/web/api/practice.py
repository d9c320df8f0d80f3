"""Tracks, hints, model solutions, the leaderboard, and one's own profile and data."""

from dataclasses import asdict, dataclass

from fastapi import APIRouter, Request, Response

from mljudge.content.markdown import render_markdown
from mljudge.domain.user import User
from mljudge.services import access, accounts, leaderboard, personal_data, profiles, reveals
from mljudge.services.practice import Overview, TrackProgress
from mljudge.services.shelves import Entry
from mljudge.web.api.shapes import Body, Limit, Offset, Page, Text
from mljudge.web.dependencies import Account, CurrentSite, Known, Saver, Viewer, end_session

router = APIRouter(tags=["Practice"])


@dataclass(frozen=True, slots=True)
class ShownHints(reveals.Hints):
    html: list[str]

    @classmethod
    def of(cls, hints: reveals.Hints) -> "ShownHints":
        return cls(**asdict(hints), html=[render_markdown(hint) for hint in hints.items])


class Preferences(Body):
    display_name: Text | None = None
    timezone: Text | None = None
    on_leaderboard: bool | None = None


class Confirmation(Body):
    password: Text = ""


@router.get("/tracks")
def list_tracks(site: CurrentSite, viewer: Viewer) -> Page[TrackProgress]:
    """In learning order, with your progress."""
    tracks = Overview(site, viewer).tracks
    return Page(items=tracks, total=len(tracks))


@router.get("/problems/{slug}/hints")
def revealed_hints(site: CurrentSite, viewer: Viewer, slug: str) -> ShownHints:
    return ShownHints.of(reveals.hints(site, viewer, access.permit(site, viewer, slug)))


@router.post("/problems/{slug}/hints")
def reveal_next_hint(site: CurrentSite, user: Saver, slug: str) -> ShownHints:
    """Hints cost nothing."""
    return ShownHints.of(reveals.reveal_hint(site, user, access.permit(site, user, slug)))


@router.get("/problems/{slug}/solutions")
def model_solutions(site: CurrentSite, viewer: Viewer, slug: str) -> reveals.Solutions:
    """The solutions once you have solved the problem or revealed them. Until then, what revealing them costs."""
    return reveals.solutions(site, viewer, access.permit(site, viewer, slug))


@router.post("/problems/{slug}/solutions")
def reveal_model_solutions(site: CurrentSite, user: Saver, slug: str) -> reveals.Solutions:
    """On a problem that you have not solved, this gives up its points and bonus for good."""
    return reveals.reveal_solutions(site, user, access.permit(site, user, slug))


@router.get("/leaderboard")
def standings(site: CurrentSite, viewer: Viewer, limit: Limit = 50, offset: Offset = 0) -> leaderboard.Leaderboard:
    return leaderboard.page(site, viewer, limit, offset)


@router.get("/me/next")
def next_problem(site: CurrentSite, viewer: Viewer, track: str = "") -> Entry | None:
    """The problem that you last worked on or, if it is solved, the next. Null when all are solved."""
    return Overview(site, viewer, with_attempts=True).resume(track)


@router.get("/me/profile")
def my_profile(site: CurrentSite, user: Known) -> profiles.Profile:
    return profiles.profile(site, user)


@router.patch("/me")
def change_preferences(site: CurrentSite, user: Account, body: Preferences) -> User:
    return accounts.update(site, user, **body.model_dump(exclude_none=True))


@router.get("/me/export")
def export_my_data(site: CurrentSite, user: Known) -> Response:
    """All that the site holds on you: a list of rows for each table."""
    headers = {"Content-Disposition": 'attachment; filename="mljudge-export.json"', "Cache-Control": "no-store"}
    return Response(personal_data.export(site, user), media_type="application/json", headers=headers)


@router.delete("/me", status_code=204)
def delete_my_account(request: Request, site: CurrentSite, user: Known, body: Confirmation) -> None:
    """For good. A token is not enough: an account must give its password."""
    personal_data.delete_account(site, user, body.password)
    end_session(request)
