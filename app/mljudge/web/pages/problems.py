"""The list of problems, and the page on which one is solved."""

import threading
from collections.abc import Hashable
from dataclasses import asdict
from functools import partial
from math import ceil
from typing import Annotated, Any
from urllib.parse import urlencode

from cachetools import LRUCache, cached
from fastapi import APIRouter, Query, Request, Response
from markupsafe import Markup

from mljudge.domain.problem import Problem
from mljudge.services import access, drafts, lessons, reveals
from mljudge.services.practice import Difficulty, Overview, Progress, Search, Tally
from mljudge.web.dependencies import CurrentSite, Viewer
from mljudge.web.identity import site_of
from mljudge.web.pages.rendering import fragment, redirect, render, templates

router = APIRouter()

PAGE_SIZE = 200
_KEPT_CHARACTERS = 8 << 20


@router.get("/")
def home() -> Response:
    return redirect("/problems")


@router.get("/problems")
def problem_list(
    request: Request,
    viewer: Viewer,
    q: str = "",
    topic: str = "",
    difficulty: Difficulty = "",
    status: Progress = "",
    track: str = "",
    page: Annotated[int, Query(ge=1)] = 1,
) -> Response:
    overview, search = Overview(site_of(request), viewer, with_attempts=True), Search(q, topic, difficulty, status)
    matches = search.among(overview.entries(track))
    pages = max(1, ceil(len(matches) / PAGE_SIZE))
    page, ending = min(page, pages), _in_track(track)
    shown, overall = matches[(page - 1) * PAGE_SIZE : page * PAGE_SIZE], overview.overall()
    return render(
        request,
        "problems.html",
        search=search,
        rows=Markup("".join([fragment("problem/row.html", row=entry, in_track=ending) for entry in shown])),
        total=len(matches),
        page=page,
        pages=pages,
        overall=overall,
        overall_link=_track_link("", overall, track),
        track_links=Markup("".join([_track_link(each.slug, each, track) for each in overview.tracks])),
        track=overview.track(track) if track else None,
        in_track=ending,
        choices=_choices(search, overview.topic_names()),
        resume=overview.resume(track),
    )


@router.get("/problems/{slug}")
def problem_page(request: Request, viewer: Viewer, slug: str, track: str = "") -> Response:
    site = site_of(request)
    permit = access.permit(site, viewer, slug)
    problem, overview = permit.problem, Overview(site, viewer)
    following = overview.after(slug, track)
    examples = [{"input": given, "expected": expected} for given, expected in site.judge.suite(problem).example_texts]
    data = {
        "slug": slug,
        "starter": problem.starter,
        "draft": asdict(drafts.get(site, viewer, permit)),
        "points": viewer.points if viewer else 0,
        "examples": examples,
        "next": following and {"title": following.title, "url": f"/problems/{following.slug}{_in_track(track)}"},
    }
    return render(
        request,
        "problem.html",
        problem=problem,
        permit=permit,
        data=data,
        part=partial(_kept_part, problem, examples),
        solved=slug in overview.solved,
        hints=reveals.hints(site, viewer, permit),
        teaser=lessons.teaser(site, problem.lesson),
        in_track=_in_track(track),
    )


@router.get("/problems/{slug}/solution-panel")
def solution_panel(request: Request, site: CurrentSite, viewer: Viewer, slug: str) -> Response:
    solutions = reveals.solutions(site, viewer, access.permit(site, viewer, slug))
    return render(request, "problem/solution.html", solutions=solutions)


def problem_part(problem: Problem, examples: list[Any], template: str, **context: Hashable) -> Markup:
    """A piece of a problem's page that is the same for all who open it, as most of the page is."""
    return Markup(templates.get_template(template).render(context, problem=problem, examples=examples))


_kept_part = cached(
    LRUCache(_KEPT_CHARACTERS, len),
    key=lambda problem, examples, template, **context: (problem.version, template, *context.items()),
    lock=threading.Lock(),
)(problem_part)


def _track_link(slug: str, tally: Tally, chosen: str) -> Markup:
    counts = {"title": tally.title, "solved": tally.solved, "total": tally.total}
    return fragment("problem/track.html", slug=slug, current=slug == chosen, **counts)


def _choices(search: Search, topics: list[str]) -> Markup:
    topic = search.topic if search.topic in topics else ""
    options = tuple(zip(topics, topics, strict=True))
    return fragment(
        "problem/choices.html", topics=options, topic=topic, difficulty=search.difficulty, status=search.status
    )


def _in_track(track: str) -> str:
    """The end of an address that keeps "next problem" within a track."""
    return f"?{urlencode({'track': track})}" if track else ""
