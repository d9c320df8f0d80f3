"""A large course: its gradebook and insight, and a regrade while its students go on submitting."""

import json
import random
import statistics
import time
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from typing import Any

import httpx

from benchmarks.deployment import Deployment, deployed
from benchmarks.judging import hinge_file
from benchmarks.timing import Row, ms, once_ms, p95_ms, samples_ms
from mljudge.content.problems import parse_problem
from mljudge.content.roster import read_roster
from mljudge.content.yaml_reader import parse_yaml
from mljudge.db.tables.submissions import submissions
from mljudge.domain.clock import now
from mljudge.domain.problem import Problem
from mljudge.judge import open_judge
from mljudge.services import accounts, catalogue, scoring
from mljudge.services.courses import assignments, management, members, rosters
from mljudge.services.site import Site

STUDENTS, PROBLEMS, PER_ASSIGNMENT, SUBMISSIONS, REGRADED = 1000, 40, 4, 200_000, 3000
ACCEPTED_SHARE = 0.3
SAMPLES = 20
TEACHER = "Instructor"
_PAUSE_S = 0.05
_READS = ("gradebook", "insight", "insight/hinge-1")
_REGRADE = "/api/v1/courses/ml/problems/hinge-0/regrade"
_HINGE = hinge_file().read_text()


def courses() -> Iterator[Row]:
    yield from _course("A course", workers=0)


def on_postgres() -> Iterator[Row]:
    yield from _course("A course on PostgreSQL", workers=1)


def _course(name: str, workers: int) -> Iterator[Row]:
    with (
        deployed(workers, submissions_per_minute="0") as deployment,
        deployment.client(TEACHER) as teacher,
        deployment.client("Live") as student,
    ):
        with deployment.open() as site:
            _populate(site)
        size = f"{STUDENTS:,} students, {PROBLEMS} problems and {SUBMISSIONS:,} submissions"
        for read in _READS:
            cpu_s = deployment.cpu_s()
            took_ms = p95_ms(partial(_call, teacher, "GET", f"/courses/ml/{read}"), SAMPLES)
            cpu_ms = (deployment.cpu_s() - cpu_s) * 1000 / (SAMPLES + 1)
            yield Row(f"{name} of {size}: p95 of the page `{read}`", f"{ms(took_ms)} ({ms(cpu_ms)} of CPU)")
        yield from _regrade(name, deployment, teacher, student)


def _regrade(name: str, deployment: Deployment, teacher: httpx.Client, student: httpx.Client) -> Iterator[Row]:
    code = parse_problem(_HINGE, "hinge").solution
    submit = partial(_call, student, "POST", "/api/v1/problems/svm-hinge-loss/submissions", json={"code": code})
    idle_ms = samples_ms(submit, 100, _PAUSE_S)
    live_ms: list[float] = []

    def submit_while(state: str) -> None:
        while _call(teacher, "GET", _REGRADE).json()["state"] == state:
            for _ in range(5):
                time.sleep(_PAUSE_S)
                live_ms.append(once_ms(submit))

    cpu_s, started = deployment.cpu_s(), time.perf_counter()
    _call(teacher, "POST", _REGRADE)
    submit_while("judging")
    applied = _call(teacher, "POST", f"{_REGRADE}/apply", json={}).json()
    graded_s = time.perf_counter() - started
    submit_while("applying")
    took_s, cpu_s = time.perf_counter() - started, deployment.cpu_s() - cpu_s
    if applied["total"] != REGRADED or applied["changes"]["not_judged"] or not applied["changes"]["moves"]:
        raise RuntimeError(f"The regrade did not do its work: {str(applied)[:500]}")
    what = f"{name}: regrading {REGRADED:,} distinct submissions"
    yield Row(f"{what}, until {len(applied['changes']['moves'])} grades have moved", f"{graded_s:.1f} s")
    yield Row(f"{what}, until the points are awarded too", f"{took_s:.1f} s ({cpu_s:.1f} s of CPU)")
    for when, times_ms in (("before", idle_ms), ("during", live_ms)):
        figures = (statistics.median(times_ms), statistics.quantiles(times_ms, n=20, method="inclusive")[-1])
        yield Row(f"{name}: a live submission {when} the regrade, median and p95", ", ".join(map(ms, figures)))


def _call(client: httpx.Client, method: str, url: str, **options: Any) -> httpx.Response:
    return client.request(method, url, **options).raise_for_status()


def _populate(site: Site) -> None:
    seat = management.create(site, accounts.named(site, TEACHER), "ml", "America/New_York")
    roster = "Name,Email\n" + "".join(f"Student {n},s{n}@example.org\n" for n in range(STUDENTS))
    rosters.import_roster(site, seat, read_roster(roster.encode()))
    problems = [parse_problem(_HINGE, f"hinge-{n}") for n in range(PROBLEMS)]
    with site.db.write() as tx:
        for problem in problems:
            catalogue.store(tx, problem, _HINGE, course_id=seat.course.id)
    rules = {"opens": f"{now() - timedelta(days=9):%F}", "due": f"{now() - timedelta(days=3):%F}"}
    late = {"partial_credit": True, "late": [{"days": 1, "credit": "80%"}, {"days": 3, "credit": "50%"}]}
    for n in range(0, PROBLEMS, PER_ASSIGNMENT):
        keys = rules | late | {"title": f"Homework {n}", "items": [p.slug for p in problems[n : n + PER_ASSIGNMENT]]}
        assignments.save(site, seat, f"hw{n}", parse_yaml(json.dumps(keys)))
    _submit_all(site, problems, [student.id for student in members.students(site, seat)])


def _submit_all(site: Site, problems: list[Problem], user_ids: list[int]) -> None:
    """In the first problem each code differs, and is stored with another's result, so that a regrade moves grades."""
    hinge, rng, moment = problems[0], random.Random(0), now()
    wrapped = "\n_right = {0}\ndef {0}(*args, **keys):\n    return _right(*args, **keys) + {1}\n"
    unnamed = [hinge.solution + wrapped.format(hinge.signature.name, n) for n in range(1, 6)]
    codes = [hinge.solution, *(mistake.code for mistake in hinge.mistakes), *unnamed]
    with open_judge() as judge:
        results = [scoring.result_columns(judge.submit(hinge, code)) for code in codes]

    def pick() -> int:
        return 0 if rng.random() < ACCEPTED_SHARE else rng.randrange(1, len(codes))

    def row(n: int) -> dict[str, Any]:
        problem, which = hinge if n < REGRADED else rng.choice(problems[1:]), pick()
        return results[which] | {
            "id": f"{n:032x}",
            "user_id": rng.choice(user_ids),
            "problem": problem.slug,
            "version": problem.version,
            "created_at": moment - timedelta(days=rng.uniform(0, 8)),
            "status": "done",
            "code": f"{codes[pick() if problem is hinge else which]}\nATTEMPT = {n}\n",
        }

    for start in range(0, SUBMISSIONS, 10_000):
        with site.db.write() as tx:
            tx.execute(submissions.insert(), list(map(row, range(start, start + 10_000))))
    if site.db.is_postgres:
        with site.db.read() as conn:
            conn.exec_driver_sql("VACUUM ANALYZE")  # as it would have by itself, over a term
