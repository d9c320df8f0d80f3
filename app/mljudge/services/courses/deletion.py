"""Deleting a course, or an account that is in one. Neither may take a grade with it."""

from sqlalchemy import Connection, exists, select

from mljudge.db.engine import lock
from mljudge.db.tables import all_tables
from mljudge.db.tables.accounts import users
from mljudge.db.tables.courses import assignments, courses, enrolments, invitations, overrides
from mljudge.db.tables.problems import problem_versions, problems
from mljudge.db.tables.submissions import submissions
from mljudge.domain.errors import Conflict
from mljudge.domain.user import User
from mljudge.services.courses import audit, grades, members, schedule
from mljudge.services.courses.seats import Seat, seats_of
from mljudge.services.site import Site


def delete_course(site: Site, seat: Seat) -> None:
    """For one made by mistake. Its private problems go too, and the accounts that it made and nobody has used."""
    seat.require_instructor()
    course, e = seat.course, enrolments.c
    private = select(problems.c.slug).where(problems.c.course_id == course.id)
    staff = select(e.user_id).where(e.course_id == course.id, ~members.IS_STUDENT)
    handed_in = exists().where(submissions.c.problem.in_(private), submissions.c.user_id.not_in(staff))
    marked = exists().where(overrides.c.assignment_id == assignments.c.id, assignments.c.course_id == course.id)
    with site.db.write() as tx:
        lock(tx, "publishing")
        if tx.scalar(select(handed_in | marked)):
            raise Conflict("Students have work or grades in this course, so it cannot be deleted.")
        made = select(invitations.c.user_id).where(invitations.c.course_id == course.id)
        elsewhere = select(e.user_id).where(e.course_id != course.id)
        tx.execute(users.delete().where(users.c.id.in_(made), users.c.id.not_in(elsewhere), members.IS_UNCLAIMED))
        tx.execute(courses.delete().where(courses.c.id == course.id))
        _delete_problems(tx, list(tx.scalars(private)))


def before_deleting_account(tx: Connection, user: User) -> None:
    """Refuses if a course would lose grades or its last instructor. Any other course is told."""
    for seat in seats_of(tx, user, enrolments.c.user_id == user.id):
        members.lock_roster(tx, seat.course)
        members.keep_an_instructor(tx, seat.course, user.id)
        if not seat.is_staff and seat.confirmed and _has_grades(tx, seat, user):
            raise Conflict(
                f"The gradebook of {seat.course.title} counts work from this account. "
                "Ask its instructor or an admin to remove you from the course first."
            )
        # Staff are named, since the log's entries for what they did are about to lose their author.
        who = f"The {seat.role} {user.name}" if seat.is_staff else "A student with no work handed in"
        audit.record(tx, seat, "roster", f"{who} deleted their account")


def _has_grades(conn: Connection, seat: Seat, user: User) -> bool:
    theirs = (column[user.id] for column in grades.compute(conn, schedule.load(conn, seat), [user.id]))
    return any(grade.overrides or any(credit.attempts for credit in grade.credits) for grade in theirs)


def _delete_problems(tx: Connection, slugs: list[str]) -> None:
    for table in reversed(all_tables()):
        for key in table.foreign_keys:
            if key.column is problems.c.slug:
                tx.execute(table.delete().where(key.parent.in_(slugs)))
    for table in (problems, problem_versions):
        tx.execute(table.delete().where(table.c.slug.in_(slugs)))
