import threading
from datetime import timedelta

import pytest

from mljudge.domain.clock import now
from mljudge.services import quotas, saves
from tests.support.site import RIGHT

pytestmark = pytest.mark.both_databases


def change(site, **settings):
    site.settings = site.settings.model_copy(update=settings)


def submit(client, wait=10):
    return client.post(f"/api/v1/problems/double/submissions?wait={wait}", json={"code": RIGHT})


def test_a_user_is_limited_but_not_their_class(site, learner, client_for, set_clock):
    change(site, submissions_per_minute=2)
    answers = [submit(learner) for _ in range(3)]
    assert [answer.status_code for answer in answers] == [201, 201, 429]
    assert 0 < int(answers[-1].headers["retry-after"]) <= 60
    assert submit(client_for("classmate")).status_code == 201
    runs = [learner.post("/api/v1/problems/double/runs", json={"code": RIGHT}).status_code for _ in range(5)]
    assert runs == [200, 200, 200, 200, 429]
    set_clock(now() + timedelta(seconds=61))
    assert submit(learner).status_code == 201


def test_new_guests_bring_no_new_allowance(site, client, learner, client_for, monkeypatch):
    change(site, submissions_per_minute=1)
    monkeypatch.setattr(quotas, "GUESTS_PER_ADDRESS", 3)
    statuses = []
    for _ in range(4):
        client.cookies.clear()
        statuses.append(submit(client).status_code)
    assert statuses == [201, 201, 201, 429]
    assert submit(learner).status_code == submit(client_for(address="192.0.2.2")).status_code == 201


def test_drafts_and_lessons_share_a_limit(site, learner, client, monkeypatch, set_clock):
    monkeypatch.setattr(saves, "PER_MINUTE", 2)
    monkeypatch.setattr(saves, "GUESTS_PER_ADDRESS", 1)
    set_clock(moment := now().replace(second=45))

    def save(who, revision=0):
        return who.put("/api/v1/problems/double/draft", json={"code": "#", "revision": revision})

    assert save(learner).is_success
    assert learner.put("/api/v1/lessons/gradient-descent/place", json={"section": 1}).is_success
    assert (save(learner, 1).status_code, save(learner, 1).headers["retry-after"]) == (429, "15")
    assert [client.cookies.clear() or save(client).status_code for _ in range(3)] == [200, 200, 429]
    set_clock(moment + timedelta(seconds=15))
    assert save(learner, 1).is_success


@pytest.fixture
def stalled(site, monkeypatch):
    """No submission is judged until this is set."""
    go, judge = threading.Event(), site.judge.submit
    monkeypatch.setattr(site.judge, "submit", lambda *args: go.wait(60) and judge(*args))
    yield go
    go.set()


def test_a_full_queue_refuses_and_recovers(site, learner, client_for, stalled, set_clock):
    change(site, submissions_per_minute=2, queue_limit=3)
    assert [submit(learner, 0).status_code for _ in range(2)] == [202, 202]
    set_clock(now() + timedelta(seconds=61))
    assert "2 of your submissions are waiting" in submit(learner, 0).text
    other = client_for("other")
    accepted, refused = submit(other, 0), submit(other, 0)
    assert (accepted.status_code, refused.status_code, refused.headers["retry-after"]) == (202, 503, "10")
    stalled.set()
    other.get(accepted.headers["location"] + "?wait=30")
    assert submit(other).status_code == 201


def test_a_form_that_is_refused_for_now_says_when_to_try_again(client):
    answers = [client.post("/login", data={"name": "someone", "password": "a wrong guess"}) for _ in range(11)]
    assert answers[-1].status_code == 429
    assert int(answers[-1].headers["retry-after"]) > 0
