from concurrent.futures import ThreadPoolExecutor
from dataclasses import fields

import pytest
from sqlalchemy import func, select

from mljudge.db.tables.submissions import submissions
from mljudge.domain.report import Report
from mljudge.web.api.submissions import Result
from tests.support.site import HINGE_RIGHT, RIGHT, WRONG

pytestmark = pytest.mark.both_databases

SUBMIT = "/api/v1/problems/double/submissions"
RUN = "/api/v1/problems/double/runs"
WITH_NUMPY = "x = 1\nimport numpy as np\ndef double(x):\n    return np.int64(x) * 2\n"


def awards(answer):
    return answer.json()["points_awarded"], answer.json()["bonus_awarded"]


def test_a_right_solution_earns_its_points_and_bonus_once(learner):
    first, second = (
        learner.post("/api/v1/problems/svm-hinge-loss/submissions", json={"code": HINGE_RIGHT}) for _ in range(2)
    )
    body = first.json()
    assert first.status_code == 201
    assert (body["problem"], body["status"], body["verdict"]) == ("svm-hinge-loss", "done", "accepted")
    assert body["plain_python"] and body["passed"] == body["total"] == len(body["cases"]) >= 12
    assert (awards(first), awards(second)) == ((50, 10), (0, 0))
    assert learner.get(first.headers["location"]).json() == body
    me = learner.get("/api/v1/me").json()
    assert (me["name"], me["points"], me["solved"]) == ("learner", 60, ["svm-hinge-loss"])


def test_the_bonus_can_be_earned_later(learner):
    first = learner.post(SUBMIT, json={"code": WITH_NUMPY})
    assert (awards(first), first.json()["numpy_line"]) == ((25, 0), 2)
    assert awards(learner.post(SUBMIT, json={"code": RIGHT})) == (0, 10)


def test_twenty_at_once_are_awarded_once(learner):
    with ThreadPoolExecutor(20) as pool:
        answers = list(pool.map(lambda _: learner.post(SUBMIT + "?wait=60", json={"code": RIGHT}), range(20)))
    assert {answer.json()["verdict"] for answer in answers} == {"accepted"}
    assert [sum(column) for column in zip(*map(awards, answers), strict=True)] == [25, 10]
    assert learner.get("/api/v1/me").json()["points"] == 35


def test_a_wrong_solution_is_explained_with_nothing_hidden_in_it(learner):
    answer = learner.post(SUBMIT, json={"code": WRONG})
    body = answer.json()
    assert (body["verdict"], awards(answer)) == ("wrong_answer", (0, 0))
    assert (body["mistake"], body["mistake_html"]) == ("You *squared* it.", "You <em>squared</em> it.")
    assert body["counterexample"]["args"].keys() == {"x"}
    assert "70707" not in answer.text and "behaviour" not in body
    assert Result.model_fields.keys() == {field.name for field in fields(Report)} - {"behaviour"}


def test_without_waiting_the_answer_is_202_and_the_verdict_follows(learner):
    answer = learner.post(SUBMIT + "?wait=0", json={"code": "import time\ntime.sleep(0.03)\n" + RIGHT})
    assert (answer.status_code, answer.json()["verdict"]) == (202, None)
    assert answer.json()["status"] in ("queued", "running")
    assert learner.get(answer.headers["location"] + "?wait=60").json()["verdict"] == "accepted"


def test_a_retry_with_its_key_gets_the_same_submission(site, learner, client_for):
    def send(client=learner, code=RIGHT):
        return client.post(SUBMIT, json={"code": code}, headers={"Idempotency-Key": "one"})

    with ThreadPoolExecutor(6) as pool:
        answers = [future.result() for future in [pool.submit(send) for _ in range(6)]]
    assert len({answer.json()["id"] for answer in answers}) == 1
    assert awards(send()) == (25, 10)
    assert send(code=WRONG).status_code == 409
    assert send(client_for("other")).json()["id"] != answers[0].json()["id"]
    for _ in range(2):
        assert learner.post(SUBMIT, json={"code": RIGHT}, headers={"Idempotency-Key": ""}).status_code == 201
    with site.db.read() as conn:
        assert conn.scalar(select(func.count()).select_from(submissions)) == 4


def test_history_is_paged_and_is_ones_own(learner, client_for, client):
    ids = [learner.post(SUBMIT, json={"code": code}).json()["id"] for code in (WRONG, "(", RIGHT)]
    page = learner.get("/api/v1/submissions?problem=double&limit=2&offset=1").json()
    assert page["total"] == 3
    assert [(item["id"], item["verdict"]) for item in page["items"]] == [
        (ids[1], "syntax_error"),
        (ids[0], "wrong_answer"),
    ]
    assert learner.get("/api/v1/submissions?problem=svm-hinge-loss").json() == {"items": [], "total": 0}
    other = client_for("other", "instructor")
    assert other.get("/api/v1/submissions").json()["total"] == 0
    assert other.get(f"/api/v1/submissions/{ids[0]}").status_code == 404
    assert client.get(f"/api/v1/submissions/{ids[0]}").status_code == 401


def test_runs_take_the_examples_or_ones_own_input_and_score_nothing(learner):
    examples = learner.post(RUN, json={"code": RIGHT}).json()
    assert (examples["verdict"], examples["total"]) == ("accepted", 1)
    for own in ({"args": {"x": 5}}, {"args": [5]}, {"input": "x = 5"}):
        (case,) = learner.post(RUN, json={"code": WRONG} | own).json()["cases"]
        assert (case["expected"], case["got"]) == ("10", "25")
    for bad in ({"args": {"y": 5}}, {"input": "x = ["}, {"args": [5], "input": "x = 5"}):
        assert learner.post(RUN, json={"code": RIGHT} | bad).status_code == 422
    assert learner.get("/api/v1/me").json()["points"] == learner.get("/api/v1/submissions").json()["total"] == 0


def test_a_draft_needs_the_latest_revision(learner, client):
    url = "/api/v1/problems/double/draft"
    starter = {"code": "def double(x: int) -> int:\n    ...\n", "revision": 0}
    assert learner.get(url).json() == starter
    with ThreadPoolExecutor(5) as pool:
        answers = list(pool.map(lambda n: learner.put(url, json={"code": f"# {n}", "revision": 0}), range(5)))
    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409, 409]
    held = learner.get(url).json()
    assert all(answer.json()["error"]["draft"] == held for answer in answers if answer.status_code == 409)
    assert learner.put(url, json={"code": "é\r\n", "revision": 1}).json() == {"code": "é\r\n", "revision": 2}
    for ahead in (3, 2**31 - 1, 2**70):
        assert learner.put(url, json={"code": "#", "revision": ahead}).json()["error"]["draft"]["revision"] == 2
    assert client.get(url).json() == starter


def test_problems_are_listed_and_read_with_nothing_hidden(learner):
    learner.post(SUBMIT, json={"code": RIGHT})
    page = learner.get("/api/v1/problems?limit=1").json()
    assert (page["total"], [(item["slug"], item["solved"]) for item in page["items"]]) == (2, [("double", True)])
    answer = learner.get("/api/v1/problems/double")
    assert answer.json()["examples"] == [
        {"name": None, "input": "x = 2", "args": {"x": 2}, "expected": "4", "explanation": None}
    ]
    assert not any(secret in answer.text for secret in ("70707", "2 * x", "squared", "randint"))
