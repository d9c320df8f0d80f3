"""The list of courses, and a course's front page, private problems, audit log and settings."""

from math import ceil
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile

from mljudge.content.files import slug_of
from mljudge.content.yaml_reader import decode
from mljudge.domain.errors import InvalidInput, MLJudgeError
from mljudge.domain.user import User
from mljudge.services import publishing
from mljudge.services.courses import assignments, audit, deletion, gradebook, management, members
from mljudge.services.courses.seats import CourseRole, Seat
from mljudge.services.site import Site
from mljudge.web.course_seats import MAX_ID, CourseSeat, InstructorSeat, StaffSeat
from mljudge.web.dependencies import Account, CurrentSite, Instructor, Viewer
from mljudge.web.pages.course_views import PageNumber, course_page, home_of
from mljudge.web.pages.forms import Field
from mljudge.web.pages.rendering import redirect

router = APIRouter(prefix="/courses")

ENTRIES_PER_PAGE = 100
MAX_FILES = 50


@router.get("")
def course_list(request: Request, site: CurrentSite, user: Viewer, code: str = "") -> Response:
    return _list(request, site, user, code=code)


@router.post("")
def create_course(
    request: Request, site: CurrentSite, user: Instructor, slug: Field = "", title: Field = "", timezone: Field = ""
) -> Response:
    try:
        return redirect(home_of(management.create(site, user, slug.strip(), timezone, title)))
    except MLJudgeError as error:
        return _list(request, site, user, error, slug=slug, title=title, timezone=timezone)


@router.post("/join")
def join_course(request: Request, site: CurrentSite, user: Account, code: Field = "") -> Response:
    try:
        return redirect(home_of(management.join(site, user, code)))
    except MLJudgeError as error:
        return _list(request, site, user, error, code=code)


@router.get("/{course}")
def front_page(request: Request, site: CurrentSite, seat: CourseSeat) -> Response:
    if seat.is_staff:
        waiting = sum(each.by_code and not each.confirmed for each in members.students(site, seat))
        return course_page(request, "home", seat=seat, assignments=assignments.every(site, seat), waiting=waiting)
    book = gradebook.of_course(site, seat)
    line = next(iter(book.lines), None)
    return course_page(request, "home", seat=seat, assignments=book.assignments, book=book, line=line)


@router.get("/{course}/problems")
def private_problems(request: Request, site: CurrentSite, seat: StaffSeat) -> Response:
    return _problems(request, site, seat, {})


@router.post("/{course}/problems")
def upload_problems(
    request: Request, site: CurrentSite, user: Instructor, seat: InstructorSeat, files: list[UploadFile]
) -> Response:
    if len(files) > MAX_FILES:
        raise InvalidInput(f"Upload at most {MAX_FILES} files at a time.")
    outcomes: dict[str, publishing.Published | MLJudgeError] = {}
    for file in files:
        name = file.filename or ""
        try:
            text = decode(file.file.read(), name)
            outcomes[name] = publishing.publish(site, user, slug_of(Path(name)), text, seat.course.id)
        except MLJudgeError as error:
            outcomes[name] = error
    return _problems(request, site, seat, outcomes)


@router.get("/{course}/audit")
def audit_log(
    request: Request, site: CurrentSite, seat: StaffSeat, action: audit.Action | None = None, page: PageNumber = 1
) -> Response:
    entries, total = audit.page(site, seat, ENTRIES_PER_PAGE, (page - 1) * ENTRIES_PER_PAGE, action)
    pages = ceil(total / ENTRIES_PER_PAGE)
    return course_page(request, "audit", seat=seat, entries=entries, action=action, page=page, pages=pages)


@router.get("/{course}/settings")
def settings_page(request: Request, site: CurrentSite, seat: InstructorSeat) -> Response:
    return _settings(request, site, seat)


@router.post("/{course}/settings")
def save_settings(
    request: Request, site: CurrentSite, seat: InstructorSeat, title: Field = "", timezone: Field = ""
) -> Response:
    try:
        management.update(site, seat, title, timezone)
    except MLJudgeError as error:
        return _settings(request, site, seat, error, title=title, timezone=timezone)
    return redirect(home_of(seat))


@router.post("/{course}/settings/join-code")
def set_join_code(site: CurrentSite, seat: InstructorSeat, allowed: Annotated[bool, Form()]) -> Response:
    management.set_joining(site, seat, allowed=allowed)
    return redirect(f"{home_of(seat)}/settings")


@router.post("/{course}/settings/members")
def set_member(
    request: Request, site: CurrentSite, seat: InstructorSeat, role: Annotated[CourseRole, Form()], name: Field = ""
) -> Response:
    try:
        member = members.set_role(site, seat, name, role)
    except MLJudgeError as error:
        return _settings(request, site, seat, error, name=name)
    tab = "" if member.id == seat.user_id else "/roster" if role == "student" else "/settings"
    return redirect(home_of(seat) + tab)


@router.post("/{course}/settings/remove")
def remove_staff(
    request: Request, site: CurrentSite, seat: InstructorSeat, user_id: Annotated[int, Form(ge=0, le=MAX_ID)]
) -> Response:
    try:
        members.remove(site, seat, user_id)
    except MLJudgeError as error:
        return _settings(request, site, seat, error)
    return redirect("/courses" if user_id == seat.user_id else f"{home_of(seat)}/settings")


@router.post("/{course}/settings/delete")
def delete_course(request: Request, site: CurrentSite, seat: InstructorSeat) -> Response:
    try:
        deletion.delete_course(site, seat)
    except MLJudgeError as error:
        return _settings(request, site, seat, error)
    return redirect("/courses")


def _list(request: Request, site: Site, user: User | None, error: MLJudgeError | None = None, **typed: str) -> Response:
    return course_page(request, "list", error, seats=management.mine(site, user), zones=management.zones(), typed=typed)


def _problems(
    request: Request, site: Site, seat: Seat, outcomes: dict[str, publishing.Published | MLJudgeError]
) -> Response:
    problems = [choice for choice in assignments.choices(site, seat) if choice.private]
    failure = next((each for each in outcomes.values() if isinstance(each, MLJudgeError)), None)
    context = {"problems": problems, "assignments": assignments.every(site, seat), "outcomes": outcomes}
    return course_page(request, "problems", failure, seat=seat, **context)


def _settings(request: Request, site: Site, seat: Seat, error: MLJudgeError | None = None, **typed: str) -> Response:
    return course_page(
        request,
        "settings",
        error,
        seat=seat,
        typed=typed,
        zones=management.zones(),
        staff=members.staff(site, seat),
        code=management.join_code(site, seat),
        base_url=site.settings.base_url,
    )
