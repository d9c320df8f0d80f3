"""Regrades. The first tests wrongly wanted 0 for a negative input, and the fix wants twice it."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from mljudge.services.courses import regrade_work
from mljudge.services.jobs import BACKGROUND
from mljudge.services.site import open_site
from mljudge.worker import working
from tests.support.courses import API, SECRET, ok, refusal
from tests.support.site import RIGHT, WRONG, until

pytestmark = pytest.mark.both_databases

REGRADE = f"{API}/problems/secret/regrade"
FAULTY = SECRET.replace("return 2 * x", "return max(0, 2 * x)")
BROKEN = SECRET.replace("return 2 * x", "return 2 * x + undefined")
CLAMPED = "def double(x):\n    return max(0, x + x)\n"


def reach(term, state, **params):
    return until(lambda: (seen := ok(term.instructor.get(REGRADE, params=params)))["state"] == state and seen)


def preview(term, text=SECRET, **params):
    term.add_problem("secret", text)
    ok(term.instructor.post(REGRADE), 202)
    return reach(term, "ready", **params)


def apply(term, **body):
    ok(term.instructor.post(f"{REGRADE}/apply", json=body))
    return reach(term, "applied")


def moves(regrade):
    return [(move["name"], move["before"], move["after"]) for move in regrade["changes"]["moves"]]


def standing(who):
    me = ok(who.get("/api/v1/me"))
    return me["points"], me["solved"]


@pytest.fixture
def lucky(term):
    """`term.student` was right and failed. This one shared the tests' fault, and passed."""
    term.add_problem("secret", FAULTY)
    term.assign(late={"days": 1, "credit": "50%"}, attempts=2)
    lucky = term.join("lucky")
    assert ok(term.submit(RIGHT))["verdict"] == "wrong_answer"
    assert ok(term.submit(CLAMPED, lucky))["verdict"] == "accepted"
    return lucky


def test_the_preview_changes_nothing_and_is_what_applying_does(term, lucky):
    late, overridden = term.join("late"), term.join("overridden")
    term.at("2027-03-15T04:30Z")
    sent = ok(term.submit(RIGHT, late))
    ok(term.submit(RIGHT, overridden))
    ok(term.instructor.put(f"{term.work_url(overridden)}/override", json={"points": 7, "reason": "Agreed"}))
    term.at("2027-04-01T00:00Z")
    seen = preview(term)
    assert moves(seen) == [("lucky", 100, 0), ("late", 0, 50), ("student", 0, 100)]
    assert (seen["judged"], seen["total"], seen["changes"]["now_accepted"]) == (4, 4, 3)
    assert (term.grade(), term.grade(lucky), standing(term.student)) == ((0, False), (100, False), (0, []))

    assert apply(term, reason="Negatives")["changes"] == seen["changes"]
    grades = [term.grade(who) for who in (term.student, lucky, late, overridden)]
    assert grades == [(100, False), (0, False), (50, True), (7, True)]
    after = ok(late.get(f"/api/v1/submissions/{sent['id']}"))
    assert (after["verdict"], after["created_at"], after["points_awarded"]) == ("accepted", sent["created_at"], 25)
    summary, *each = ok(term.instructor.get(f"{API}/audit?action=regrade"))["items"]
    assert (summary["actor"], summary["reason"]) == ("instructor", "Negatives")
    assert summary["change"].endswith("Submissions: 4. Grades raised: 2. Lowered: 1")
    assert {entry["member"]: entry["change"].split("from ")[1] for entry in each} == {
        "student": "0 to 100",
        "late": "0 to 50",
        "lucky": "100 to 0",
    }


def test_never_lower_keeps_a_pass_and_partial_credit(term, lucky):
    term.assign(partial_credit=True)
    half = term.join("half")
    ok(term.submit("def double(x):\n    return 0\n", half))
    before = term.grade(half)
    assert {name for name, *_ in moves(preview(term))} == {"lucky", "half", "student"}
    assert [name for name, *_ in moves(reach(term, "ready", never_lower=True))] == ["student"]
    apply(term, never_lower=True)
    assert [term.grade(who) for who in (term.student, lucky, half)] == [(100, False), (100, False), before]
    assert standing(lucky) == (35, ["secret"])


