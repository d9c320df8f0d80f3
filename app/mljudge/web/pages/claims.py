"""The page behind the link that gives a student their place in a course."""

from fastapi import APIRouter, Request, Response

from mljudge.services.courses import invitations
from mljudge.web.dependencies import Account, CurrentSite
from mljudge.web.pages.course_views import course_page, home_of
from mljudge.web.pages.rendering import redirect

router = APIRouter(prefix="/claim/{secret}")


@router.get("")
def claim_page(request: Request, site: CurrentSite, secret: str) -> Response:
    course, member = invitations.place(site, secret)
    return course_page(request, "claim", course=course, member=member)


@router.post("")
def claim_place(site: CurrentSite, user: Account, secret: str) -> Response:
    return redirect(home_of(invitations.claim(site, user, secret)))
