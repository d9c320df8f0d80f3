"""A course's students, and the import of a class list."""

from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Form, Request, Response, UploadFile
from pydantic import Field as Limits

from mljudge.content.roster import read_roster
from mljudge.domain.errors import MLJudgeError
from mljudge.services.courses import mailings, management, members, rosters
from mljudge.services.courses.seats import Seat
from mljudge.services.site import Site
from mljudge.web.course_seats import MAX_ID, InstructorSeat, StaffSeat
from mljudge.web.dependencies import CurrentSite
from mljudge.web.pages.course_views import STUDENTS_PER_PAGE, PageNumber, course_page, home_of, matches, one_page
from mljudge.web.pages.forms import Field
from mljudge.web.pages.rendering import redirect

router = APIRouter(prefix="/courses/{course}/roster")

_Id = Annotated[int, Limits(ge=0, le=MAX_ID)]
_ENCODINGS = {
    "cp1252": "Western European",
    "mac_roman": "Western European (Macintosh)",
    "cp850": "Western European (MS-DOS)",
    "cp1250": "Central European",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp1257": "Baltic",
    "cp932": "Japanese",
    "cp949": "Korean",
    "gbk": "Simplified Chinese",
    "cp950": "Traditional Chinese",
}


@router.get("")
def roster_page(request: Request, site: CurrentSite, seat: StaffSeat, q: str = "", page: PageNumber = 1) -> Response:
    return _roster(request, site, seat, q=q, page=page)


@router.post("")
def import_roster(
    request: Request,
    site: CurrentSite,
    seat: InstructorSeat,
    file: UploadFile,
    afterwards: BackgroundTasks,
    email_domain: Field = "",
    encoding: Field = "",
    apply: Annotated[bool, Form()] = False,
) -> Response:
    try:
        roster = read_roster(file.file.read(), email_domain=email_domain, encoding=encoding)
        imported = rosters.import_roster(site, seat, roster, dry_run=not apply)
    except MLJudgeError as error:
        return _roster(request, site, seat, error)
    if imported.applied:
        afterwards.add_task(mailings.send, site, seat.course)
    return _roster(request, site, seat, imported=imported)


@router.post("/mail")
def mail_links(request: Request, site: CurrentSite, seat: InstructorSeat, afterwards: BackgroundTasks) -> Response:
    try:
        mailings.queue_again(site, seat)
    except MLJudgeError as error:
        return _roster(request, site, seat, error)
    afterwards.add_task(mailings.send, site, seat.course)
    return redirect(f"{home_of(seat)}/roster?mailing")


@router.post("/confirm")
def confirm_students(
    request: Request, site: CurrentSite, seat: InstructorSeat, user_id: Annotated[tuple[_Id, ...], Form()] = ()
) -> Response:
    try:
        members.confirm(site, seat, user_id)
    except MLJudgeError as error:
        return _roster(request, site, seat, error)
    return redirect(f"{home_of(seat)}/roster")


@router.post("/remove")
def remove_student(site: CurrentSite, seat: InstructorSeat, user_id: Annotated[_Id, Form()]) -> Response:
    members.remove(site, seat, user_id)
    return redirect(f"{home_of(seat)}/roster")


def _roster(
    request: Request,
    site: Site,
    seat: Seat,
    error: MLJudgeError | None = None,
    *,
    imported: rosters.Imported | None = None,
    q: str = "",
    page: int = 1,
) -> Response:
    everyone = members.students(site, seat)
    students, page, pages = one_page([each for each in everyone if matches(each, q)], page, STUDENTS_PER_PAGE)
    return course_page(
        request,
        "roster",
        error,
        seat=seat,
        students=students,
        enrolled=len(everyone),
        waiting=sum(each.needs_link for each in everyone),
        joined=[each for each in everyone if each.by_code and not each.confirmed][:STUDENTS_PER_PAGE],
        code=management.join_code(site, seat),
        mails=bool(site.settings.smtp_url),
        imported=imported,
        outcomes=rosters.OUTCOMES,
        encodings=_ENCODINGS,
        q=q,
        page=page,
        pages=pages,
    )
