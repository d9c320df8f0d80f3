"""Where an instructor writes, proves and publishes problems."""

from math import ceil
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from mljudge.authoring.scaffold import scaffold
from mljudge.content.yaml_values import MAX_BYTES
from mljudge.services import publishing
from mljudge.services.courses import management
from mljudge.web.dependencies import CurrentSite, Instructor
from mljudge.web.pages.rendering import redirect, render

router = APIRouter(prefix="/studio")

PAGE_SIZE = 200


@router.get("")
def own_problems(
    request: Request, site: CurrentSite, user: Instructor, page: Annotated[int, Query(ge=1, le=1_000_000)] = 1
) -> Response:
    listings, total = publishing.editable(site, user, PAGE_SIZE, (page - 1) * PAGE_SIZE, newest_first=True)
    if page > 1 and not listings:
        return redirect("/studio")
    return render(request, "studio/list.html", listings=listings, page=page, pages=ceil(total / PAGE_SIZE))


@router.get("/new")
def new_problem(request: Request, site: CurrentSite, user: Instructor, course: str = "") -> Response:
    taken = publishing.editable_slugs(site, user)
    courses = [seat.course for seat in management.mine(site, user) if seat.is_instructor]
    data = {"slug": None, "text": scaffold("my-problem"), "taken": taken}
    return render(request, "studio/edit.html", data=data, courses=courses, chosen=course, max_bytes=MAX_BYTES)


@router.get("/problems/{slug}")
def edit_problem(request: Request, site: CurrentSite, user: Instructor, slug: str) -> Response:
    data = {"slug": slug, "text": publishing.source(site, user, slug)}
    return render(request, "studio/edit.html", data=data, courses=[], max_bytes=MAX_BYTES)


@router.post("/problems/{slug}/publish")
def publish(site: CurrentSite, user: Instructor, slug: str) -> Response:
    publishing.set_published(site, user, slug, True)
    return redirect("/studio")


@router.post("/problems/{slug}/unpublish")
def unpublish(site: CurrentSite, user: Instructor, slug: str) -> Response:
    publishing.set_published(site, user, slug, False)
    return redirect("/studio")
