"""A signed-in submission through a real server, stored durably, beside the peer, which has none of that to do."""

import json
from collections.abc import Iterator
from contextlib import ExitStack, closing
from http.client import HTTPConnection

from benchmarks.deployment import deployed
from benchmarks.judging import CORES, hinge, side_by_side, solutions, unique
from benchmarks.peer import peer
from benchmarks.timing import Action, Row, latency_row, per_second, rate_row
from mljudge.judge import open_judge
from mljudge.services import tokens


def _posting(connection: HTTPConnection, token: str, slug: str, source: str) -> Action:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}

    def post() -> None:
        body = json.dumps({"code": unique(source)}).encode()
        connection.request("POST", f"/api/v1/problems/{slug}/submissions", body, headers)
        answer = json.load(connection.getresponse())
        assert answer.get("verdict") == "accepted", answer

    return post


def rest() -> Iterator[Row]:
    problem = hinge()
    with open_judge() as judge:
        cases = judge.suite(problem).cases
    with deployed(submissions_per_minute="1000000") as deployment, deployment.open() as site, ExitStack() as stack:
        host = deployment.url.removeprefix("http://")
        clients = [
            (stack.enter_context(closing(HTTPConnection(host))), tokens.create(site, user, ""))
            for user in deployment.add_users(4 * CORES)
        ]
        for kind, source in solutions(problem).items():
            ours = [_posting(*client, problem.slug, source) for client in clients]
            theirs = peer(problem, cases, source)
            name = f"Through REST, {len(cases)} cases, {kind}"
            yield latency_row(f"{name}: median", *side_by_side(ours[0], theirs, 15))
            yield rate_row(f"{name}: rate", per_second(ours, 4), per_second([theirs] * 2 * CORES, 4))
