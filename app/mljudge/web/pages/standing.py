"""The profile and the leaderboard."""

from dataclasses import replace
from math import ceil
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from mljudge.services import leaderboard, profiles
from mljudge.web.dependencies import CurrentSite, Known, Viewer
from mljudge.web.pages.forms import browser_zone
from mljudge.web.pages.rendering import render

router = APIRouter()

PAGE_SIZE = 50


@router.get("/profile")
def profile_page(request: Request, site: CurrentSite, user: Known) -> Response:
    if user.is_guest:  # who has no setting for it
        user = replace(user, timezone=browser_zone(request))
    return render(request, "profile.html", viewer=user, profile=profiles.profile(site, user))


@router.get("/leaderboard")
def leaderboard_page(
    request: Request, site: CurrentSite, viewer: Viewer, page: Annotated[int, Query(ge=1, le=1_000_000)] = 1
) -> Response:
    board = leaderboard.page(site, viewer, PAGE_SIZE, (page - 1) * PAGE_SIZE)
    return render(request, "leaderboard.html", board=board, page=page, pages=ceil(board.total / PAGE_SIZE))