def test_points_are_earned_once_however_often_the_verdict_turns(term, lucky):
    for text, solver, other in [(SECRET, term.student, lucky), (FAULTY, lucky, term.student)] * 2:
        preview(term, text)
        apply(term)
        assert (standing(solver), standing(other)) == ((35, ["secret"]), (35, []))


def test_a_judge_error_does_not_turn_into_a_failed_attempt_and_a_fault_replaces_nothing(term):
    term.add_problem("secret", BROKEN)
    term.assign(attempts=1)
    other = term.join("other")
    assert [ok(term.submit(*sent))["verdict"] for sent in [(RIGHT,), (WRONG, other)]] == ["judge_error"] * 2
    preview(term)
    apply(term)
    assert term.grade() == (100, False)
    assert ok(term.submit(RIGHT, other))["verdict"] == "accepted"
    seen = preview(term, BROKEN)
    assert (seen["changes"]["not_judged"], moves(seen)) == (3, [])
    apply(term)
    assert term.grade(other) == (100, False)


def test_a_new_report_reveals_no_more_than_the_old(term):
    term.add_problem("secret", FAULTY)
    term.assign(show={"mistakes": False})
    ids = [ok(term.submit(code))["id"] for code in (CLAMPED, WRONG)]
    preview(term)
    apply(term)
    for id_ in ids:
        seen = ok(term.student.get(f"/api/v1/submissions/{id_}"))
        assert (seen["verdict"], seen["counterexample"], seen["mistake"]) == ("wrong_answer", None, None)


def test_a_result_that_is_not_applied_is_not_in_its_owners_export(term, lucky):
    before = ok(term.student.get("/api/v1/me/export"))
    preview(term)
    assert ok(term.student.get("/api/v1/me/export")) == before


def test_only_the_preview_that_was_seen_is_applied_and_only_once(term, lucky):
    def try_to_apply(**body):
        return term.instructor.post(f"{REGRADE}/apply", json=body)

    assert "Start one" in refusal(try_to_apply(), 409)
    first = preview(term)["version"]
    term.add_problem("secret", f"{SECRET}# edited\n")
    assert "has changed" in refusal(try_to_apply(), 409)
    preview(term, f"{SECRET}# edited\n")
    assert "started again" in refusal(try_to_apply(version=first), 409)
    ok(term.instructor.delete(REGRADE), 204)
    assert (reach(term, "none")["changes"], term.grade()) == (None, (0, False))
    preview(term)
    with ThreadPoolExecutor(2) as pool:
        assert sorted(pool.map(lambda _: try_to_apply().status_code, range(2))) == [200, 409]
    refusal(term.instructor.delete(REGRADE), 409)
    assert "private" in refusal(term.instructor.post(f"{API}/problems/double/regrade"), 404)


def test_live_submissions_go_ahead_of_a_regrade(term, lucky):
    release = threading.Event()
    try:
        for _ in range(2):
            term.site.worker.schedule(BACKGROUND, release.wait)
        ok(term.instructor.post(REGRADE), 202)
        until(lambda: term.site.worker.backlog(BACKGROUND))
        assert ok(term.submit(WRONG), 201)["status"] == "done"
        assert reach(term, "judging")["judged"] == 0
        assert "still judging" in refusal(term.instructor.post(f"{REGRADE}/apply", json={}), 409)
    finally:
        release.set()
    assert reach(term, "ready")["total"] == 2


def test_other_processes_finish_what_a_dead_one_had_claimed(term, lucky, judge, monkeypatch):
    step = regrade_work.step
    monkeypatch.setattr(regrade_work, "step", lambda site: site is not term.site and step(site))
    monkeypatch.setattr("mljudge.worker.regrader._POLL_S", 0.05)
    term.add_problem("secret", SECRET)
    ok(term.instructor.post(REGRADE), 202)
    with term.site.db.write() as tx:
        assert len(tx.execute(regrade_work._CLAIM).all()) == 2

    def restart_until(state):
        settings = term.site.settings
        with open_site(settings) as one, open_site(settings) as two, working(one, judge), working(two, judge):
            return reach(term, state)

    assert moves(restart_until("ready")) == [("lucky", 100, 0), ("student", 0, 100)]
    assert ok(term.instructor.post(f"{REGRADE}/apply", json={}))["state"] == "applying"
    assert (term.grade(), standing(term.student)) == ((100, False), (0, []))
    restart_until("applied")
    assert standing(term.student) == (35, ["secret"])
