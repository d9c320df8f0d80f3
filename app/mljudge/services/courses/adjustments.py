"""What staff change for one student: an extension, or an override of a grade. Both go into the audit log."""

from sqlalchemy import ColumnElement, Connection, Table

from mljudge.content.assignments import MAX_ATTEMPTS, MAX_POINTS
from mljudge.content.deadlines import read_time, write_time
from mljudge.db.engine import upsert
from mljudge.db.tables.courses import extensions, overrides
from mljudge.domain.errors import InvalidInput, NotFound
from mljudge.services.courses import audit, grades, members, schedule
from mljudge.services.courses.grades import WHOLE_ASSIGNMENT
from mljudge.services.courses.schedule import Scheduled
from mljudge.services.courses.seats import Seat
from mljudge.services.site import Site


def extend(
    site: Site, seat: Seat, slug: str, user_id: int, *, due: str | None, extra_attempts: int = 0, reason: str = ""
) -> None:
    """Replaces any extension that the student has. `due` is on the course's clock."""
    with site.db.write() as tx:
        assignment, zone = _assignment_of(tx, seat, slug, user_id), seat.course.zone
        due_at = read_time(due, zone, is_end=True) if due else None
        if due_at and due_at <= assignment.rules.due:
            usual = write_time(assignment.rules.due, zone, is_end=True)
            raise InvalidInput(f"An extension must end after the usual due time, {usual}.")
        if not 0 <= extra_attempts <= MAX_ATTEMPTS:
            raise InvalidInput(f"Extra attempts are a number from 0 to {MAX_ATTEMPTS:,}.")
        if extra_attempts and not assignment.rules.attempts:
            raise InvalidInput("This assignment has no attempt cap to add to.")
        if not (due_at or extra_attempts):
            raise InvalidInput("Give a later due time, extra attempts, or both.")
        _put(tx, extensions, assignment, user_id, {"due_at": due_at, "extra_attempts": extra_attempts})
        parts = [f"Due {write_time(due_at, zone, is_end=True)}"] if due_at else []
        parts += [f"Extra attempts: {extra_attempts}"] if extra_attempts else []
        parts += ["Granted after the solutions were released"] if assignment.is_released else []
        audit.record(tx, seat, "extension", ". ".join(parts), member_id=user_id, assignment=slug, reason=reason.strip())


def withdraw_extension(site: Site, seat: Seat, slug: str, user_id: int) -> None:
    with site.db.write() as tx:
        assignment = _assignment_of(tx, seat, slug, user_id)
        if not tx.execute(extensions.delete().where(_rows_of(extensions, assignment, user_id))).rowcount:
            raise NotFound("This student has no extension.")
        audit.record(tx, seat, "extension", "Withdrawn", member_id=user_id, assignment=slug)


def override(
    site: Site, seat: Seat, slug: str, user_id: int, *, points: float, reason: str, item: str = WHOLE_ASSIGNMENT
) -> None:
    """Sets the points for the whole assignment, or for the item with that key. Later work does not change them."""
    with site.db.write() as tx:
        assignment = _assignment_of(tx, seat, slug, user_id)
        if not (reason := reason.strip()):
            raise InvalidInput("An override needs a reason. The student will see it.")
        before, worth = _standing(tx, assignment, user_id, item)
        if not 0 <= points <= min(2 * worth, MAX_POINTS):  # room for extra credit, but not for a slip such as 850
            raise InvalidInput(f"This is out of {worth:g}. An override is from 0 to twice that.")
        points = round(points, 2)
        _put(tx, overrides, assignment, user_id, {"item": item, "points": points, "reason": reason})
        change = f"Set {item or 'the grade'} from {before:g} to {points:g}"
        audit.record(tx, seat, "override", change, member_id=user_id, assignment=slug, reason=reason)


def remove_override(site: Site, seat: Seat, slug: str, user_id: int, item: str = WHOLE_ASSIGNMENT) -> None:
    with site.db.write() as tx:
        assignment = _assignment_of(tx, seat, slug, user_id)
        theirs = overrides.delete().where(_rows_of(overrides, assignment, user_id), overrides.c.item == item)
        if (points := tx.scalar(theirs.returning(overrides.c.points))) is None:
            raise NotFound("There is no such override.")
        change = f"Removed the override of {item or 'the grade'}, which was {points:g}"
        audit.record(tx, seat, "override", change, member_id=user_id, assignment=slug)


def _assignment_of(tx: Connection, seat: Seat, slug: str, user_id: int) -> Scheduled:
    seat.require_staff()
    members.student(tx, seat.course, user_id)
    return schedule.named(tx, seat, slug)


def _standing(tx: Connection, assignment: Scheduled, user_id: int, item: str) -> tuple[float, float]:
    """The student's points now, and what they are out of."""
    grade, rules = grades.compute(tx, [assignment], [user_id])[0][user_id], assignment.rules
    if item == WHOLE_ASSIGNMENT:
        return grade.points or 0, rules.points
    for each, points in zip(rules.items, grade.item_points, strict=True):
        if each.key == item:
            return round(points, 2), round(rules.worth(each), 2)
    raise InvalidInput(f"The items of this assignment are: {', '.join(each.key for each in rules.items)}.")


def _rows_of(table: Table, assignment: Scheduled, user_id: int) -> ColumnElement[bool]:
    return (table.c.assignment_id == assignment.id) & (table.c.user_id == user_id)


def _put(tx: Connection, table: Table, assignment: Scheduled, user_id: int, values: dict[str, object]) -> None:
    insert = upsert(tx, table).values(assignment_id=assignment.id, user_id=user_id, **values)
    tx.execute(insert.on_conflict_do_update(index_elements=table.primary_key, set_=values))
