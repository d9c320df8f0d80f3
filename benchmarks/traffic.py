"""Clients that send each submission until it is acknowledged, and an audit of what the database then holds."""

import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count
from threading import Event
from typing import NamedTuple

import httpx
from sqlalchemy import func, select

from benchmarks.deployment import Deployment
from benchmarks.judging import hinge
from mljudge.db.tables.accounts import users
from mljudge.db.tables.submissions import submissions
from mljudge.services import tokens

CLIENTS = 8
PER_USER = 4  # each user's are sent together, so that points are being raced for all through the run
_RETRY_S = 0.2


class Receipt(NamedTuple):
    id: str
    code: str
    verdict: str  # the one that it deserves


class Audit(NamedTuple):
    lost: int  # acknowledged, but missing, unfinished or wrongly judged; or a user short of points
    doubled: int  # stored twice, or a user paid twice


class Traffic:
    """Half of the clients wait for each verdict, as a page does. The rest do not, so a queue builds."""

    def __init__(self, deployment: Deployment, total: int) -> None:
        self.receipts: list[Receipt] = []
        self.refusals: Counter[tuple[int, str]] = Counter()  # by status and message; status 0 is no answer
        self._deployment, self._total, self._problem = deployment, total, hinge()
        with deployment.open() as site:
            self._tokens = [tokens.create(site, user, "") for user in deployment.add_users(total // PER_USER)]
        self._numbers, self._giving_up = count(), Event()

    @contextmanager
    def flowing(self) -> Iterator[None]:
        client = httpx.Client(base_url=self._deployment.url, timeout=60, trust_env=False)
        with client, ThreadPoolExecutor(CLIENTS) as pool:
            senders = [pool.submit(self._keep_sending, client, 10 * (n % 2)) for n in range(CLIENTS)]
            try:
                yield
                for sender in senders:
                    sender.result()
            finally:
                self._giving_up.set()

    def audit(self) -> Audit:
        earned = func.sum(submissions.c.points_awarded + submissions.c.bonus_awarded)
        with self._deployment.open() as site, site.db.read() as conn:
            stored = {Receipt(*row) for row in conn.execute(select(submissions.c["id", "code", "verdict"]))}
            paid = conn.execute(select(users.c.points, earned).join_from(users, submissions).group_by(users.c.id)).all()
        due = self._problem.points + self._problem.bonus
        return Audit(
            lost=len(set(self.receipts) - stored) + sum(min(points) < due for points in paid),
            doubled=len(stored) - len({row.code for row in stored}) + sum(max(points) > due for points in paid),
        )

    def _keep_sending(self, client: httpx.Client, wait_s: int) -> None:
        while (number := next(self._numbers)) < self._total:
            is_wrong = number % PER_USER == 1
            code = f"{self._problem.mistakes[0].code if is_wrong else self._problem.solution}\n# {number}\n"
            headers = {"Authorization": f"Bearer {self._tokens[number // PER_USER]}", "Idempotency-Key": str(number)}
            url = f"/api/v1/problems/{self._problem.slug}/submissions?wait={wait_s}"
            request = client.build_request("POST", url, json={"code": code}, headers=headers)
            while not (submission_id := self._send(client, request)):
                if self._giving_up.is_set():
                    return
                time.sleep(_RETRY_S)
            self.receipts.append(Receipt(submission_id, code, "wrong_answer" if is_wrong else "accepted"))

    def _send(self, client: httpx.Client, request: httpx.Request) -> str | None:
        try:
            answer = client.send(request)
        except httpx.TransportError:
            self.refusals[0, ""] += 1
            return None
        if answer.is_success:
            return answer.json()["id"]
        self.refusals[answer.status_code, answer.json()["error"]["message"]] += 1
        return None
