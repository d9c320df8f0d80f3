from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Response

from mljudge.services.courses import gradebook
from mljudge.web.api.downloads import CsvResponse, csv_download
from mljudge.web.course_seats import CourseSeat, StaffSeat
from mljudge.web.dependencies import CurrentSite

router = APIRouter(prefix="/courses/{course}", tags=["Courses"])


@dataclass(slots=True)
class GradebookColumn:
    slug: str
    title: str
    points: float


@dataclass(slots=True)
class GradebookCell:
    """`points` is null where nothing has been handed in and there is still time."""

    points: float | None
    late: bool
    overridden: bool


@dataclass(slots=True)
class GradebookLine:
    user_id: int
    name: str
    email: str
    student_id: str
    section: str
    grades: dict[str, GradebookCell]
    total: float
    percent: float | None


@dataclass(slots=True)
class Gradebook:
    assignments: list[GradebookColumn]
    possible: float
    students: list[GradebookLine]


@router.get("/gradebook")
def get_gradebook(site: CurrentSite, seat: CourseSeat) -> Gradebook:
    """Every assignment that has opened. A student gets only their own line."""
    book = gradebook.of_course(site, seat)
    columns = [GradebookColumn(each.slug, each.rules.title, each.rules.points) for each in book.assignments]
    lines = []
    for line in book.lines:
        who = line.student
        cells = {
            column.slug: GradebookCell(grade.points, grade.late, bool(grade.overrides))
            for column, grade in zip(columns, line.grades, strict=True)
        }
        details = (who.id, who.name, who.email, who.student_id, who.section)
        lines.append(GradebookLine(*details, cells, line.total, book.percent(line)))
    return Gradebook(columns, book.possible, lines)


@router.get("/gradebook.csv", response_class=CsvResponse)
def export_gradebook(
    site: CurrentSite, seat: StaffSeat, shape: Annotated[gradebook.ExportFormat, Query(alias="format")] = "csv"
) -> Response:
    """Plain CSV, or the shape that Canvas imports."""
    name = f"{seat.course.slug}-grades" + ("-canvas" if shape == "canvas" else "")
    return csv_download(name, gradebook.export(site, seat, shape))
