import json
import logging
from datetime import timedelta

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from mljudge.cli.logs import start_logging
from mljudge.domain.clock import now
from mljudge.domain.errors import Unavailable
from mljudge.services import accounts, links, monitoring
from mljudge.services.tally import Tally
from mljudge.settings import Settings
from tests.support.site import RIGHT, WRONG, serving, until

SUBMIT = "/api/v1/problems/double/submissions"
TOKEN = "a-token-for-prometheus"


def scrape(client):
    families = text_string_to_metric_families(client.get("/metrics").raise_for_status().text)
    return {" ".join([one.name, *one.labels.values()]): one.value for family in families for one in family.samples}


def test_metrics_are_for_admins_and_the_metrics_token(site, client, learner, admin):
    with_token = {"Authorization": f"Bearer {TOKEN}", "Host": "web:8000"}
    assert [each.get("/metrics").status_code for each in (client, learner, admin)] == [401, 401, 200]
    assert client.get("/metrics", headers={"Authorization": "Bearer None"}).status_code == 401
    assert client.get("/metrics", headers=with_token).status_code == 401
    site.settings = site.settings.model_copy(update={"metrics_token": TOKEN})
    assert client.get("/metrics", headers=with_token).status_code == 200
    assert client.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}x"}).status_code == 401
    assert client.get("/api/v1/me", headers={"Authorization": f"Bearer {TOKEN}"}).status_code == 401


@pytest.mark.both_databases
def test_metrics_sum_over_processes(site, make_site, app, learner, admin):
    other = make_site()
    with monitoring.reporting(other, serves=True, judges=True):
        app.state.site = other
        learner.post(SUBMIT, json={"code": RIGHT})
        app.state.site = site
        learner.post(SUBMIT, json={"code": RIGHT})
        learner.post(SUBMIT, json={"code": WRONG})
        until(lambda: site.tally.judged + other.tally.judged == 3)
        assert scrape(admin)["mljudge_workers"] == 1
        assert monitoring.has_worker_here(site)
    metrics = scrape(admin)
    assert not monitoring.has_worker_here(site)
    assert metrics["mljudge_verdicts_total accepted"] == 2 and metrics["mljudge_verdicts_total wrong_answer"] == 1
    assert metrics["mljudge_judge_seconds_count"] == metrics["mljudge_http_responses_total 201"] == 3
    assert metrics["mljudge_judge_seconds_sum"] > 0
    assert metrics["mljudge_judge_errors_total"] == metrics["mljudge_queue_length"] == metrics["mljudge_workers"] == 0


def test_a_waiting_queue_a_silent_worker_and_a_judge_error_show(site, learner, admin, monkeypatch, set_clock):
    with monkeypatch.context() as patch:
        patch.setattr(site.judge, "submit", lambda *_: 1 / 0)
        learner.post(SUBMIT, json={"code": RIGHT})
    monkeypatch.setattr(site.worker, "stored", lambda job: None)
    learner.post(f"{SUBMIT}?wait=0", json={"code": RIGHT})
    with monitoring.reporting(site, serves=True, judges=True):
        set_clock(now() + timedelta(minutes=10))
        metrics = scrape(admin)
    assert (metrics["mljudge_queue_length"], metrics["mljudge_judge_errors_total"]) == (1, 1)
    assert metrics["mljudge_queue_age_seconds"] >= 600 and metrics["mljudge_workers"] == 0


def test_counts_outlast_a_database_that_is_away():
    tally = Tally()
    tally.count_response(200)
    with pytest.raises(Unavailable), tally.taken():
        raise Unavailable("away")
    tally.count_response(200)
    with tally.taken() as amounts:
        assert amounts == {("responses", "200"): 2}


@pytest.fixture
def logged(capsys, monkeypatch):
    """Starts the service's logging, and returns a way to read it."""

    def start(log_format):
        monkeypatch.setattr(logging.root, "handlers", [])
        start_logging(Settings(log_format=log_format))
        return lambda: capsys.readouterr().err

    yield start
    logging.getLogger("mljudge").setLevel(logging.NOTSET)


@pytest.mark.parametrize("log_format", ["text", "json"])
def test_logs_carry_the_request_id_and_no_secret(site, client, learner, logged, monkeypatch, log_format):
    with site.db.write() as tx:
        link = links.issue(tx, learner.user.id)
    password, read = "a long password", logged(log_format)
    learner.post(SUBMIT, json={"code": RIGHT})
    client.get(f"/set-password/{link}/mistyped?next={link}")
    client.get(f"/set-password/{link}", headers={"Host": "example.org"})
    client.post(f"/set-password/{link}", data={"password": password})
    monkeypatch.setattr(accounts, "find", lambda *_: 1 / 0)
    failed = client.post("/login", data={"name": "learner", "password": password})

    log = read()
    for secret in (link, password, client.cookies["mljudge_session"], learner.headers["authorization"][7:]):
        assert secret not in log
    assert "/set-password/{secret}" in log and "ZeroDivisionError" in log
    assert log.count(failed.headers["x-request-id"]) == 2
    if log_format == "json":
        lines = [json.loads(line) for line in log.splitlines()]
        (sent,) = (line for line in lines if line.get("status") == 201)
        assert sent["route"] == "/api/v1/problems/{slug}/submissions" and sent["user_id"] == learner.user.id


def test_text_cannot_forge_a_line_or_a_field(logged):
    read = logged("text")
    logging.getLogger("mljudge").warning("a\nforged line", extra={"facts": {"address": "1 status=200"}})
    assert read().endswith("[warning] a\\nforged line address='1 status=200'\n")


@pytest.mark.parametrize("is_trusted", [True, False])
def test_a_proxy_is_believed_only_when_it_is_named(make_site, logged, is_trusted):
    forwarded = {
        "X-Forwarded-For": "198.51.100.1, 203.0.113.9",  # the first is the client's own claim
        "X-Forwarded-Proto": "https",
        "X-Request-ID": "from-the-proxy",
    }
    read = logged("json")
    with serving(make_site(trusted_proxies="127.0.0.0/8" if is_trusted else "")) as live:
        answer = httpx.post(f"{live.url}/signup", data={"name": "new", "password": "a long one"}, headers=forwarded)
    (line,) = (json.loads(line) for line in read().splitlines() if '"request"' in line)
    assert line["address"] == ("203.0.113.9" if is_trusted else "127.0.0.1")
    assert ("Secure" in answer.headers["set-cookie"]) == (line["request_id"] == "from-the-proxy") == is_trusted
