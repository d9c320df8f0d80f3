from dataclasses import dataclass

from fastapi import APIRouter

from mljudge.services.courses import assignments, audit, deletion, invitations, management, members
from mljudge.services.courses.members import Member
from mljudge.services.courses.seats import CourseRole, Seat
from mljudge.web.api.shapes import Body, Limit, Offset, Page, Text
from mljudge.web.course_seats import CourseSeat, InstructorSeat, StaffSeat, UserId
from mljudge.web.dependencies import Account, CurrentSite, Instructor

router = APIRouter(prefix="/courses", tags=["Courses"])


class NewCourse(Body):
    slug: Text
    timezone: Text
    title: Text = ""


class CourseChange(Body):
    title: Text | None = None
    timezone: Text | None = None


class JoinCode(Body):
    code: Text


class Claim(Body):
    secret: Text


class Membership(Body):
    name: Text
    role: CourseRole


@dataclass(frozen=True)
class CourseItem:
    """`role` and `confirmed` are yours. `join_code` is given to staff, for one course at a time."""

    slug: str
    title: str
    timezone: str
    role: CourseRole
    confirmed: bool
    join_code: str | None


def _item(seat: Seat, join_code: str | None = None) -> CourseItem:
    return CourseItem(seat.course.slug, seat.course.title, seat.course.timezone, seat.role, seat.confirmed, join_code)


@router.get("")
def list_courses(site: CurrentSite, user: Account) -> Page[CourseItem]:
    """Your own."""
    items = [_item(seat) for seat in management.mine(site, user)]
    return Page(items=items, total=len(items))


@router.post("", status_code=201)
def create_course(site: CurrentSite, user: Instructor, body: NewCourse) -> CourseItem:
    return get_course(site, management.create(site, user, body.slug, body.timezone, body.title))


@router.post("/join")
def join_course(site: CurrentSite, user: Account, body: JoinCode) -> CourseItem:
    return _item(management.join(site, user, body.code))


@router.post("/claim")
def claim_place(site: CurrentSite, user: Account, body: Claim) -> CourseItem:
    """`secret` is the last part of a `/claim/` link."""
    return _item(invitations.claim(site, user, body.secret))


@router.get("/{course}")
def get_course(site: CurrentSite, seat: CourseSeat) -> CourseItem:
    return _item(seat, management.join_code(site, seat) if seat.is_staff else None)


@router.patch("/{course}")
def change_course(site: CurrentSite, seat: InstructorSeat, body: CourseChange) -> CourseItem:
    title, timezone = body.title or seat.course.title, body.timezone or seat.course.timezone
    return get_course(site, management.update(site, seat, title, timezone))


@router.delete("/{course}", status_code=204)
def delete_course(site: CurrentSite, seat: InstructorSeat) -> None:
    """With its private problems. 409 once a student has work or a grade in it."""
    deletion.delete_course(site, seat)


@router.post("/{course}/join-code")
def renew_join_code(site: CurrentSite, seat: InstructorSeat) -> CourseItem:
    """The old code stops working."""
    return _item(seat, management.set_joining(site, seat, allowed=True))


@router.delete("/{course}/join-code")
def turn_off_join_code(site: CurrentSite, seat: InstructorSeat) -> CourseItem:
    return _item(seat, management.set_joining(site, seat, allowed=False))


@router.get("/{course}/staff")
def list_staff(site: CurrentSite, seat: StaffSeat) -> Page[Member]:
    staff = members.staff(site, seat)
    return Page(items=staff, total=len(staff))


@router.post("/{course}/members")
def set_member(site: CurrentSite, seat: InstructorSeat, body: Membership) -> Member:
    """Adds the account with this username, or changes its role."""
    return members.set_role(site, seat, body.name, body.role)


@router.delete("/{course}/members/{user_id}", status_code=204)
def remove_member(site: CurrentSite, seat: InstructorSeat, user_id: UserId) -> None:
    members.remove(site, seat, user_id)


@router.get("/{course}/problems")
def list_private_problems(site: CurrentSite, seat: StaffSeat) -> Page[assignments.Choice]:
    """`PUT /problems/{slug}?course=` adds one."""
    items = [choice for choice in assignments.choices(site, seat) if choice.private]
    return Page(items=items, total=len(items))


@router.get("/{course}/audit")
def audit_log(
    site: CurrentSite, seat: StaffSeat, action: audit.Action | None = None, limit: Limit = 100, offset: Offset = 0
) -> Page[audit.Entry]:
    """The newest first."""
    items, total = audit.page(site, seat, limit, offset, action)
    return Page(items=items, total=total)
