"""Deadline night: 1,000 signed-in learners for a minute, from one address, under the default limits.

Every 10 s each one autosaves and submits, and every 30 s loads a page. The clients share the machine with the site.
"""

import asyncio
import json
import random
import statistics
import time
import uuid
from collections import defaultdict
from collections.abc import Awaitable, Iterator
from contextlib import closing
from datetime import timedelta
from typing import Any, TypeVar

import uvloop

from benchmarks.deployment import Deployment, deployed
from benchmarks.judging import hinge, hinge_file, solutions, unique
from benchmarks.light_client import LightClient
from benchmarks.timing import Row, ms
from mljudge.cli.process import allow_many_connections
from mljudge.content.problems import parse_problem
from mljudge.content.yaml_reader import parse_yaml
from mljudge.db.tables.courses import enrolments
from mljudge.domain.clock import now
from mljudge.domain.user import User
from mljudge.services import accounts, catalogue, sessions
from mljudge.services.courses import assignments, management
from mljudge.services.site import Site
from mljudge.web.identity import COOKIE

T = TypeVar("T")

LOOPERS = 4
ROUNDS, ROUND_S = 6, 10
ROUNDS_PER_PAGE = 3
_SPEND_20_MS = "import time\nend = time.process_time() + 0.02\nwhile time.process_time() < end: pass"  # on each case


def _browser(url: str, user: User, secret: str) -> LightClient:
    sent = {"Cookie": f"{COOKIE}={secret}", "Origin": url, "Sec-Fetch-Site": "same-origin", "X-Account": str(user.id)}
    return LightClient(url, sent)


def _set_as_homework(site: Site, students: list[User]) -> str:
    """A course's own copy of the problem, due tomorrow, with an attempt cap that no one reaches. Returns its slug."""
    with site.db.write() as tx:
        teacher = accounts.create(tx, "Instructor", role="instructor")
    seat = management.create(site, teacher, "ml", "America/New_York")
    text = hinge_file().read_text()
    place = {"course_id": seat.course.id, "role": "student", "confirmed": True, "created_at": now()}
    with site.db.write() as tx:
        catalogue.store(tx, parse_problem(text, "homework"), text, course_id=seat.course.id)
        tx.execute(enrolments.insert(), [place | {"user_id": student.id} for student in students])
    days = {"opens": f"{now() - timedelta(days=7):%F}", "due": f"{now() + timedelta(days=1):%F}"}
    rules = days | {"title": "Homework", "items": ["homework"], "attempts": 50, "late": [{"days": 1, "credit": "80%"}]}
    assignments.save(site, seat, "hw", parse_yaml(json.dumps(rules)))
    return "homework"


class Crowd:
    def __init__(self, site: Deployment, learners: int, loopers: int, is_graded: bool) -> None:
        self.errors: list[str] = []
        self.times_ms: dict[str, list[float]] = defaultdict(list)
        problem = hinge()
        self._answers = [(code, "accepted") for code in solutions(problem).values()]
        self._answers.append((problem.mistakes[0].code, "wrong_answer"))
        with site.open() as view:
            users = site.add_users(2 + learners + loopers)
            slug = _set_as_homework(view, users) if is_graded else problem.slug
            self._early, self._heavy, *clients = [
                _browser(site.url, user, sessions.begin(view, user)) for user in users
            ]
        self._pages, self._api = [f"/problems/{slug}", "/problems"], f"/api/v1/problems/{slug}"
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
            self._compute(start + ROUND_S / 2),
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
                await self._at(time.monotonic(), "loop", self._submit(client, unique("while True: pass"), "time_limit"))

    async def _compute(self, start: float) -> None:
        """A right answer that is slow enough to be made to give way, as the loops are."""
        code = f"{hinge().solution}\n{_SPEND_20_MS}"
        with closing(self._heavy) as client:
            for number in range(ROUNDS):
                await self._at(start + number * ROUND_S, "heavy", self._submit(client, unique(code), "accepted"))

    async def _at(self, due: float, what: str, action: Awaitable[T]) -> T:
        """Timed from when it was due, so that a site which falls behind is not spared by its clients waiting."""
        await asyncio.sleep(due - time.monotonic())
        result = await action
        self.times_ms[what].append((time.monotonic() - due) * 1000)
        return result

    async def _submit(self, client: LightClient, code: str, verdict: str) -> None:
        key = {"Idempotency-Key": str(uuid.uuid4())}
        answer = await self._call(client, "POST", f"{self._api}/submissions?wait=50", {"code": code}, **key)
        if answer and (given := json.loads(answer)["verdict"]) != verdict:
            self.errors.append(f"{given} for {verdict}")

    async def _call(
        self, client: LightClient, method: str, path: str, body: Any = None, **headers: str
    ) -> bytes | None:
        try:
            status, content = await client.call(method, path, body, headers)
        except (OSError, EOFError) as error:
            client.close()
            self.errors.append(type(error).__name__)
            return None
        if status >= 300:
            self.errors.append(f"status {status}")
            return None
        return content


def load() -> Iterator[Row]:
    yield from _rows("on SQLite", workers=0, learners=1000)
    yield from _rows("on SQLite, in graded homework", workers=0, learners=1000, is_graded=True)


def on_postgres() -> Iterator[Row]:
    return _rows("on PostgreSQL", workers=1, learners=400)


def _rows(where: str, workers: int, learners: int, is_graded: bool = False) -> Iterator[Row]:
    for loopers in (0, LOOPERS):
        with deployed(workers) as site:
            besides = f", and {loopers} sending endless loops" if loopers else ""
            yield Row(f"{learners:,} learners {where}{besides}", run(site, learners, loopers, is_graded))


def run(site: Deployment, learners: int, loopers: int, is_graded: bool) -> str:
    allow_many_connections()
    crowd = Crowd(site, learners, loopers, is_graded)
    uvloop.run(crowd.play())
    times = crowd.times_ms
    p95 = {what: ms(statistics.quantiles(times[what], n=20)[-1]) for what in ("verdict", "autosave", "page")}
    loops = f"; {len(times['loop'])} loops judged, the slowest in {max(times['loop']) / 1000:.0f} s" if loopers else ""
    kinds = f" ({', '.join(sorted(set(crowd.errors)))})" if crowd.errors else ""
    return (
        f"{len(crowd.errors)} errors{kinds} with {len(times['verdict']):,} submissions;"
        f" p95 {p95['verdict']} to a verdict, {p95['autosave']} to autosave, {p95['page']} for a page;"
        f" a right answer that needs 0.4 s took up to {max(times['heavy']) / 1000:.1f} s{loops}"
    )
