"""Large cases and many cases through REST, and how long other requests take meanwhile."""

import json
import random
import statistics
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import httpx
import psutil

from benchmarks.deployment import deployed
from benchmarks.judging import hinge, unique
from benchmarks.timing import Action, Row, median_ms, ms, once_ms

_SOLUTION = "def double(X):\n    return [[2 * x for x in row] for row in X]\n"
_URL = "/api/v1/problems/large"


def _problem(tests: list[dict[str, object]]) -> str:
    problem = {
        "title": "Double",
        "statement": "Return $2X$.",
        "starter": "def double(X: list[list[float]]) -> list[list[float]]: ...",
        "solution": _SOLUTION,
        "limits": {"seconds": 10, "memory_mb": 512},
        "examples": [{"args": {"X": [[1.5, 2]]}, "expected": [[3, 4]]}],
    }
    return json.dumps(problem | {"tests": tests})


def _case(rng: random.Random, rows: int, columns: int) -> dict[str, object]:
    return {"args": {"X": [[round(rng.uniform(-9, 9), 3) for _ in range(columns)] for _ in range(rows)]}}


def large() -> Iterator[Row]:
    rng = random.Random(0)
    for rows in (100, 1000):
        yield from _run(f"A {rows:,} x 1,000 matrix in and out", _problem([_case(rng, rows, 1000)]))
    for count in (100, 1000):
        yield from _run(f"{count:,} cases", _problem([_case(rng, 10, 10) for _ in range(count - 1)]))


def _run(name: str, text: str) -> Iterator[Row]:
    with (
        deployed(submissions_per_minute="0") as site,
        site.client("author") as author,
        site.client("other") as other,
    ):
        beside = partial(_beside, other)
        published = beside(lambda: author.put(_URL, content=text).raise_for_status())
        site.server.terminate()
        site.server.wait()
        site.server = site.start_server()
        _submit(other, f"/api/v1/problems/{hinge().slug}", hinge().solution)
        server = psutil.Process(site.server.pid)
        before = server.memory_info().rss
        submit = partial(_submit, author, _URL, _SOLUTION)
        first, later_ms = beside(submit), median_ms(submit, 5)
        grown_mb = (server.memory_info().rss - before) / 1e6
        yield Row(f"{name}: a submission, and the server's growth", f"{ms(later_ms)}, {grown_mb:.0f} MB")
        yield Row(f"{name}: ten submissions", beside(lambda: [submit() for _ in range(10)]))
        yield Row(f"{name}: the first after a start", first)
        yield Row(f"{name}: checked and published", published)


def _submit(client: httpx.Client, url: str, code: str) -> None:
    answer = client.post(f"{url}/submissions?wait=300", json={"code": unique(code)}).raise_for_status().json()
    assert answer["verdict"] == "accepted", answer["message"]


def _beside(other: httpx.Client, job: Action) -> str:
    """Times the job while someone else loads the list of problems, again and again."""
    other.get("/problems")
    others_ms = []
    with ThreadPoolExecutor(1) as pool:
        took_ms = pool.submit(once_ms, job)
        while not took_ms.done() or len(others_ms) < 2:
            others_ms.append(once_ms(lambda: other.get("/problems").raise_for_status()))
            time.sleep(0.01)
    p95 = statistics.quantiles(others_ms, n=20, method="inclusive")[-1]
    return f"{ms(took_ms.result())}; a page meanwhile: p95 {ms(p95)}, worst {ms(max(others_ms))}"
