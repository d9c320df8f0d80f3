"""Setting, changing and removing assignments."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from sqlalchemy import Connection, func, or_, select

from mljudge.content.assignments import assignment_keys, read_assignment
from mljudge.content.files import SLUG_RULE, is_slug
from mljudge.content.validation import nearest
from mljudge.content.yaml_reader import Document
from mljudge.db.engine import lock, upsert
from mljudge.db.tables.courses import assigned_problems, assignments
from mljudge.db.tables.problems import problems
from mljudge.domain.assignment import WHY_PRACTICE, Assignment, Item, ItemKind
from mljudge.domain.errors import Conflict, Diagnostic, InvalidContent, InvalidInput
from mljudge.services import lessons
from mljudge.services.courses import audit, schedule
from mljudge.services.courses.schedule import Scheduled
from mljudge.services.courses.seats import Course, Seat
from mljudge.services.site import Site

MAX_ASSIGNMENTS = 200


@dataclass(frozen=True, slots=True)
class Choice:
    """Something that an assignment can hold."""

    kind: ItemKind
    slug: str
    title: str
    private: bool = False
    published: bool = True

    @property
    def group(self) -> str:
        return "lesson" if self.kind == "lesson" else "private" if self.private else "public"

    @property
    def key(self) -> str:
        return Item(self.kind, self.slug).key


def choices(site: Site, seat: Seat) -> list[Choice]:
    seat.require_staff()
    with site.db.read() as conn:
        return _choices(site, conn, seat.course)


def every(site: Site, seat: Seat) -> list[Scheduled]:
    with site.db.read() as conn:
        return schedule.load(conn, seat)


def named(site: Site, seat: Seat, slug: str) -> Scheduled:
    with site.db.read() as conn:
        return schedule.named(conn, seat, slug)


def item_titles(site: Site, conn: Connection, assignment: Scheduled) -> list[str]:
    """A lesson whose file has gone keeps its slug for a title."""
    listed = conn.execute(select(problems.c.slug, problems.c.title).where(problems.c.slug.in_(assignment.problems)))
    titles = {("problem", slug): title for slug, title in listed}
    titles |= {("lesson", slug): lesson.title for slug, lesson in lessons.every(site).items()}
    return [titles.get((item.kind, item.slug), item.slug) for item in assignment.rules.items]


def free_slug(site: Site, seat: Seat, title: str) -> str:
    stem, taken = (
        "-".join(re.findall(r"[a-z0-9]+", title.lower()))[:80] or "assignment",
        {e.slug for e in every(site, seat)},
    )
    return next(slug for number in count(1) if (slug := stem if number == 1 else f"{stem}-{number}") not in taken)


def save(site: Site, seat: Seat, slug: str, document: Document, *, must_be_new: bool = False) -> tuple[Scheduled, bool]:
    """Also says whether it is new. Raises InvalidContent. Grades follow a change at once."""
    seat.require_instructor()
    if not is_slug(slug):
        raise InvalidInput(SLUG_RULE)
    rules = read_assignment(document, seat.course.zone)
    with site.db.write() as tx:
        lock(tx, f"assignments of {seat.course.id}")
        others = {each.slug: each for each in schedule.load(tx, seat)}
        before = others.pop(slug, None)
        if before and must_be_new:
            raise Conflict(f"There is an assignment named {slug} already.")
        if len(others) >= MAX_ASSIGNMENTS:
            raise InvalidInput(f"A course has at most {MAX_ASSIGNMENTS} assignments.")
        if faults := list(_faults(document, rules, _choices(site, tx, seat.course), before, list(others.values()))):
            raise InvalidContent(faults)
        if not before or before.rules != rules:
            _store(tx, seat.course, slug, rules)
            audit.record(tx, seat, "assignment", _describe(before, rules), assignment=slug)
        return schedule.named(tx, seat, slug), before is None


def delete(site: Site, seat: Seat, slug: str) -> None:
    """Its extensions and overrides go with it. Submissions stay, and its private problems are hidden again."""
    seat.require_instructor()
    with site.db.write() as tx:
        tx.execute(assignments.delete().where(assignments.c.id == schedule.named(tx, seat, slug).id))
        audit.record(tx, seat, "assignment", "Deleted", assignment=slug)


def _choices(site: Site, conn: Connection, course: Course) -> list[Choice]:
    p = problems.c
    query = select(p.slug, p.title, p.course_id.is_not(None), p.published).order_by(func.lower(p.title))
    ours = p.course_id == course.id
    assigned = select(assigned_problems.c.problem).join(assignments).where(assignments.c.course_id == course.id)
    rows = conn.execute(query.where(or_(ours, p.course_id.is_(None) & (p.published | p.slug.in_(assigned)))))
    found = [Choice("problem", *row) for row in rows]
    return found + [Choice("lesson", slug, lesson.title) for slug, lesson in lessons.every(site).items()]


def _faults(
    document: Document, rules: Assignment, offered: list[Choice], before: Scheduled | None, others: list[Scheduled]
) -> Iterator[Diagnostic]:
    by_key, kept = {each.key: each for each in offered}, before.problems if before else []
    for index, item in enumerate(rules.items):
        place, choice = ("items", index), by_key.get(item.key)
        if choice is None:
            mend = nearest(item.slug, (each.slug for each in offered if each.kind == item.kind))
            yield document.diagnostic(place, f"This course has no {item.kind} `{item.slug}`.", mend)
        elif not choice.published and item.slug not in kept:
            yield document.diagnostic(place, f"`{item.slug}` is unpublished.", "Publish it first.")
        elif choice.private:
            # One problem cannot be secret for one assignment and open for another.
            for other in others:
                if item.slug in other.problems and "graded" in (rules.kind, other.rules.kind):
                    mend = "A graded problem belongs to one assignment. Publish a copy under another slug."
                    yield document.diagnostic(place, f"`{item.slug}` is in “{other.rules.title}” already.", mend)
        elif item.kind == "problem" and rules.kind == "graded":
            mend = f"{WHY_PRACTICE} Make this a practice assignment, or use a problem that is private to the course."
            yield document.diagnostic(place, f"`{item.slug}` is public.", mend)


def _store(tx: Connection, course: Course, slug: str, rules: Assignment) -> None:
    values = {"opens_at": rules.opens, "rules": schedule.RULES.dump_python(rules, mode="json")}
    write = upsert(tx, assignments).values(course_id=course.id, slug=slug, **values)
    write = write.on_conflict_do_update(index_elements=["course_id", "slug"], set_=values)
    id_ = tx.execute(write.returning(assignments.c.id)).scalar_one()
    tx.execute(assigned_problems.delete().where(assigned_problems.c.assignment_id == id_))
    if rows := [{"assignment_id": id_, "problem": item.slug} for item in rules.items if item.kind == "problem"]:
        tx.execute(assigned_problems.insert(), rows)


def _describe(before: Scheduled | None, rules: Assignment) -> str:
    if before is None:
        return "Created"
    old, new = (assignment_keys(each, before.course.zone) for each in (before.rules, rules))
    changed = [key for key in old | new if old.get(key) != new.get(key)]
    spelt_out = ("kind", "opens", "due", "points", "attempts")
    parts = (
        f"{key} from {old.get(key, 'none')} to {new.get(key, 'none')}" if key in spelt_out else key for key in changed
    )
    return f"Changed {', '.join(parts)}"
