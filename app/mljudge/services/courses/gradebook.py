"""The grades of a class, and their export. A student's gradebook has one row: their own."""

import re
from collections import Counter
from dataclasses import dataclass
from typing import Literal

from mljudge.content.spreadsheets import write_csv
from mljudge.db.tables.courses import enrolments
from mljudge.services.courses import assignments, grades, members, schedule
from mljudge.services.courses.grades import Grade
from mljudge.services.courses.members import IS_STUDENT, Member
from mljudge.services.courses.schedule import Scheduled
from mljudge.services.courses.seats import Seat
from mljudge.services.site import Site

ExportFormat = Literal["csv", "canvas"]


@dataclass(frozen=True, slots=True)
class Line:
    student: Member
    grades: list[Grade]  # one for each assignment
    total: float


@dataclass(frozen=True, slots=True)
class Gradebook:
    assignments: list[Scheduled]
    lines: list[Line]
    item_titles: list[str]  # if it is of one assignment

    @property
    def possible(self) -> float:
        return round(sum(each.rules.points for each in self.assignments), 2)

    def percent(self, line: Line) -> float | None:
        return round(100 * line.total / self.possible, 2) if self.possible else None


def of_course(site: Site, seat: Seat, assignment: str | None = None) -> Gradebook:
    """Of every assignment that has opened, or of the one named."""
    with site.db.read() as conn:
        if assignment:
            columns = [schedule.named(conn, seat, assignment)]
        else:
            columns = [each for each in schedule.load(conn, seat) if each.is_open]
        only_mine = [] if seat.is_staff else [enrolments.c.user_id == seat.user_id]
        students = members.find(conn, seat.course, IS_STUDENT, *only_mine)
        computed = grades.compute(conn, columns, [student.id for student in students])
        titles = assignments.item_titles(site, conn, columns[0]) if assignment else []
    lines = []
    for student in students:
        theirs = [column[student.id] for column in computed]
        lines.append(Line(student, theirs, round(sum(grade.points or 0 for grade in theirs), 2)))
    return Gradebook(columns, lines, titles)


def export(site: Site, seat: Seat, shape: ExportFormat = "csv") -> bytes:
    """A cell is empty where nothing has been handed in and there is still time."""
    seat.require_staff()
    book = of_course(site, seat)
    return _for_canvas(book) if shape == "canvas" else _plain(book)


def _plain(book: Gradebook) -> bytes:
    rows: list[list[str | float | None]] = [
        ["Name", "Email", "Student ID", "Section", *_headings(book), "Total", "Out of", "Percent"]
    ]
    for line in book.lines:
        who, points = line.student, (grade.points for grade in line.grades)
        rows.append(
            [who.name, who.email, who.student_id, who.section, *points, line.total, book.possible, book.percent(line)]
        )
    return write_csv(rows)


def _for_canvas(book: Gradebook) -> bytes:
    """Canvas wants exactly these five columns first, and finds a student by any of the middle three."""
    # It also drops any column whose heading holds the name of one of its own totals, such as "Final Score".
    headings = (re.sub(r"(Current|Final|Override) (Score|Points|Grade)", r"\1-\2", each) for each in _headings(book))
    rows: list[list[str | float | None]] = [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *headings],
        ["Points Possible", "", "", "", "", *(each.rules.points for each in book.assignments)],
    ]
    for line in book.lines:
        who, points = line.student, (grade.points for grade in line.grades)
        if who.by_code and not who.confirmed:  # the address may be a classmate's, whose grades this would overwrite
            continue
        rows.append([who.name, who.canvas_id, who.student_id, who.login or who.email, who.section, *points])
    return write_csv(rows, for_excel=False)


def _headings(book: Gradebook) -> list[str]:
    """Titles, with the slug too where two are the same, or where Canvas would take "(2)" for an id of its own."""
    titles = Counter(each.rules.title for each in book.assignments)
    return [
        f"{title} [{each.slug}]" if titles[title := each.rules.title] > 1 or re.search(r"\(\d+\)$", title) else title
        for each in book.assignments
    ]
