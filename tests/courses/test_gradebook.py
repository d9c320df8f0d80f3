import random
from datetime import datetime, timedelta

import pytest

from mljudge.db.tables.lessons import lesson_completions
from mljudge.db.tables.submissions import submissions as submission_rows
from mljudge.services import catalogue, submissions
from tests.support.courses import API, ok, refusal, table
from tests.support.queries import counting_queries
from tests.support.site import RIGHT, WRONG, until

pytestmark = pytest.mark.both_databases

WITH_NUMPY = "import numpy as np\ndef double(x):\n    return int(np.multiply(x, 2))\n"


@pytest.mark.parametrize(("late", "points"), [([], 0), ({"days": 1, "credit": "50%"}, 50)])
def test_on_time_and_late_on_the_day_the_clocks_change(term, late, points):
    term.assign(late=late)
    grades = []
    for index, moment in enumerate(["2027-03-15T03:30Z", "2027-03-15T03:59:59.9Z", "2027-03-15T04:30Z"]):
        who = term.join(f"student {index}")
        term.at(moment)
        ok(term.submit(RIGHT, who))
        grades.append(term.grade(who))
    assert grades == [(100, False), (100, False), (points, True)]
    assert term.grade() == (0, False)


def test_the_time_of_receipt_counts_and_not_the_time_of_judging(term):
    term.assign()
    term.at("2027-03-16T00:00Z")
    received_at = datetime.fromisoformat("2027-03-15T03:30Z")
    sent = "sent-in-time"
    submissions.accept(term.site, term.student.user, "secret", RIGHT, "", received_at, None, sent).result()
    until(lambda: ok(term.student.get(f"/api/v1/submissions/{sent}"))["status"] == "done")
    assert term.grade() == (100, False)


def test_weights_partial_credit_the_bonus_and_lessons(term):
    items = [{"problem": "secret", "weight": 3}, {"lesson": "gradient-descent"}]
    term.assign(items=items, points=40)
    wrong = ok(term.submit(WRONG))
    assert term.grade() == (0, False)
    term.assign(items=items, points=40, partial_credit=True, count_bonus=True)
    assert 0 < term.grade()[0] == round(30 * wrong["passed"] / wrong["total"], 2)
    ok(term.submit(WITH_NUMPY))
    ok(term.submit(WRONG))
    assert term.grade() == (30, False)
    ok(term.submit(RIGHT))
    assert term.grade() == (42, False)  # a bonus of 10 on a problem of 25
    done = {"user_id": term.student.user.id, "lesson": "gradient-descent"}
    with term.site.db.write() as tx:
        tx.execute(lesson_completions.insert(), done | {"completed_at": datetime.fromisoformat("2027-03-15T12:00Z")})
    term.assign(items=items, points=40, late={"days": 1, "credit": 0.5})
    assert term.grade() == (35, True)


def test_a_random_class_gets_the_grades_that_a_plain_loop_gives(term):
    rng, day, due = random.Random(7), timedelta(days=1), datetime.fromisoformat("2027-03-15T04:00Z")
    late = [{"days": 1, "credit": 80}, {"days": 3, "credit": 50}]
    term.assign(late=late, attempts=3, partial_credit=True, count_bonus=True)
    imported = term.import_roster("Email\n" + "".join(f"s{number}@example.org\n" for number in range(60)))
    with term.site.db.read() as conn:
        common = {
            "problem": "secret",
            "version": catalogue.listing(conn, "secret").version,
            "status": "done",
            "code": "",
        }
    rows, expected = [], {term.student.user.id: None}
    for user_id in (row["user_id"] for row in imported["rows"]):
        extra_days, shares = rng.choice([0, 0, 2, 4]), []
        if extra_days:
            extension = {"due": f"2027-03-{14 + extra_days}"}
            ok(term.instructor.put(f"{API}/assignments/hw1/students/{user_id}/extension", json=extension))
        for half_days in sorted(rng.sample(range(-3, 16), rng.randrange(7))):
            verdict = rng.choice(["accepted", "wrong_answer", "wrong_answer", "judge_error", None])
            passed = {"accepted": 8, "wrong_answer": rng.randrange(8)}.get(verdict, 0)
            plain = verdict == "accepted" and rng.random() < 0.5
            sent = {"id": str(len(rows)), "user_id": user_id, "created_at": due + half_days * day / 2}
            rows.append(common | sent | {"verdict": verdict, "passed": passed, "total": 8, "plain_python": plain})
            days_late = half_days / 2 - extra_days
            kept = 1 if days_late < 0 else 0.8 if days_late < 1 else 0.5 if days_late < 3 else 0
            if verdict != "judge_error":
                beyond_cap = extra_days and half_days >= 0 and len(shares) >= 3
                shares.append(0 if beyond_cap else (passed / 8 + 0.4 * plain) * kept)
        expected[user_id] = round(100 * max(shares), 2) if shares else None
    with term.site.db.write() as tx:
        tx.execute(submission_rows.insert(), rows)
    lines = ok(term.instructor.get(f"{API}/gradebook"))["students"]
    assert {line["user_id"]: line["grades"]["hw1"]["points"] for line in lines} == expected
    assert len(set(expected.values())) > 15


