from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, Query, Request, Response
from starlette.datastructures import UploadFile

from mljudge.content.roster import read_roster
from mljudge.domain.errors import InvalidInput
from mljudge.services.courses import invitations, members, rosters
from mljudge.web.api.downloads import CsvResponse, csv_download
from mljudge.web.api.shapes import Page
from mljudge.web.course_seats import InstructorSeat, StaffSeat
from mljudge.web.dependencies import CurrentSite

router = APIRouter(prefix="/courses/{course}/roster", tags=["Courses"])

_FILE = {"schema": {"type": "string", "format": "binary"}}
_FILE_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": _FILE}}}


@dataclass(frozen=True)
class Mailing:
    students: int


async def _file(request: Request) -> bytes:
    if not request.headers.get("content-type", "").startswith("multipart/"):
        return await request.body()
    async with request.form() as form:
        if isinstance(file := form.get("file"), UploadFile):
            return await file.read()
    raise InvalidInput("Send the roster as the body, or as the form's file called `file`.")


@router.get("")
def list_students(site: CurrentSite, seat: StaffSeat) -> Page[members.Member]:
    students = members.students(site, seat)
    return Page(items=students, total=len(students))


@router.post("", openapi_extra=_FILE_BODY)
def import_roster(
    site: CurrentSite,
    seat: InstructorSeat,
    data: Annotated[bytes, Depends(_file)],
    afterwards: BackgroundTasks,
    dry_run: bool = False,
    email_domain: Annotated[str | None, Query(description="Makes addresses of login names.")] = None,
    encoding: Annotated[str | None, Query(description="For CSV that is not UTF-8, UTF-16 or cp1252.")] = None,
) -> rosters.Imported:
    """Takes CSV or xlsx. Rows with errors are listed and left out. Each new account's row has its one-time link."""
    roster = read_roster(data, email_domain=email_domain, encoding=encoding)
    imported = rosters.import_roster(site, seat, roster, dry_run=dry_run)
    afterwards.add_task(invitations.send, site, seat, invitations.newcomers(site, imported))
    return imported


@router.post("/links.csv", response_class=CsvResponse)
def download_links(site: CurrentSite, seat: InstructorSeat) -> Response:
    """Fresh one-time links, for the accounts that this course's imports made and that nobody has claimed."""
    return csv_download(f"{seat.course.slug}-links", invitations.as_csv(invitations.issue(site, seat)))


@router.post("/mail", status_code=202)
def mail_links(site: CurrentSite, seat: InstructorSeat, afterwards: BackgroundTasks) -> Mailing:
    """Mails a link to each student who has set no password. The roster's `mailed_at` and `mail_error` follow it."""
    waiting = invitations.to_remind(site, seat)
    afterwards.add_task(invitations.send, site, seat, waiting)
    return Mailing(len(waiting))
