"""The list of problems, and the page on which one is solved."""

from dataclasses import asdict
from functools import lru_cache
from math import ceil
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Query, Request, Response
from markupsafe import Markup

from mljudge.services import access, drafts, lessons, reveals
from mljudge.services.practice import Entry, Overview, Search, tally
from mljudge.web.dependencies import CurrentSite, Viewer
from mljudge.web.pages.rendering import redirect, render, templates

router = APIRouter()

PAGE_SIZE = 200


@router.get("/")
def home() -> Response:
    return redirect("/problems")


@router.get("/problems")
def problem_list(
    request: Request,
    site: CurrentSite,
    viewer: Viewer,
    search: Annotated[Search, Depends()],
    track: str = "",
    page: Annotated[int, Query(ge=1)] = 1,
) -> Response:
    overview = Overview(site, viewer, with_attempts=True)
    matches = search.among(overview.entries(track))
    pages = max(1, ceil(len(matches) / PAGE_SIZE))
    page, ending = min(page, pages), _in_track(track)
    return render(
        request,
        "problems.html",
        search=search,
        rows=Markup("".join(_row(entry, ending) for entry in matches[(page - 1) * PAGE_SIZE : page * PAGE_SIZE])),
        total=len(matches),
        page=page,
        pages=pages,
        overall=tally("All problems", overview.entries()),
        tracks=overview.tracks,
        track=overview.track(track) if track else None,
        in_track=ending,
        topics=sorted((topic.title, topic.title) for topic in overview.topics()),
        resume=overview.resume(track),
    )


@router.get("/problems/{slug}")
def problem_page(request: Request, site: CurrentSite, viewer: Viewer, slug: str, track: str = "") -> Response:
    permit = access.permit(site, viewer, slug)
    problem, overview = permit.problem, Overview(site, viewer)
    following = overview.after(slug, track)
    examples = site.judge.suite(problem).example_texts
    data = {
        "slug": slug,
        "starter": problem.starter,
        "draft": asdict(drafts.get(site, viewer, permit)),
        "points": viewer.points if viewer else 0,
        "examples": [{"input": given, "expected": expected} for given, expected in examples],
        "next": following and {"title": following.title, "url": f"/problems/{following.slug}{_in_track(track)}"},
    }
    return render(
        request,
        "problem.html",
        problem=problem,
        permit=permit,
        data=data,
        solved=any(entry.slug == slug and entry.status == "solved" for entry in overview.entries()),
        hints=reveals.hints(site, viewer, permit),
        teaser=lessons.teaser(site, problem.lesson),
        in_track=_in_track(track),
    )


@router.get("/problems/{slug}/solution-panel")
def solution_panel(request: Request, site: CurrentSite, viewer: Viewer, slug: str) -> Response:
    solutions = reveals.solutions(site, viewer, access.permit(site, viewer, slug))
    return render(request, "problem/solution.html", solutions=solutions)


@lru_cache(maxsize=8192)
def _row(entry: Entry, in_track: str) -> str:
    """Rendering the rows would be most of the list's cost, and everyone's are alike."""
    return templates.get_template("problem/row.html").render(row=entry, in_track=in_track)


def _in_track(track: str) -> str:
    """The end of an address that keeps "next problem" within a track."""
    return f"?{urlencode({'track': track})}" if track else ""
