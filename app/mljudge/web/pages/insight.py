"""Class insight: the whole course, and then one problem."""

from fastapi import APIRouter, Request, Response

from mljudge.domain.errors import Conflict, InvalidInput, MLJudgeError, NotFound
from mljudge.domain.user import User
from mljudge.services.courses import insight, naming, solve_rates
from mljudge.services.courses.seats import Seat
from mljudge.services.site import Site
from mljudge.web.course_seats import InstructorSeat, StaffSeat
from mljudge.web.dependencies import Account, CurrentSite
from mljudge.web.pages.course_views import course_page, home_of
from mljudge.web.pages.forms import Field
from mljudge.web.pages.rendering import redirect

router = APIRouter(prefix="/courses/{course}/insight")


@router.get("")
def course_insight(request: Request, site: CurrentSite, seat: StaffSeat) -> Response:
    return course_page(request, "insight", seat=seat, insight=solve_rates.of_course(site, seat))


@router.get("/{problem}")
def problem_insight(request: Request, site: CurrentSite, user: Account, seat: StaffSeat, problem: str) -> Response:
    return _problem(request, site, seat, user, problem)


@router.post("/{problem}")
def name_group(
    request: Request,
    site: CurrentSite,
    user: Account,
    seat: InstructorSeat,
    problem: str,
    behaviour: Field = "",
    says: Field = "",
) -> Response:
    try:
        naming.name_group(site, seat, user, problem, behaviour, says)
    except (InvalidInput, Conflict, NotFound) as error:
        return _problem(request, site, seat, user, problem, error, {behaviour: says})
    return redirect(f"{home_of(seat)}/insight/{problem}?named#mistakes")


def _problem(
    request: Request,
    site: Site,
    seat: Seat,
    user: User,
    slug: str,
    error: MLJudgeError | None = None,
    typed: dict[str, str] | None = None,
) -> Response:
    context = {"insight": insight.of_problem(site, seat, user, slug), "longest": naming.MAX_SENTENCE_LENGTH}
    return course_page(request, "problem_insight", error, seat=seat, typed=typed or {}, **context)
