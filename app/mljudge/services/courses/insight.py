"""Where a class goes wrong on one problem. Everything is counted in students, so that no one's retries outweigh it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter
from typing import Any, TypeVar

from sqlalchemy import Connection, Row, select

from mljudge.db.tables.problems import problems
from mljudge.db.tables.submissions import submissions
from mljudge.domain.errors import BrokenProblem, NotFound
from mljudge.domain.problem import Case, Problem
from mljudge.domain.report import Verdict
from mljudge.domain.user import User
from mljudge.judge.display import show_expected, show_input
from mljudge.services import access, catalogue
from mljudge.services.catalogue import Listing
from mljudge.services.courses import solve_rates
from mljudge.services.courses.seats import Seat
from mljudge.services.courses.solve_rates import Rate
from mljudge.services.history import REPORT
from mljudge.services.jobs import turn_of
from mljudge.services.site import Site

K = TypeVar("K")
Sent = Row[Any]

MOST_ATTEMPTS = 10  # the last step of the histogram holds all from here up
MAX_CASES = 8
MAX_GROUPS = 12
_MAX_SHOWN_CHARACTERS = 300
_sent = submissions.c
# All that decides a submission's behaviour. Versions that differ only in other ways can be counted together.
_tests_of = attrgetter("examples", "tests", "generate", "solution", "compare", "signature")


@dataclass(frozen=True, slots=True)
class AttemptStep:
    attempts: int
    solved: int  # students who first solved it with this attempt
    unsolved: int  # students who have made this many, and have not


@dataclass(frozen=True, slots=True)
class FailedCase:
    name: str
    input: str
    expected: str
    students: int
    unsolved: int  # those of them who have not solved it, and failed this case last time


@dataclass(frozen=True, slots=True)
class MistakeCount:
    says: str
    students: int
    unsolved: int  # those of them who have not solved it, and made this mistake last time


@dataclass(frozen=True, slots=True)
class Group:
    """Wrong submissions with the same outputs. The rest describes the newest of them."""

    behaviour: str
    students: int
    submissions: int
    submission_id: str
    verdict: Verdict
    passed: int
    total: int
    message: str
    code: str


@dataclass(frozen=True, slots=True)
class ProblemInsight:
    students: int
    rate: Rate
    private: bool
    can_name: bool
    outdated: int  # submissions judged by other tests, which `cases` and `groups` leave out
    attempts: list[AttemptStep]
    cases: list[FailedCase]
    mistakes: list[MistakeCount]
    groups: list[Group]


@dataclass(frozen=True, slots=True)
class ClassWork:
    listing: Listing
    problem: Problem
    every: Sequence[Sent]  # each student's in order
    current: list[Sent]  # those that the present tests judged


def class_work(site: Site, seat: Seat, slug: str) -> ClassWork:
    seat.require_staff()
    with site.db.read() as conn:
        if not (found := solve_rates.listings(conn, seat.course, problems.c.slug == slug)):
            raise NotFound(f"This course has no problem called {slug[:100]!r}.")
        query = select(*_sent["id", "user_id", "version", "verdict", "case_marks", "mistake", "behaviour"]).where(
            _sent.problem == slug, *solve_rates.class_work(seat.course, found[0].course_id is not None)
        )
        every = conn.execute(query.order_by(_sent.user_id, _sent.created_at, _sent.id)).all()
    problem = catalogue.load(site, found[0].version)
    alike = {problem.version}
    if earlier := {row.version for row in every} - alike:
        tests = repr(_tests_of(problem))  # as text, since a case may hold a NaN, which equals nothing
        alike |= {version for version in earlier if repr(_tests_of(catalogue.load(site, version))) == tests}
    return ClassWork(found[0], problem, every, [row for row in every if row.version in alike])


def unnamed_groups(work: ClassWork) -> dict[str, list[Sent]]:
    """Code that crashes on every case is left out: all that it has in common is the name of an exception."""
    return _by(work.current, lambda row: [row.behaviour] if row.behaviour and not row.mistake and _ran(row) else [])


def of_problem(site: Site, seat: Seat, user: User, slug: str) -> ProblemInsight:
    work = class_work(site, seat, slug)
    by_student = _by(work.every, lambda row: [row.user_id])
    solved_with = {
        user_id: verdicts.index(Verdict.ACCEPTED) + 1
        for user_id, rows in by_student.items()
        if Verdict.ACCEPTED in (verdicts := [row.verdict for row in rows])
    }
    unsolved = [rows for user_id, rows in by_student.items() if user_id not in solved_with]
    last_tries = {rows[-1].id for rows in unsolved}
    cases = site.worker.schedule(turn_of(user, ""), partial(_cases, site, work.problem)).result()
    with site.db.read() as conn:
        return ProblemInsight(
            students=solve_rates.class_size(conn, seat.course),
            rate=solve_rates.rate(work.listing, len(by_student), len(solved_with), len(work.every)),
            private=work.listing.course_id is not None,
            can_name=seat.is_instructor and access.may_edit(conn, user, work.listing),
            outdated=len(work.every) - len(work.current),
            attempts=_histogram(solved_with.values(), map(len, unsolved)),
            cases=_failed_cases(work, cases, last_tries),
            mistakes=_mistakes(work, last_tries),
            groups=_groups(conn, work),
        )


def _ran(row: Sent) -> bool:
    return row.verdict != Verdict.RUNTIME_ERROR or "." in row.case_marks


def _by(rows: Iterable[Sent], keys: Callable[[Sent], Iterable[K]]) -> dict[K, list[Sent]]:
    found = defaultdict(list)
    for row in rows:
        for key in keys(row):
            found[key].append(row)
    return dict(found)


def _students(rows: Iterable[Sent]) -> int:
    return len({row.user_id for row in rows})


def _histogram(solved_with: Iterable[int], tries_so_far: Iterable[int]) -> list[AttemptStep]:
    solved, unsolved = (Counter(min(n, MOST_ATTEMPTS) for n in counts) for counts in (solved_with, tries_so_far))
    return [AttemptStep(n, solved[n], unsolved[n]) for n in range(1, MOST_ATTEMPTS + 1)]


def _cases(site: Site, problem: Problem) -> Sequence[Case]:
    try:
        return site.judge.suite(problem).cases
    except BrokenProblem:
        return ()


def _failed_cases(work: ClassWork, cases: Sequence[Case], last_tries: set[str]) -> list[FailedCase]:
    students: defaultdict[int, set[int]] = defaultdict(set)
    unsolved = Counter[int]()
    for marks, rows in _by(work.current, lambda row: [row.case_marks or ""]).items():
        theirs, stuck = {row.user_id for row in rows}, sum(row.id in last_tries for row in rows)
        for index in (index for index, mark in enumerate(marks[: len(cases)]) if mark == "x"):
            students[index] |= theirs
            unsolved[index] += stuck
    return [
        FailedCase(
            _case_name(work.problem, index),
            _cut(show_input(work.problem, cases[index])),
            _cut(show_expected(cases[index])),
            len(students[index]),
            unsolved[index],
        )
        for index in sorted(students, key=lambda index: (-len(students[index]), index))[:MAX_CASES]
    ]


def _case_name(problem: Problem, index: int) -> str:
    """As the problem's file counts them."""
    for kind, cases in (("Example", problem.examples), ("Test", problem.tests)):
        if index < len(cases):
            return f"{kind} {index + 1}" + (f": {cases[index].name}" if cases[index].name else "")
        index -= len(cases)
    return f"Generated case {index + 1}"


