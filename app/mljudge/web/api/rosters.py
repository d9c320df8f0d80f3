from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, BackgroundTasks, Depends, Query, Request, Response
from pydantic import Field
from starlette.datastructures import UploadFile

from mljudge.content.roster import read_roster
from mljudge.content.spreadsheets import MAX_ROWS
from mljudge.domain.errors import InvalidInput
from mljudge.services.courses import invitations, mailings, members, rosters
from mljudge.web.api.downloads import CsvResponse, csv_download
from mljudge.web.api.shapes import Body, Page
from mljudge.web.course_seats import MAX_ID, InstructorSeat, StaffSeat
from mljudge.web.dependencies import CurrentSite

router = APIRouter(prefix="/courses/{course}/roster", tags=["Courses"])

_FILE = {"schema": {"type": "string", "format": "binary"}}
_FILE_BODY = {"requestBody": {"required": True, "content": {"application/octet-stream": _FILE}}}


@dataclass(frozen=True)
class Mailing:
    students: int


class Students(Body):
    user_ids: list[Annotated[int, Field(ge=0, le=MAX_ID)]] = Field(max_length=MAX_ROWS)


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
    if imported.applied:
        afterwards.add_task(mailings.send, site, seat.course)
    return imported


@router.post("/confirm", status_code=204)
def confirm_students(site: CurrentSite, seat: InstructorSeat, body: Students) -> None:
    """Opens the course's private problems to students whose `confirmed` is false."""
    members.confirm(site, seat, body.user_ids)


@router.post("/links.csv", response_class=CsvResponse)
def download_links(site: CurrentSite, seat: InstructorSeat) -> Response:
    """Fresh one-time links, for the imported students who have yet to use one."""
    return csv_download(f"{seat.course.slug}-links", invitations.as_csv(invitations.issue(site, seat)))


@router.post("/mail", status_code=202)
def mail_links(site: CurrentSite, seat: InstructorSeat, afterwards: BackgroundTasks) -> Mailing:
    """Mails a link to each student who has yet to use one. The roster's `mailed_at` and `mail_error` follow it."""
    waiting = mailings.queue_again(site, seat)
    afterwards.add_task(mailings.send, site, seat.course)
    return Mailing(waiting)
