"""Graded work keeps its secrets."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.courses import API, SECRET, ok, refusal
from tests.support.site import DOUBLE, RIGHT, WRONG

pytestmark = pytest.mark.both_databases

PROBLEM = "/api/v1/problems/secret"
HIDE_ALL = {"hints": False, "mistakes": False, "counterexamples": False, "solution_value": False}


def everything_readable(app, client, **names):
    """What every GET route answers, and every call about the problem that takes no body."""
    from fastapi.routing import iter_route_contexts

    names = {"slug": "secret", "course": "ml", "assignment": "hw1", "user_id": 1, "id": "none"} | names
    answers = []
    for route in iter_route_contexts(app.routes):
        methods = (route.methods or set()) & ({"GET", "POST"} if "problems/{slug}" in route.path else {"GET"})
        for method in methods if "openapi" not in route.path else ():
            response = client.request(method, re.sub(r"{(\w+).*?}", lambda m: str(names.get(m[1], 1)), route.path))
            assert response.status_code < 500, route.path
            answers.append(response.text)
    assert len(answers) > 50
    return "\n".join(answers)


def test_nothing_of_an_assignment_shows_before_it_opens(term, app, client):
    term.assign(opens="2027-03-02 07:01", description="Mind the sign")
    words = ("Homework 1", "Secret doubling", "Mind the sign", "twice")
    for who in (term.student, client):
        seen = everything_readable(app, who, user_id=term.student.user.id)
        assert not [word for word in words if word in seen]
        refusal(term.submit(RIGHT, who), 404)
        refusal(who.post(f"{PROBLEM}/runs", json={"code": RIGHT}), 404)
        refusal(who.put(f"{PROBLEM}/draft", json={"code": RIGHT, "revision": 0}), 404)
    term.at("2027-03-02T12:01Z")
    seen = everything_readable(app, term.student)
    assert all(word in seen for word in words)
    assert "Secret doubling" not in everything_readable(app, client)


def test_no_route_shows_a_solution_or_withheld_help_until_the_last_extension_has_ended(term, app, learner):
    term.assign(show=HIDE_ALL, late={"days": 1, "credit": "50%"})
    ok(term.extend(term.join("extended"), due="2027-03-20"))
    wrong = ok(term.submit(WRONG))["id"]
    ok(term.submit(RIGHT))
    term.at("2027-03-22T03:59:59Z")
    seen = everything_readable(app, term.student, id=wrong, user_id=term.student.user.id)
    assert "x ** 2" in seen
    assert not [word for word in ("model answer", "Multiply", "squared", "70707") if word in seen]
    term.at("2027-03-22T04:00Z")
    assert "model answer" in ok(term.student.get(f"{PROBLEM}/solutions"))["solution"]
    assert "Multiply." in str(ok(term.student.post(f"{PROBLEM}/hints")))
    refusal(learner.get(f"{PROBLEM}/solutions"), 404)
    term.assign(release=False)
    assert ok(term.student.get(f"{PROBLEM}/solutions"))["solution"] is None


@pytest.mark.parametrize("switch", HIDE_ALL)
def test_each_kind_of_help_has_its_own_switch(term, switch):
    term.assign(show=HIDE_ALL | {switch: True})
    submission = ok(term.submit(WRONG))
    run = ok(term.student.post(f"{PROBLEM}/runs", json={"code": WRONG, "args": {"x": 21}}))
    shown = {
        "hints": "Multiply." in term.student.post(f"{PROBLEM}/hints").text,
        "mistakes": submission["mistake"],
        "counterexamples": submission["counterexample"],
        "solution_value": run["cases"][0]["expected"] or run["verdict"] != "accepted",
    }
    assert [name for name, value in shown.items() if value] == [switch]
    assert "squared" in ok(term.instructor.get(f"/courses/ml/submissions/{submission['id']}"))


def test_the_cap_holds_against_submissions_sent_at_once_and_until_the_release(term):
    term.assign(attempts=3)
    with ThreadPoolExecutor(8) as pool:
        statuses = sorted(pool.map(lambda _: term.submit(WRONG).status_code, range(8)))
    assert statuses == [201] * 3 + [403] * 5
    assert ok(term.student.post(f"{PROBLEM}/runs", json={"code": WRONG}))["total"] == 1
    ok(term.extend(term.join("extended"), due="2027-03-20"))
    term.at("2027-03-18T00:00Z")
    assert "all 3 attempts" in refusal(term.submit(RIGHT), 403)
    ok(term.extend(extra_attempts=1))
    assert [term.submit(WRONG).status_code for _ in range(2)] == [201, 403]
    term.at("2027-03-22T00:00Z")
    ok(term.submit(RIGHT))
    ok(term.extend(due="2027-03-25", extra_attempts=1))
    assert term.grade() == (0, False)  # practice after the release is no fifth attempt


def test_a_judge_error_costs_no_attempt(term):
    term.assign(attempts=1)
    term.add_problem("secret", SECRET.replace("return 2 * x", "return 2 * x // 0"))
    assert [ok(term.submit(RIGHT))["verdict"] for _ in range(2)] == ["judge_error"] * 2
    assert term.grade() == (None, False)
    term.add_problem("secret")
    assert ok(term.submit(RIGHT))["verdict"] == "accepted"
    refusal(term.submit(RIGHT), 403)


def test_graded_work_takes_only_problems_that_are_open_nowhere_else(term, client_for):
    assert "open to any guest" in refusal(term.put(items=["double"]), 422)
    assert "Did you mean `secret`" in refusal(term.put(items=["secrte"]), 422)
    term.assign()
    assert "is in “Homework 1” already" in refusal(term.put("again", kind="practice"), 422)
    rival = client_for("rival", "instructor")
    ok(rival.post("/api/v1/courses", json={"slug": "other", "timezone": "UTC"}))
    theirs = "{title: Theirs, opens: 2027-03-01, due: 2027-03-09, kind: practice, items: [secret]}"
    assert "has no problem `secret`" in refusal(rival.put("/api/v1/courses/other/assignments/a", content=theirs), 422)
    refusal(rival.get(f"{PROBLEM}/source"), 403)
    refusal(rival.put(f"{PROBLEM}?course=other", content=DOUBLE), 403)
    refusal(rival.put("/api/v1/problems/planted?course=ml", content=DOUBLE), 404)


def test_a_problem_published_into_a_course_stays_there_and_is_all_its_instructors(term, client_for, client):
    second = client_for("second", "instructor")
    ok(term.instructor.post(f"{API}/members", json={"name": "second", "role": "instructor"}))
    ok(term.instructor.put("/api/v1/problems/exam?course=ml", content=DOUBLE), 201)
    ok(second.put("/api/v1/problems/exam", content=SECRET), 200)
    refusal(client.get("/api/v1/problems/exam"), 404)
    assert {each["slug"] for each in ok(second.get(f"{API}/problems"))["items"]} == {"exam", "secret"}
    ok(second.put("/api/v1/problems/open", content=DOUBLE), 201)
    assert "is public" in refusal(second.put("/api/v1/problems/open?course=ml", content=DOUBLE), 409)
    ok(second.delete(f"{API}/members/{term.instructor.user.id}"))
    refusal(term.instructor.get("/api/v1/problems/exam/source"), 403)