def test_practice_counts_an_earlier_solve_but_keeps_earlier_code_from_staff(term, learner):
    earlier = ok(term.submit(RIGHT, learner, "double"))["id"]
    term.at("2027-03-03T12:00Z")
    term.join("learner")
    term.assign(kind="practice", items=["double"])
    later, unassigned = (ok(term.submit(WRONG, learner, slug))["id"] for slug in ("double", "svm-hinge-loss"))
    assert term.grade(learner) == (100, False)
    (item,) = ok(term.instructor.get(term.work_url(learner)))["items"]
    assert [each["id"] for each in item["submissions"]] == [later]
    statuses = [term.instructor.get(f"/api/v1/submissions/{each}").status_code for each in (earlier, later, unassigned)]
    assert statuses == [404, 200, 404]


def test_an_extension_is_for_one_student_and_may_come_afterwards(term):
    term.assign()
    other = term.join("other")
    term.at("2027-03-16T12:00Z")
    for who in (term.student, other):
        ok(term.submit(RIGHT, who))
    assert "after the usual due time" in refusal(term.extend(due="2027-03-10"), 422)
    assert "no attempt cap" in refusal(term.extend(extra_attempts=1), 422)
    refusal(term.student.put(f"{term.work_url()}/extension", json={"due": "2027-03-17"}), 403)
    ok(term.extend(due="17 March 2027", reason="Illness"))
    assert (term.grade(), term.grade(other)) == ((100, False), (0, True))
    assert ok(other.get(f"{API}/assignments/hw1"))["your_due"] == "2027-03-15T03:59:59Z"
    ok(term.instructor.delete(f"{term.work_url()}/extension"))
    assert term.grade() == (0, True)
    withdrawn, granted = ok(term.instructor.get(f"{API}/audit?action=extension"))["items"]
    assert (withdrawn["change"], granted["member"], granted["reason"]) == ("Withdrawn", "student", "Illness")
    assert granted["change"] == "Due 2027-03-17 23:59. Granted after the solutions were released"


def test_an_override_needs_a_reason_outlasts_later_work_and_is_logged(term):
    term.add_problem("second")
    term.assign(items=["secret", "second"])
    assistant, url = term.add_assistant(), f"{term.work_url()}/override"
    assert "needs a reason" in refusal(assistant.put(url, json={"points": 70, "reason": " "}), 422)
    assert "out of 100" in refusal(assistant.put(url, json={"points": 850, "reason": "A slip"}), 422)
    refusal(assistant.put(url, json={"points": "nan", "reason": "A slip"}), 422)
    refusal(term.student.put(url, json={"points": 100, "reason": "Mine"}), 403)
    ok(assistant.put(url, json={"points": 20, "reason": "Right idea", "item": "problem:second"}))
    ok(assistant.put(url, json={"points": 0, "reason": "Copied"}))
    ok(term.submit(RIGHT))
    assert term.grade() == (0, False)
    assert ok(term.student.get(term.work_url()))["override"] == {"points": 0, "reason": "Copied"}
    ok(assistant.delete(url))
    assert term.grade() == (70, False)
    log = ok(term.instructor.get(f"{API}/audit?action=override"))
    assert log["total"] == 3
    assert [log["items"][1][key] for key in ("actor", "change", "reason")] == [
        "assistant",
        "Set the grade from 20 to 0",
        "Copied",
    ]


def test_both_exports_and_a_name_that_looks_like_a_formula(term):
    term.import_roster("Student,ID,SIS User ID,SIS Login ID,Section\n=1+1,501,00123,s1@example.org,@lab")
    term.assign(title="Final Score (2)")
    term.assign("future", kind="practice", items=["double"], opens="2027-03-10")
    ok(term.submit(RIGHT))
    assert table(term.instructor.get(f"{API}/gradebook.csv")) == [
        ["Name", "Email", "Student ID", "Section", "Final Score (2) [hw1]", "Total", "Out of", "Percent"],
        ["'=1+1", "s1@example.org", "00123", "'@lab", "", "0", "100", "0"],
        ["student", "", "", "", "100", "100", "100", "100"],
    ]
    assert table(term.instructor.get(f"{API}/gradebook.csv?format=canvas")) == [
        ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Final-Score (2) [hw1]"],
        ["Points Possible", "", "", "", "", "100"],
        ["'=1+1", "501", "00123", "s1@example.org", "'@lab", ""],
        ["student", "", "", "", "", "100"],
    ]
    assert table(term.instructor.post(f"{API}/roster/links.csv"))[1][0] == "'=1+1"


def test_the_number_of_queries_does_not_grow_with_the_class(term):
    def count():
        with counting_queries(term.site, "AnyIO") as queries:  # a route's, and not the worker's
            for page in ("", "/gradebook", "/roster", "/audit", "/problems", "/assignments/hw1"):
                ok(term.instructor.get(f"/courses/ml{page}"))
        return len(queries)

    term.assign()
    small = count()
    term.import_roster("Email\n" + "".join(f"s{number}@example.org\n" for number in range(10)))
    for slug in ("a", "b"):
        term.assign(slug, kind="practice", items=["double", {"lesson": "gradient-descent"}])
    assert 0 < count() == small


def test_an_override_stops_showing_when_its_item_is_taken_out(term):
    term.assign(kind="practice", items=["secret", "double"])
    ok(term.instructor.put(f"{term.work_url()}/override", json={"points": 5, "reason": "x", "item": "problem:double"}))
    term.assign(kind="practice")
    (line,) = ok(term.instructor.get(f"{API}/gradebook"))["students"]
    assert line["grades"]["hw1"] == {"points": None, "late": False, "overridden": False}
