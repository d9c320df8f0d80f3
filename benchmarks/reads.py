"""Every page and REST read, as the busiest learner and as an admin. The routes are taken from the app."""

import re
import statistics
from collections.abc import Iterator
from functools import partial

import httpx
from fastapi import FastAPI
from fastapi.routing import iter_route_contexts
from sqlalchemy import select

from benchmarks.deployment import deployed
from benchmarks.population import ADMIN, BUSIEST, COURSE, LARGE, SMALL, Size, populate
from benchmarks.timing import Row, ms, p95_ms
from mljudge.db.tables.courses import place_links
from mljudge.db.tables.submissions import submissions
from mljudge.domain.clock import now
from mljudge.judge import open_judge
from mljudge.services import accounts, credentials, links, sessions
from mljudge.services.courses import seats
from mljudge.services.site import Site
from mljudge.web.app import create_app
from mljudge.web.identity import COOKIE

SAMPLES = 20
SLOWEST = 3
_FILES = "/lessons/{slug}/{name:path}"  # no bundled lesson has one
_WHOLE = re.compile(r"gradebook|insight|export")  # these hold all of a class's work, or all of a user's
_QUERIES = (
    "/problems?q=loss&status=unsolved",
    "/problems?page=9",
    "/problems?track=support-vector-machines",
    "/leaderboard?page=150",
    "/admin/users?q=student+77",
    "/api/v1/submissions?problem=svm-hinge-loss",
    "/api/v1/submissions?offset=4000",
)


def addresses(site: Site, app: FastAPI) -> dict[str, str]:
    """A working address for each route that takes GET, and for some searches and late pages."""
    learner, course = accounts.named(site, BUSIEST), seats.as_operator(site, COURSE).course
    with site.db.write() as tx:
        secret = links.issue(tx, learner.id)  # it serves as a link to a place in the course too
        place = {"course_id": course.id, "user_id": learner.id, "expires_at": now() + links.LIFETIME}
        tx.execute(place_links.insert(), place | {"secret_hash": credentials.digest(secret)})
        theirs = select(submissions.c.id).where(submissions.c.user_id == learner.id)
        names = {
            "course": COURSE,
            "assignment": "hw0",
            "problem": "homework-0",
            "number": 2,
            "user_id": learner.id,
            "id": tx.scalar(theirs.where(submissions.c.problem.startswith("homework"))),
            "secret": secret,
        }
    routes = [route.path for route in iter_route_contexts(app.routes) if "GET" in (route.methods or ())]
    return {
        path: path.format(slug="support-vector-machines" if "/lessons" in path else "svm-hinge-loss", **names)
        for path in (*routes, *_QUERIES)
        if path != _FILES
    }


def viewers(site: Site) -> dict[str, dict[str, str]]:
    """The headers of each."""
    cookies = {name: sessions.begin(site, accounts.named(site, name)) for name in (BUSIEST, ADMIN)}
    return {name: {"Cookie": f"{COOKIE}={secret}"} for name, secret in cookies.items()}


def requests(site: Site, app: FastAPI, client: httpx.Client) -> Iterator[tuple[str, str, httpx.Request]]:
    """Each route with each viewer that it answers. It has been called once, so what it caches is cached."""
    everyone = viewers(site)
    for route, url in addresses(site, app).items():
        sent = {name: client.build_request("GET", url, headers=headers) for name, headers in everyone.items()}
        answered = [name for name, request in sent.items() if not client.send(request).is_error]
        if not answered:
            raise RuntimeError(f"{url} answers nobody. Give `addresses` what it needs.")
        yield from ((route, name, sent[name]) for name in answered)


def reads() -> Iterator[Row]:
    yield from _reads("A small site", SMALL, workers=0)
    yield from _reads("A million submissions", LARGE, workers=0)


def on_postgres() -> Iterator[Row]:
    yield from _reads("A million submissions on PostgreSQL", LARGE, workers=1)


def _reads(name: str, size: Size, workers: int) -> Iterator[Row]:
    times_ms: dict[str, float] = {}
    with deployed(workers) as deployment, deployment.open() as site, deployment.client() as client:
        with open_judge() as judge:
            populate(site, judge, size)
        for route, _, request in requests(site, create_app(site), client):
            times_ms[route] = max(times_ms.get(route, 0), p95_ms(partial(client.send, request), SAMPLES))
    ranked = sorted(times_ms, key=times_ms.__getitem__, reverse=True)
    yield Row(f"{name}: p95 of the median of {len(ranked)} reads", ms(statistics.median(times_ms.values())))
    for route in [route for route in ranked if not _WHOLE.search(route)][:SLOWEST]:
        yield Row(f"{name}: p95 of `{route}`, among the slowest", ms(times_ms[route]))
    whole = next(filter(_WHOLE.search, ranked))
    yield Row(f"{name}: p95 of `{whole}`, the slowest gradebook, insight or export", ms(times_ms[whole]))