def _cut(text: str) -> str:
    return text if len(text) <= _MAX_SHOWN_CHARACTERS else f"{text[:_MAX_SHOWN_CHARACTERS]}…"


def _mistakes(work: ClassWork, last_tries: set[str]) -> list[MistakeCount]:
    made = {mistake.says: list[Sent]() for mistake in work.problem.mistakes}
    made |= _by(work.every, lambda row: [row.mistake] if row.mistake else [])
    counts = (MistakeCount(says, _students(rows), sum(r.id in last_tries for r in rows)) for says, rows in made.items())
    return sorted(counts, key=lambda count: -count.students)


def newest(rows: Iterable[Sent]) -> str:
    """An id starts with its time."""
    return max(str(row.id) for row in rows)


def _groups(conn: Connection, work: ClassWork) -> list[Group]:
    shared = [rows for rows in unnamed_groups(work).values() if _students(rows) > 1]
    largest = {newest(rows): rows for rows in sorted(shared, key=_students, reverse=True)[:MAX_GROUPS]}
    groups = []
    for row in conn.execute(select(*_sent["id", "behaviour", "report", "code"]).where(_sent.id.in_(largest))):
        report, rows = REPORT.validate_json(row.report), largest[row.id]
        result = (report.verdict, report.passed, report.total, report.message)
        groups.append(Group(row.behaviour, _students(rows), len(rows), row.id, *result, row.code))
    return sorted(groups, key=lambda group: (-group.students, group.behaviour))
