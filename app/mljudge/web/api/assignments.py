from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import Field

from mljudge.content.assignments import write_assignment
from mljudge.content.yaml_reader import decode, parse_yaml
from mljudge.domain.assignment import Assignment
from mljudge.services.courses import adjustments, assignments, work
from mljudge.services.courses.grades import WHOLE_ASSIGNMENT
from mljudge.services.courses.schedule import Scheduled, Stage
from mljudge.services.courses.seats import Seat
from mljudge.web.api.problems import YAML_BODY
from mljudge.web.api.shapes import Body, Page, Text
from mljudge.web.course_seats import CourseSeat, InstructorSeat, StaffSeat, UserId
from mljudge.web.dependencies import CurrentSite

router = APIRouter(prefix="/courses/{course}/assignments", tags=["Courses"])

_STUDENT = "/{assignment}/students/{user_id}"


@dataclass(frozen=True, kw_only=True)
class AssignmentItem(Assignment):
    """`stage`, `your_due` and `your_attempts` take in your extension, if you have one."""

    slug: str
    stage: Stage
    your_due: datetime
    your_attempts: int | None
    released: bool


class NewExtension(Body):
    due: Text | None = Field(None, description="On the course's clock, such as `2027-03-16 23:59`.")
    extra_attempts: int = 0
    reason: Text = ""


class NewOverride(Body):
    points: float
    reason: Text
    item: Text = Field(WHOLE_ASSIGNMENT, description="An item's key, such as `problem:SLUG`. Empty for the whole.")


def _item(seat: Seat, each: Scheduled) -> AssignmentItem:
    terms = each.terms_for(seat.user_id)
    return AssignmentItem(
        **{name: getattr(each.rules, name) for name in Assignment.__slots__},
        slug=each.slug,
        stage=each.stage(terms),
        your_due=terms.due,
        your_attempts=terms.attempts,
        released=each.is_released,
    )


async def _body(request: Request) -> bytes:
    return await request.body()


@router.get("")
def list_assignments(site: CurrentSite, seat: CourseSeat) -> Page[AssignmentItem]:
    """In the order in which they are due. A student gets those that have opened."""
    items = [_item(seat, each) for each in assignments.every(site, seat)]
    return Page(items=items, total=len(items))


@router.get("/{assignment}")
def get_assignment(site: CurrentSite, seat: CourseSeat, assignment: str) -> AssignmentItem:
    return _item(seat, assignments.named(site, seat, assignment))


@router.put("/{assignment}", openapi_extra=YAML_BODY, responses={201: {"model": AssignmentItem, "description": "New"}})
def save_assignment(
    site: CurrentSite, seat: InstructorSeat, assignment: str, data: Annotated[bytes, Depends(_body)], response: Response
) -> AssignmentItem:
    """Takes the assignment's YAML, or JSON with the same keys. 422 lists its faults."""
    file = f"{assignment}.yaml"
    saved, created = assignments.save(site, seat, assignment, parse_yaml(decode(data, file), file))
    response.status_code = 201 if created else 200
    return _item(seat, saved)


@router.get("/{assignment}/source", response_class=PlainTextResponse)
def download_assignment(site: CurrentSite, seat: StaffSeat, assignment: str) -> str:
    return write_assignment(assignments.named(site, seat, assignment).rules, seat.course.zone)


@router.delete("/{assignment}", status_code=204)
def delete_assignment(site: CurrentSite, seat: InstructorSeat, assignment: str) -> None:
    """Its extensions and overrides go with it. Submissions stay."""
    assignments.delete(site, seat, assignment)


@router.get(_STUDENT)
def get_work(site: CurrentSite, seat: CourseSeat, assignment: str, user_id: UserId) -> work.StudentWork:
    """A student's grade and submissions. `GET /submissions/{id}` has the code. A student gets only their own."""
    return work.of_student(site, seat, assignment, user_id)


@router.put(f"{_STUDENT}/extension")
def grant_extension(
    site: CurrentSite, seat: StaffSeat, assignment: str, user_id: UserId, body: NewExtension
) -> work.StudentWork:
    adjustments.extend(site, seat, assignment, user_id, **body.model_dump())
    return work.of_student(site, seat, assignment, user_id)


@router.delete(f"{_STUDENT}/extension")
def withdraw_extension(site: CurrentSite, seat: StaffSeat, assignment: str, user_id: UserId) -> work.StudentWork:
    adjustments.withdraw_extension(site, seat, assignment, user_id)
    return work.of_student(site, seat, assignment, user_id)


@router.put(f"{_STUDENT}/override")
def override_grade(
    site: CurrentSite, seat: StaffSeat, assignment: str, user_id: UserId, body: NewOverride
) -> work.StudentWork:
    adjustments.override(site, seat, assignment, user_id, **body.model_dump())
    return work.of_student(site, seat, assignment, user_id)


@router.delete(f"{_STUDENT}/override")
def remove_override(
    site: CurrentSite, seat: StaffSeat, assignment: str, user_id: UserId, item: str = WHOLE_ASSIGNMENT
) -> work.StudentWork:
    adjustments.remove_override(site, seat, assignment, user_id, item)
    return work.of_student(site, seat, assignment, user_id)
