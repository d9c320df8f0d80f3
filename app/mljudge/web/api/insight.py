"""Class insight, and regrades."""

from fastapi import APIRouter

from mljudge.services.courses import insight, naming, regrades, solve_rates
from mljudge.web.api.shapes import Body, Text
from mljudge.web.course_seats import InstructorSeat, StaffSeat
from mljudge.web.dependencies import Account, CurrentSite

router = APIRouter(prefix="/courses/{course}", tags=["Courses"])

_REGRADE = "/problems/{problem}/regrade"


class GroupName(Body):
    behaviour: Text
    says: Text


class RegradeChoice(Body):
    never_lower: bool = False
    reason: Text = ""
    version: Text | None = None


@router.get("/insight")
def get_course_insight(site: CurrentSite, seat: StaffSeat) -> solve_rates.CourseInsight:
    """The solve rate and the attempts for each problem of every assignment that has opened."""
    return solve_rates.of_course(site, seat)


@router.get("/insight/{problem}")
def get_problem_insight(site: CurrentSite, user: Account, seat: StaffSeat, problem: str) -> insight.ProblemInsight:
    """The most-failed cases, the named mistakes, and the groups of wrong submissions that have no name yet."""
    return insight.of_problem(site, seat, user, problem)


@router.post("/insight/{problem}/mistakes", status_code=201)
def name_a_group(
    site: CurrentSite, user: Account, seat: InstructorSeat, problem: str, body: GroupName
) -> insight.ProblemInsight:
    """Publishes a version of the problem that has this group as a named mistake."""
    naming.name_group(site, seat, user, problem, body.behaviour, body.says)
    return insight.of_problem(site, seat, user, problem)


@router.get(_REGRADE)
def get_regrade(site: CurrentSite, seat: StaffSeat, problem: str, never_lower: bool = False) -> regrades.Regrade:
    """Its progress, and then its preview."""
    return regrades.get(site, seat, problem, never_lower)


@router.post(_REGRADE, status_code=202)
def start_regrade(site: CurrentSite, seat: InstructorSeat, problem: str) -> regrades.Regrade:
    """Judges every submission again, in the background. No grade changes until it is applied."""
    return regrades.start(site, seat, problem)


@router.post(f"{_REGRADE}/apply")
def apply_regrade(site: CurrentSite, seat: InstructorSeat, problem: str, body: RegradeChoice) -> regrades.Regrade:
    return regrades.apply(site, seat, problem, never_lower=body.never_lower, reason=body.reason, version=body.version)


@router.delete(_REGRADE, status_code=204)
def discard_regrade(site: CurrentSite, seat: InstructorSeat, problem: str) -> None:
    regrades.discard(site, seat, problem)
