"""A regrade, from its start, through its preview, to what it changed."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from mljudge.domain.errors import Conflict, InvalidInput
from mljudge.services.courses import regrades
from mljudge.services.courses.seats import Seat
from mljudge.web.course_seats import InstructorSeat, StaffSeat
from mljudge.web.dependencies import CurrentSite
from mljudge.web.pages.course_views import course_page, home_of
from mljudge.web.pages.forms import Field
from mljudge.web.pages.rendering import redirect

router = APIRouter(prefix="/courses/{course}/problems/{problem}/regrade")


@router.get("")
def regrade_page(
    request: Request, site: CurrentSite, seat: StaffSeat, problem: str, never_lower: bool = False
) -> Response:
    return course_page(request, "regrade", seat=seat, regrade=regrades.get(site, seat, problem, never_lower))


@router.post("")
def start(site: CurrentSite, seat: InstructorSeat, problem: str) -> Response:
    regrades.start(site, seat, problem)
    return _back(seat, problem)


@router.post("/apply")
def apply(
    request: Request,
    site: CurrentSite,
    seat: InstructorSeat,
    problem: str,
    never_lower: Annotated[bool, Form()] = False,
    reason: Field = "",
    version: Field = "",
) -> Response:
    try:
        regrades.apply(site, seat, problem, never_lower=never_lower, reason=reason, version=version)
    except (Conflict, InvalidInput) as error:
        regrade = regrades.get(site, seat, problem, never_lower)
        return course_page(request, "regrade", error, seat=seat, regrade=regrade, typed={"reason": reason})
    return _back(seat, problem)


@router.post("/discard")
def discard(site: CurrentSite, seat: InstructorSeat, problem: str) -> Response:
    regrades.discard(site, seat, problem)
    return _back(seat, problem)


def _back(seat: Seat, problem: str) -> Response:
    return redirect(f"{home_of(seat)}/problems/{problem}/regrade")
