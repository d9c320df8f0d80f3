"""Grades, from the whole class down to one submission's code; with overrides and extensions."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response

from mljudge.content.deadlines import write_time
from mljudge.domain.errors import InvalidInput, MLJudgeError
from mljudge.services.courses import adjustments, assignments, gradebook, work
from mljudge.services.courses.seats import Seat
from mljudge.services.site import Site
from mljudge.web.course_seats import CourseSeat, StaffSeat, UserId
from mljudge.web.dependencies import Account, CurrentSite
from mljudge.web.pages.course_views import View, by_assignment, by_item, course_page, home_of
from mljudge.web.pages.forms import Field
from mljudge.web.pages.rendering import redirect

router = APIRouter(prefix="/courses/{course}")

_STUDENT = "/assignments/{assignment}/students/{user_id}"

TableView = Annotated[View, Depends()]


@router.get("/gradebook")
def gradebook_page(request: Request, site: CurrentSite, seat: StaffSeat, view: TableView) -> Response:
    return course_page(
        request, "gradebook", seat=seat, table=by_assignment(seat, view, gradebook.of_course(site, seat))
    )


@router.get("/assignments/{assignment}")
def assignment_page(
    request: Request, site: CurrentSite, user: Account, seat: CourseSeat, assignment: str, view: TableView
) -> Response:
    if not seat.is_staff:
        return _work(request, site, seat, assignment, user.id)
    book = gradebook.of_course(site, seat, assignment)
    return course_page(
        request,
        "assignment",
        seat=seat,
        assignment=book.assignments[0],
        titles=book.item_titles,
        table=by_item(seat, view, book),
        extended=[line.student for line in book.lines if line.student.id in book.assignments[0].extensions],
    )


@router.get(_STUDENT)
def work_page(request: Request, site: CurrentSite, seat: CourseSeat, assignment: str, user_id: UserId) -> Response:
    return _work(request, site, seat, assignment, user_id)


@router.post(f"{_STUDENT}/override")
def override_grade(
    request: Request,
    site: CurrentSite,
    seat: StaffSeat,
    assignment: str,
    user_id: UserId,
    points: Annotated[float, Form()],
    reason: Field = "",
    item: Field = "",
) -> Response:
    try:
        adjustments.override(site, seat, assignment, user_id, points=points, reason=reason, item=item)
    except InvalidInput as error:
        return _work(request, site, seat, assignment, user_id, error, points=f"{points:g}", reason=reason, item=item)
    return _back(seat, assignment, user_id)


@router.post(f"{_STUDENT}/override/remove")
def remove_override(site: CurrentSite, seat: StaffSeat, assignment: str, user_id: UserId, item: Field = "") -> Response:
    adjustments.remove_override(site, seat, assignment, user_id, item)
    return _back(seat, assignment, user_id)


@router.post(f"{_STUDENT}/extension")
def grant_extension(
    request: Request,
    site: CurrentSite,
    seat: StaffSeat,
    assignment: str,
    user_id: UserId,
    due: Field = "",
    extra_attempts: Annotated[int, Form()] = 0,
    note: Field = "",
) -> Response:
    try:
        adjustments.extend(site, seat, assignment, user_id, due=due, extra_attempts=extra_attempts, reason=note)
    except InvalidInput as error:
        return _work(request, site, seat, assignment, user_id, error, due=due, extra_attempts=extra_attempts, note=note)
    return _back(seat, assignment, user_id)


@router.post(f"{_STUDENT}/extension/remove")
def withdraw_extension(site: CurrentSite, seat: StaffSeat, assignment: str, user_id: UserId) -> Response:
    adjustments.withdraw_extension(site, seat, assignment, user_id)
    return _back(seat, assignment, user_id)


@router.get("/submissions/{id}")
def submission_page(request: Request, site: CurrentSite, user: Account, seat: CourseSeat, id: str) -> Response:
    return course_page(request, "submission", seat=seat, view=work.submission(site, seat, user, id))


def _back(seat: Seat, slug: str, user_id: int) -> Response:
    return redirect(f"{home_of(seat)}/assignments/{slug}/students/{user_id}")


def _work(
    request: Request,
    site: Site,
    seat: Seat,
    slug: str,
    user_id: int,
    error: MLJudgeError | None = None,
    **typed: object,
) -> Response:
    theirs, assignment = work.of_student(site, seat, slug, user_id), assignments.named(site, seat, slug)
    is_extended = theirs.due != assignment.rules.due
    due = write_time(theirs.due, seat.course.zone, is_end=True) if is_extended else ""
    return course_page(
        request, "work", error, seat=seat, work=theirs, assignment=assignment, extended_due=due, typed=typed
    )
