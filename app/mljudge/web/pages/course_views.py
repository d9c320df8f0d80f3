"""What the courses' pages share: long lists a page at a time, and the table of grades."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import ceil
from statistics import fmean
from typing import Annotated, Any, NamedTuple, TypeVar

from fastapi import Query, Request, Response

from mljudge.domain.errors import MLJudgeError
from mljudge.services.courses.gradebook import Gradebook
from mljudge.services.courses.members import Member
from mljudge.services.courses.seats import UNCONFIRMED, Seat
from mljudge.web.errors import status_of
from mljudge.web.pages.rendering import render

T = TypeVar("T")

STUDENTS_PER_PAGE = 300
_CELLS_PER_PAGE = 4000
_SHARED: dict[str, Any] = {"typed": {}, "unconfirmed": UNCONFIRMED}

PageNumber = Annotated[int, Query(ge=1, le=1_000_000)]


def home_of(seat: Seat) -> str:
    return f"/courses/{seat.course.slug}"


def course_page(request: Request, template: str, error: MLJudgeError | None = None, **context: Any) -> Response:
    """With an `error`, it is a form shown again; `typed` then holds what was in it."""
    status = status_of(error) if error else 200
    return render(request, f"courses/{template}.html", status, error=error, **_SHARED | context)


def matches(member: Member, words: str) -> bool:
    text = f"{member.name} {member.email} {member.student_id} {member.section}".casefold()
    return all(word in text for word in words.casefold().split())


def one_page(rows: Sequence[T], page: int, size: int) -> tuple[Sequence[T], int, int]:
    """Its rows, its number, and the number of pages."""
    pages = max(1, ceil(len(rows) / size))
    page = min(page, pages)
    return rows[(page - 1) * size : page * size], page, pages


@dataclass(frozen=True)
class View:
    q: str = ""
    sort: Annotated[str, Query(pattern=r"^-?(name|[1-9][0-9]{0,2})$")] = "name"  # or a column's number; - reverses
    page: PageNumber = 1


class Column(NamedTuple):
    title: str
    out_of: float
    assignment: str | None = None  # that its cells lead to


class _Row(NamedTuple):
    student: Member
    points: list[float | None]
    marks: list[str]


class GradeTable:
    def __init__(self, seat: Seat, view: View, columns: list[Column], rows: Iterable[_Row]) -> None:
        found = [row for row in rows if matches(row.student, view.q)]
        if (key := view.sort.lstrip("-")) != "name" and (index := int(key) - 1) < len(columns):
            found.sort(key=lambda row: -1 if row.points[index] is None else row.points[index] or 0)
        if view.sort.startswith("-"):
            found.reverse()
        self.view, self.columns, self.matches = view, columns, len(found)
        given = (
            [each for each in column if each is not None] for column in zip(*(r.points for r in found), strict=True)
        )
        self.means = [fmean(column) if column else None for column in given]
        shown, self.page, self.pages = one_page(
            found, view.page, min(STUDENTS_PER_PAGE, _CELLS_PER_PAGE // len(columns))
        )
        stems = [each.assignment and f"{home_of(seat)}/assignments/{each.assignment}/students/" for each in columns]
        self.rows = [
            (
                row.student,
                [
                    ("–" if points is None else f"{round(points, 2):g}", mark, stem and f"{stem}{row.student.id}")
                    for points, mark, stem in zip(row.points, row.marks, stems, strict=True)
                ],
            )
            for row in shown
        ]


def by_assignment(seat: Seat, view: View, book: Gradebook) -> GradeTable:
    columns = [Column(each.rules.title, each.rules.points, each.slug) for each in book.assignments]
    rows = (
        _Row(
            line.student,
            [*(grade.points for grade in line.grades), line.total],
            [*(_mark(grade.late, bool(grade.overrides)) for grade in line.grades), ""],
        )
        for line in book.lines
    )
    return GradeTable(seat, view, [*columns, Column("Total", book.possible)], rows)


def by_item(seat: Seat, view: View, book: Gradebook) -> GradeTable:
    """Of a gradebook that has one assignment."""
    (assignment,) = book.assignments
    rules, rows = assignment.rules, []
    columns = [
        Column(title, rules.worth(item), assignment.slug)
        for item, title in zip(rules.items, book.item_titles, strict=True)
    ]
    keys = [item.key for item in rules.items]
    for line in book.lines:
        (grade,) = line.grades
        cells = list(zip(keys, grade.credits, grade.item_points, strict=True))
        points = [points if credit.attempts or key in grade.overrides else None for key, credit, points in cells]
        marks = [_mark(credit.late, key in grade.overrides) for key, credit, _ in cells]
        rows.append(_Row(line.student, [*points, grade.points], [*marks, _mark(grade.late, bool(grade.overrides))]))
    return GradeTable(seat, view, [*columns, Column("Grade", rules.points, assignment.slug)], rows)


def _mark(late: bool, overridden: bool) -> str:
    return "overridden" if overridden else "late" if late else ""
