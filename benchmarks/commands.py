"""Each command from start to exit, the server's start, and its memory at rest."""

import itertools
import subprocess
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil

from benchmarks.deployment import MLJUDGE, Deployment, deployed
from benchmarks.judging import hinge, hinge_file, solutions
from benchmarks.population import LARGE, copies
from benchmarks.soak import footprint
from benchmarks.timing import Row, median_ms, ms, once_ms
from mljudge.content import bundled
from mljudge.content.files import yaml_files

STUDENTS = 1000
_REPEATED = (
    "--help",
    "judge svm-hinge-loss plain.py",
    "judge svm-hinge-loss NumPy.py",
    "check svm-hinge-loss.yaml",
    "new problem-{n}",
    "schema",
    "doctor",
    "user add user-{n}",
    "token create user-0",
    "course create course-{n} --timezone UTC",
    f"roster import course-{{n}} {STUDENTS}-students.csv",
    "roster list course-0 --json",
    "grades export course-0",
    "backup backup-{n}",
)


def commands() -> Iterator[Row]:
    with tempfile.TemporaryDirectory(prefix="mljudge-benchmark-") as name:
        folder = Path(name)
        yield from _commands(folder)
        count = len(yaml_files(bundled.PROBLEMS))
        yield from _serve(count)
        (further := folder / "further").mkdir()
        for slug, text in copies(LARGE.problems - count):
            (further / f"{slug}.yaml").write_text(text)
        yield from _serve(LARGE.problems, problems=str(further))


def _commands(folder: Path) -> Iterator[Row]:
    for kind, source in solutions(hinge()).items():
        (folder / f"{kind}.py").write_text(source)
    (folder / "svm-hinge-loss.yaml").symlink_to(hinge_file())
    students = "".join(f"Student {n},{n}@example.org\n" for n in range(STUDENTS))
    (folder / f"{STUDENTS}-students.csv").write_text(f"Name,Email\n{students}")

    def run(line: str) -> None:
        environment = {"MLJUDGE_DATA": str(folder / "data")}
        subprocess.run([MLJUDGE, *line.split()], cwd=folder, env=environment, capture_output=True, check=True)

    for line in _REPEATED:
        lines = (line.format(n=n) for n in itertools.count())
        yield Row(f"`mljudge {line.format(n=0)}`", ms(median_ms(lambda lines=lines: run(next(lines)), 3)))
    psutil.cpu_percent()  # the next call gives the whole machine's share since this one
    took_s = once_ms(lambda: run("check")) / 1000
    yield Row("`mljudge check`, of all that is bundled", f"{took_s:.1f} s, cores {psutil.cpu_percent():.0f}% busy")


def _serve(count: int, **settings: str) -> Iterator[Row]:
    start = time.perf_counter()
    with deployed(**settings) as site:
        first_s = time.perf_counter() - start
        site.server.terminate()
        site.server.wait()
        start = time.perf_counter()
        site.server = site.start_server()
        second_s = time.perf_counter() - start
        yield Row(f"`mljudge serve`, {count:,} problems: first start, second", f"{first_s:.1f} s, {second_s:.1f} s")
        _use(site)
        time.sleep(2)  # for the spare children to be replaced
        megabytes, _, processes = footprint(psutil.Process(site.server.pid))
        yield Row(f"The same at rest, after some use: PSS of its {processes} processes", f"{megabytes:.0f} MB")


def _use(site: Deployment) -> None:
    problem = hinge()
    with site.client("learner") as client:
        for path in ("/problems", f"/problems/{problem.slug}", "/lessons/gradient-descent"):
            client.get(path).raise_for_status()
        for code in solutions(problem).values():
            client.post(f"/api/v1/problems/{problem.slug}/submissions", json={"code": code}).raise_for_status()
