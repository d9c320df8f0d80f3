"""Where an instructor writes, proves and publishes problems."""

from fastapi import APIRouter, Request, Response

from mljudge.authoring.scaffold import scaffold
from mljudge.content.yaml_values import MAX_BYTES
from mljudge.services import publishing
from mljudge.web.dependencies import CurrentSite, Instructor
from mljudge.web.pages.rendering import redirect, render

router = APIRouter(prefix="/studio")


@router.get("")
def own_problems(request: Request, site: CurrentSite, user: Instructor) -> Response:
    listings = sorted(publishing.editable(site, user), key=lambda listing: listing.updated_at, reverse=True)
    return render(request, "studio/list.html", listings=listings)


@router.get("/new")
def new_problem(request: Request, site: CurrentSite, user: Instructor) -> Response:
    taken = [listing.slug for listing in publishing.editable(site, user)]
    return _editor(request, None, scaffold("my-problem"), taken)


@router.get("/problems/{slug}")
def edit_problem(request: Request, site: CurrentSite, user: Instructor, slug: str) -> Response:
    return _editor(request, slug, publishing.source(site, user, slug), [])


@router.post("/problems/{slug}/publish")
def publish(site: CurrentSite, user: Instructor, slug: str) -> Response:
    publishing.set_published(site, user, slug, True)
    return redirect("/studio")


@router.post("/problems/{slug}/unpublish")
def unpublish(site: CurrentSite, user: Instructor, slug: str) -> Response:
    publishing.set_published(site, user, slug, False)
    return redirect("/studio")


def _editor(request: Request, slug: str | None, text: str, taken: list[str]) -> Response:
    return render(request, "studio/edit.html", data={"slug": slug, "text": text, "taken": taken, "maxBytes": MAX_BYTES})
