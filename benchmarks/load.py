"""Deadline night: 1,000 signed-in learners for a minute, from one address, under the default limits.

Every 10 s each one autosaves and submits, and every 30 s loads a page. The clients share the machine with the site.
"""

import asyncio
import json
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from contextlib import closing
from typing import Any, TypeVar

import uvloop

from benchmarks.deployment import Deployment, deployed
from benchmarks.judging import hinge, solutions, unique
from benchmarks.light_client import LightClient
from benchmarks.timing import Row, ms
from mljudge.cli.process import allow_many_connections
from mljudge.services import sessions
from mljudge.web.identity import COOKIE

T = TypeVar("T")

LOOPERS = 4
ROUNDS, ROUND_S = 6, 10
ROUNDS_PER_PAGE = 3


class Crowd:
    def __init__(self, site: Deployment, learners: int, loopers: int) -> None:
        self.errors: list[str] = []
        self.times_ms: dict[str, list[float]] = defaultdict(list)
        problem = hinge()
        self._pages, self._api = [f"/problems/{problem.slug}", "/problems"], f"/api/v1/problems/{problem.slug}"
        self._answers = [(code, "accepted") for code in solutions(problem).values()]
        self._answers.append((problem.mistakes[0].code, "wrong_answer"))
        with site.open() as view:
            users = site.add_users(1 + learners + loopers)
            self._early, *clients = [LightClient(site.url, f"{COOKIE}={sessions.begin(view, user)}") for user in users]
        self._learners, self._loopers = clients[:learners], clients[learners:]

    async def play(self) -> None:
        with closing(self._early) as client:  # the site has been in use before tonight
            for page in self._pages:
                await self._call(client, "GET", page)
            for code, verdict in self._answers:
                await self._submit(client, code, verdict)
        start = time.monotonic() + 1
        await asyncio.gather(
            *(self._learn(n, start + ROUND_S * n / len(self._learners)) for n in range(len(self._learners))),
            *(self._loop(client, start + ROUNDS * ROUND_S + 2) for client in self._loopers),
        )

    async def _learn(self, user: int, start: float) -> None:
        rng, revision = random.Random(user), 0
        with closing(self._learners[user]) as client:
            for number in range(ROUNDS):
                due = start + number * ROUND_S
                code, verdict = rng.choice(self._answers)
                if (user + number) % ROUNDS_PER_PAGE == 0:
                    await self._at(due, "page", self._call(client, "GET", rng.choice(self._pages)))
                code = unique(code)
                saving = self._call(client, "PUT", f"{self._api}/draft", {"code": code, "revision": revision})
                if saved := await self._at(due + 1, "autosave", saving):
                    revision = json.loads(saved)["revision"]
                await self._at(due + 2, "verdict", self._submit(client, code, verdict))

    async def _loop(self, client: LightClient, end: float) -> None:
        with closing(client):
            while time.monotonic() < end:
                await self._submit(client, unique("while True: pass"), "time_limit")

    async def _at(self, due: float, what: str, action: Awaitable[T]) -> T:
        """Timed from when it was due, so that a site which falls behind is not spared by its clients waiting."""
        await asyncio.sleep(due - time.monotonic())
        result = await action
        self.times_ms[what].append((time.monotonic() - due) * 1000)
        return result

    async def _submit(self, client: LightClient, code: str, verdict: str) -> None:
        answer = await self._call(client, "POST", f"{self._api}/submissions?wait=50", {"code": code})
        if answer and (given := json.loads(answer)["verdict"]) != verdict:
            self.errors.append(f"{given} for {verdict}")

    async def _call(self, client: LightClient, method: str, path: str, body: Any = None) -> bytes | None:
        try:
            status, content = await client.call(method, path, body)
        except (OSError, EOFError) as error:
            client.close()
            self.errors.append(type(error).__name__)
            return None
        if status >= 300:
            self.errors.append(f"status {status}")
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
    uvloop.run(crowd.play())
    p95 = {what: ms(statistics.quantiles(times, n=20)[-1]) for what, times in crowd.times_ms.items()}
    kinds = f" ({', '.join(sorted(set(crowd.errors)))})" if crowd.errors else ""
    return (
        f"{len(crowd.errors)} errors{kinds} with {len(crowd.times_ms['verdict']):,} submissions;"
        f" p95 {p95['verdict']} to a verdict, {p95['autosave']} to autosave, {p95['page']} for a page"
    )
