"""Deadline night: 1,000 signed-in learners for a minute, from one address, under the default limits.

Every 10 s each one autosaves and submits, and every 30 s loads a page. The clients share the machine with the site.
"""

import json
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection, HTTPException  # httpx would spend as much CPU as the server
from typing import Any

from benchmarks.deployment import Deployment, deployed
from benchmarks.judging import hinge, solutions, unique
from benchmarks.timing import Row, ms
from mljudge.cli.process import allow_many_connections
from mljudge.services import sessions
from mljudge.web.identity import COOKIE

LOOPERS = 4
ROUNDS, ROUND_S = 6, 10
ROUNDS_PER_PAGE = 3


class Crowd:
    def __init__(self, site: Deployment, learners: int, loopers: int) -> None:
        self.errors: list[str] = []
        self.times_ms: dict[str, list[float]] = defaultdict(list)
        self._host, self._learners, self._loopers = site.url.removeprefix("http://"), learners, loopers
        problem = hinge()
        self._page, self._api = f"/problems/{problem.slug}", f"/api/v1/problems/{problem.slug}"
        self._answers = [(code, "accepted") for code in solutions(problem).values()]
        self._answers.append((problem.mistakes[0].code, "wrong_answer"))
        with site.open() as view:
            self._cookies = [sessions.begin(view, user) for user in site.add_users(learners + loopers + 1)]

    def play(self) -> None:
        with closing(HTTPConnection(self._host)) as connection:  # the site has been in use before tonight
            for page in (self._page, "/problems"):
                self._call(connection, -1, "GET", page)
            for code, verdict in self._answers:
                self._submit(connection, -1, code, verdict)
        start = time.monotonic() + 2
        with ThreadPoolExecutor(self._learners + self._loopers) as pool:
            played = [pool.submit(self._learn, n, start + ROUND_S * n / self._learners) for n in range(self._learners)]
            played += [
                pool.submit(self._loop, self._learners + n, start + ROUNDS * ROUND_S) for n in range(self._loopers)
            ]
            for each in played:
                each.result()

    def _learn(self, user: int, start: float) -> None:
        rng, revision = random.Random(user), 0
        with closing(HTTPConnection(self._host, timeout=60)) as connection:
            for number in range(ROUNDS):
                due = start + number * ROUND_S
                code, verdict = rng.choice(self._answers)
                if (user + number) % ROUNDS_PER_PAGE == 0:
                    self._at(due, "page", self._call, connection, user, "GET", rng.choice([self._page, "/problems"]))
                draft = {"code": unique(code), "revision": revision}
                saved = self._at(due + 1, "autosave", self._call, connection, user, "PUT", f"{self._api}/draft", draft)
                revision = json.loads(saved)["revision"] if saved else revision
                self._at(due + 2, "verdict", self._submit, connection, user, draft["code"], verdict)

    def _loop(self, user: int, end: float) -> None:
        with closing(HTTPConnection(self._host, timeout=60)) as connection:
            while time.monotonic() < end:
                self._submit(connection, user, unique("while True: pass"), "time_limit")

    def _at(self, due: float, what: str, action: Any, *arguments: Any) -> Any:
        """Timed from when it was due, so that a site which falls behind is not spared by its clients waiting."""
        time.sleep(max(0, due - time.monotonic()))
        result = action(*arguments)
        self.times_ms[what].append((time.monotonic() - due) * 1000)
        return result

    def _submit(self, connection: HTTPConnection, user: int, code: str, verdict: str) -> None:
        answer = self._call(connection, user, "POST", f"{self._api}/submissions?wait=30", {"code": code})
        if answer and (given := json.loads(answer)["verdict"]) != verdict:
            self.errors.append(f"{given} for {verdict}")

    def _call(self, connection: HTTPConnection, user: int, method: str, path: str, body: Any = None) -> bytes | None:
        headers = {"Cookie": f"{COOKIE}={self._cookies[user]}", "Content-Type": "application/json"}
        if not body:
            headers["Accept-Encoding"] = "gzip"
        try:
            connection.request(method, path, body and json.dumps(body).encode(), headers)
            answer = connection.getresponse()
            content = answer.read()
        except (OSError, HTTPException) as error:
            connection.close()
            self.errors.append(type(error).__name__)
            return None
        if answer.status >= 300:
            self.errors.append(f"status {answer.status}")
            return None
        return content


def load() -> Iterator[Row]:
    return _rows("SQLite", 0, 1000)


def smaller() -> Iterator[Row]:
    yield from _rows("SQLite", 0, 500)
    yield from _rows("PostgreSQL", 1, 200)


def _rows(database: str, workers: int, learners: int) -> Iterator[Row]:
    for loopers in (0, LOOPERS):
        with deployed(workers) as site:
            besides = f", and {loopers} sending endless loops" if loopers else ""
            yield Row(f"{learners:,} learners on {database}{besides}", run(site, learners, loopers))


def run(site: Deployment, learners: int, loopers: int) -> str:
    allow_many_connections()
    crowd = Crowd(site, learners, loopers)
    crowd.play()
    p95 = {what: ms(statistics.quantiles(times, n=20)[-1]) for what, times in crowd.times_ms.items()}
    kinds = f" ({', '.join(sorted(set(crowd.errors)))})" if crowd.errors else ""
    return (
        f"{len(crowd.errors)} errors{kinds} with {len(crowd.times_ms['verdict']):,} submissions;"
        f" p95 {p95['verdict']} to a verdict, {p95['autosave']} to autosave, {p95['page']} for a page"
    )
