"""Fills a site with a year of use. As on a real one, a few users and a few problems have much of the work."""

import itertools
import random
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from sqlalchemy import Connection, func, literal, select

from benchmarks.judging import hinge
from mljudge.content import bundled
from mljudge.content.files import yaml_files
from mljudge.content.problems import parse_problem
from mljudge.content.yaml_reader import parse_yaml
from mljudge.db.tables.accounts import users
from mljudge.db.tables.courses import enrolments
from mljudge.db.tables.lessons import lesson_ratings
from mljudge.db.tables.problems import problems
from mljudge.db.tables.progress import ledger, solves
from mljudge.db.tables.submissions import drafts, submissions
from mljudge.domain.clock import now
from mljudge.judge import Judge
from mljudge.services import accounts, catalogue, lessons, points, scoring
from mljudge.services.courses import adjustments, assignments, management
from mljudge.services.courses.seats import Seat
from mljudge.services.site import Site

COURSE, ADMIN, BUSIEST = "ml", "admin", "student-0"
_ITEMS = 4  # in each assignment
_YEAR = timedelta(days=365)


@dataclass(frozen=True)
class Size:
    problems: int  # at least: the site keeps those that it has
    users: int  # a tenth of them take the course
    submissions: int  # a tenth of them are for the course
    assignments: int


SMALL = Size(problems=0, users=100, submissions=5_000, assignments=2)
LARGE = Size(problems=2_000, users=10_000, submissions=1_000_000, assignments=10)


def copies(count: int, prefix: str = "copy") -> Iterator[tuple[str, str]]:
    """Bundled problems under new slugs."""
    texts = itertools.cycle(map(Path.read_text, yaml_files(bundled.PROBLEMS)))
    return ((f"{prefix}-{n}", next(texts)) for n in range(count))


def populate(site: Site, judge: Judge, size: Size) -> None:
    with site.db.write() as tx:
        admin = accounts.create(tx, ADMIN, role="admin")
        people = [
            {"name": f"student-{n}", "name_key": f"student-{n}", "display_name": f"Student {n}"}
            | {"email": f"student-{n}@example.org", "timezone": "America/New_York", "created_at": now() - _YEAR}
            for n in range(size.users)
        ]
        tx.execute(users.insert(), people)
        everyone = tx.scalars(select(users.c.id).where(users.c.id > admin.id).order_by(users.c.id)).all()
        for slug, text in copies(size.problems - tx.scalar(select(func.count()).select_from(problems))):
            catalogue.store(tx, parse_problem(text, slug), text)
    students = everyone[::10]
    _teach(site, management.create(site, admin, COURSE, "America/New_York"), students, size.assignments)
    with site.db.write() as tx:
        _submit(tx, judge, everyone, students, size.submissions)
        _reward(tx)
        ratings = [{"user_id": user, "lesson": slug, "stars": 4} for user in everyone for slug in lessons.every(site)]
        tx.execute(lesson_ratings.insert().values(updated_at=now()), ratings)
    if site.db.is_postgres:
        with site.db.read() as conn:  # outside any transaction
            conn.exec_driver_sql("VACUUM ANALYZE")  # as autovacuum would have by now


def _teach(site: Site, seat: Seat, students: list[int], count: int) -> None:
    private = dict(copies(count * _ITEMS, "homework"))
    with site.db.write() as tx:
        rows = [{"user_id": user, "name": f"Student {user}", "email": f"{user}@example.org"} for user in students]
        tx.execute(enrolments.insert().values(course_id=seat.course.id, role="student", created_at=now() - _YEAR), rows)
        for slug, text in private.items():
            catalogue.store(tx, parse_problem(text, slug), text, course_id=seat.course.id)
    for n in range(count):
        due = now() + timedelta(weeks=n + 2 - count)
        rules = (
            f"{{title: Homework {n}, opens: {now() - _YEAR:%F}, due: {due:%F}, partial_credit: true,"
            f" late: {{days: 2, credit: 50%}}, items: {list(private)[n * _ITEMS : (n + 1) * _ITEMS]}}}"
        )
        assignments.save(site, seat, f"hw{n}", parse_yaml(rules))
        for user in students[::50]:
            adjustments.extend(site, seat, f"hw{n}", user, due=f"{due + timedelta(days=2):%F}", reason="Illness")


