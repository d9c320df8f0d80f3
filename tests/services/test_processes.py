"""The commands as real processes, and the faults that an operator meets."""

import itertools
import os
import re
import resource
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
import pytest

from mljudge.services import scoring
from mljudge.services.site import open_site
from mljudge.settings import Settings
from tests.support.site import RIGHT, serving, until

SUBMIT = "/problems/double/submissions"
SLOW = "import time\ntime.sleep(0.02)\n" + RIGHT
# With no bundled problems to publish, each start is quicker.
LAUNCH = (
    "import pathlib, mljudge.content.bundled as b, mljudge.cli.main as m; b.PROBLEMS = pathlib.Path.cwd(); m.main()"
)


def browser(url, cookies=None):
    return httpx.Client(base_url=f"{url}/api/v1", headers={"Origin": url}, cookies=cookies, timeout=60)


class Operator:
    def __init__(self, database, folder, stack):
        self.environment = os.environ | {f"MLJUDGE_{name.upper()}": str(value) for name, value in database.items()}
        self.folder, self.stack, self.numbers = folder, stack, itertools.count()
        (folder / "empty").mkdir()

    def popen(self, *arguments, **options):
        command = [sys.executable, "-c", LAUNCH, *arguments]
        return subprocess.Popen(command, env=self.environment, cwd=self.folder / "empty", text=True, **options)

    def run(self, *arguments):
        with self.popen(*arguments, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
            out, err = process.communicate()
        return process.returncode, out, err

    def start(self, *arguments):
        log = self.folder / f"log-{next(self.numbers)}"
        with log.open("w") as file:
            process = self.stack.enter_context(self.popen(*arguments, stderr=file))
        self.stack.callback(process.kill)
        until(lambda: "is ready" in log.read_text() or process.poll() is not None, 90)
        assert process.poll() is None, log.read_text()
        return process, log.read_text()

    def serve(self, *arguments, cookies=None):
        process, log = self.start("serve", "--port", "0", *arguments)
        url = re.search(r"ready at (\S+)", log)[1]
        return process, self.stack.enter_context(browser(url, cookies))


@pytest.fixture
def operator(database, tmp_path):
    with ExitStack() as stack:
        yield Operator(database, tmp_path, stack)


def send(client, count):
    answers = [client.post(f"{SUBMIT}?wait=0", json={"code": SLOW}) for _ in range(count)]
    assert answers[-1].status_code == 202
    return [answer.json()["id"] for answer in answers]


def assert_scored_once(client, ids):
    results = [client.get(f"/submissions/{each}?wait=50").json() for each in ids]
    assert {result["verdict"] for result in results} == {"accepted"}
    assert sum(result["points_awarded"] + result["bonus_awarded"] for result in results) == 35
    assert (client.get("/me").json()["points"], client.get("/submissions").json()["total"]) == (35, len(ids))


@pytest.mark.both_databases
def test_a_server_that_is_killed_loses_nothing_and_one_that_is_stopped_drains(operator, database):
    server, client = operator.serve()
    client.put("/problems/double/draft", json={"code": "# kept"})
    ids = send(client, 5)
    server.kill()

    server, client = operator.serve(cookies=client.cookies)
    assert_scored_once(client, ids)
    assert client.get("/problems/double/draft").json()["code"] == "# kept"
    (last,) = send(client, 1)
    until(lambda: client.get(f"/submissions/{last}").json()["status"] != "queued")
    server.terminate()
    assert server.wait(60) == 0
    with open_site(Settings(**database)) as site:
        assert scoring.unfinished(site) == []


@pytest.mark.postgres
def test_a_worker_that_is_killed_loses_nothing(operator, make_site):
    with (
        serving(make_site(take_submissions=False)) as web,
        browser(web.url) as client,
    ):
        worker, _ = operator.start("worker")
        ids = send(client, 4)
        until(lambda: "running" in client.get("/submissions").text)
        worker.kill()
        make_site()
        assert_scored_once(client, ids)


@pytest.mark.postgres
def test_a_request_that_is_still_waiting_when_the_server_stops_learns_its_id(make_site, monkeypatch):
    monkeypatch.setattr("mljudge.web.server._LAST_WAIT_S", 0)
    site = make_site(take_submissions=False)
    with ThreadPoolExecutor() as pool, ExitStack() as stack, serving(site) as live:
        client = stack.enter_context(browser(live.url))
        waiting = pool.submit(client.post, f"{SUBMIT}?wait=60", json={"code": RIGHT})
        stack.callback(waiting.result)
        ((submission_id, *_),) = until(lambda: scoring.unfinished(site))
    assert (waiting.result().status_code, waiting.result().json()["id"]) == (202, submission_id)


def test_a_full_disk_is_a_503_and_passes(operator):
    """A limit on the size of its files fails the server's writes as a full disk would, and needs no mount."""
    server, client = operator.serve()
    ids = send(client, 3)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (1, resource.RLIM_INFINITY))
    refused = client.post(SUBMIT, json={"code": RIGHT})
    assert refused.status_code == 503 and "disk is full" in refused.text and refused.headers["retry-after"]
    assert client.get("/problems").status_code == 200
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    assert_scored_once(client, ids + send(client, 1))


def test_an_admin_is_made_from_the_command_line(operator, client):
    status, link, _ = operator.run("user", "add", "root", "--role", "admin")
    assert status == 0 and re.fullmatch(r"http://127.0.0.1:8000/set-password/\S+\n", link)
    assert client.get(link.strip().removeprefix("http://127.0.0.1:8000")).status_code == 200
    _, token, _ = operator.run("token", "create", "root")
    assert client.get("/api/v1/me", headers={"Authorization": f"Bearer {token[:-1]}"}).json()["role"] == "admin"
    assert operator.run("user", "add", "ROOT") == (2, "", "Error: The name ROOT is taken.\n")
