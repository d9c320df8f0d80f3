"""What the courses' pages and REST calls both ask for."""

from typing import Annotated

from fastapi import Depends, Path

from mljudge.services.courses import seats
from mljudge.services.courses.seats import Seat
from mljudge.web.dependencies import Account, CurrentSite

MAX_ID = 2**31 - 1


def _seat(site: CurrentSite, user: Account, course: str) -> Seat:
    return seats.take(site, user, course)


CourseSeat = Annotated[Seat, Depends(_seat)]


async def _staff_seat(seat: CourseSeat) -> Seat:
    seat.require_staff()
    return seat


async def _instructor_seat(seat: CourseSeat) -> Seat:
    seat.require_instructor()
    return seat


# The services check the role too. These refuse sooner: before a body is validated, or a file is parsed.
StaffSeat = Annotated[Seat, Depends(_staff_seat)]
InstructorSeat = Annotated[Seat, Depends(_instructor_seat)]
UserId = Annotated[int, Path(ge=0, le=MAX_ID)]
