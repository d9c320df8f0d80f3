"""The list of lessons, each lesson, and the media files beside it."""

from fastapi import APIRouter, Request
from fastapi.encoders import jsonable_encoder
from fastapi.responses import FileResponse, HTMLResponse

from mljudge.content.lesson_media import MEDIA_TYPES, media_file
from mljudge.services.lessons import reading
from mljudge.web.dependencies import CurrentSite, Viewer
from mljudge.web.pages.rendering import render

router = APIRouter(prefix="/lessons")


@router.get("")
def lesson_list(request: Request, site: CurrentSite, user: Viewer) -> HTMLResponse:
    return render(request, "lessons.html", lessons=reading.summaries(site, user, list(reading.every(site).values())))


@router.get("/{slug}")
def lesson_page(request: Request, site: CurrentSite, user: Viewer, slug: str) -> HTMLResponse:
    lesson = reading.view(site, user, reading.named(site, slug))
    data = {
        "slug": slug,
        "progress": lesson.progress,
        "rating": lesson.rating,
        "points": user.points if user else 0,
        "can_save": bool(user) or site.settings.signup_open,
    }
    return render(request, "lesson.html", lesson=lesson, data=jsonable_encoder(data))


@router.api_route("/{slug}/{name:path}", methods=["GET", "HEAD"])
def lesson_media(site: CurrentSite, slug: str, name: str) -> FileResponse:
    path = media_file(reading.named(site, slug).path.parent, name)
    media_type, headers = MEDIA_TYPES[path.suffix.lower()], {"Cache-Control": "max-age=300"}
    if media_type == "image/svg+xml":  # a drawing needs its inline styles, and must never run as one of our pages
        headers["Content-Security-Policy"] = "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:"
    return FileResponse(path, media_type=media_type, headers=headers)