def _submit(tx: Connection, judge: Judge, everyone: list[int], students: list[int], count: int) -> None:
    rng, problem = random.Random(0), hinge()
    listings = [catalogue.Listing(*row) for row in tx.execute(catalogue.LISTINGS)]
    public, private = ([each for each in listings if bool(each.course_id) == side] for side in (False, True))
    work = [
        *zip(_skewed(rng, everyone, count - count // 10), _skewed(rng, public, count - count // 10), strict=True),
        *zip(rng.choices(students, k=count // 10), rng.choices(private, k=count // 10), strict=True),
    ]
    rng.shuffle(work)
    sent = {"status": "done", "points_awarded": 0, "bonus_awarded": 0, "attempts": 0, "shows_mistake": True}
    outcomes = [
        sent | {"code": code} | scoring.result_columns(judge.submit(problem, code))
        for code in (problem.solution, problem.mistakes[0].code, problem.mistakes[1].code)
    ]
    start, step = (now() - _YEAR).replace(tzinfo=None), _YEAR / count
    # Only the busiest user's reports are ever opened here. The others' would add gigabytes.
    tails = [(tuple((outcome | {"report": None}).values()), tuple(outcome.values())) for outcome in outcomes]
    rows = (
        (f"{n:032x}", user, listing.slug, listing.version, (start + n * step).isoformat(" ", "microseconds"))
        + tails[n % len(tails)][user == everyone[0]]
        for n, (user, listing) in enumerate(work)
    )
    _load(tx, ["id", "user_id", "problem", "version", "created_at", *outcomes[0]], rows)


def _load(tx: Connection, names: list[str], rows: Iterator[tuple]) -> None:
    """Straight to the driver, with the indexes built afterwards: otherwise a million rows take minutes."""
    cursor, table = tx.connection.cursor(), f"submissions ({','.join(names)})"
    for index in submissions.indexes:
        index.drop(tx)
    if tx.dialect.name == "sqlite":
        cursor.execute("PRAGMA cache_size = -1000000")  # kB, for this connection alone
        cursor.executemany(f"INSERT INTO {table} VALUES ({','.join('?' * len(names))})", rows)
    else:
        with cursor.copy(f"COPY {table} FROM STDIN") as copy:
            for row in rows:
                copy.write_row(row)
    for index in submissions.indexes:
        index.create(tx)


def _skewed(rng: random.Random, items: list, count: int) -> list:
    """Of 10,000 items, the first is drawn 250 times as often as the last."""
    return rng.choices(items, [1 / (rank + 40) for rank in range(len(items))], k=count)


def _reward(tx: Connection) -> None:
    """The drafts, solves and points that go with the submissions."""
    pair, when = submissions.c["problem", "user_id"], submissions.c.created_at
    last = select(*pair, func.max(when), literal(1), literal(hinge().solution)).group_by(*pair)
    tx.execute(drafts.insert().from_select(["problem", "user_id", "updated_at", "revision", "code"], last))
    first = select(*pair, func.min(when), literal(True)).where(submissions.c.verdict == "accepted").group_by(*pair)
    tx.execute(solves.insert().from_select(["problem", "user_id", "solved_at", "plain_python"], first))
    for kind, amount in ((points.SOLVED, problems.c.points), (points.BONUS, problems.c.bonus)):
        source = points.problem_source("") + solves.c.problem
        awards = select(solves.c.user_id, source, literal(kind), amount, solves.c.solved_at).join(problems)
        tx.execute(ledger.insert().from_select(list(ledger.c), awards))
    earned = select(func.coalesce(func.sum(ledger.c.amount), 0)).where(ledger.c.user_id == users.c.id)
    tx.execute(users.update().values(points=earned.scalar_subquery()))
