"""Neither a join code nor an address shows whose an account is."""

import pytest

from mljudge.services import accounts, links
from tests.support.courses import API, ok, refusal, table
from tests.support.site import RIGHT

pytestmark = pytest.mark.both_databases

ROSTER = "Name,Email,ID\nStudent 1,s1@example.org,001\n"
PROBLEM = "/api/v1/problems/secret"


def secret_of(term):
    ((_, _, link),) = table(term.instructor.post(f"{API}/roster/links.csv"))[1:]
    return link.rsplit("/", 1)[1]


def claim(who, secret):
    return who.post("/api/v1/courses/claim", json={"secret": secret})


def test_a_second_account_gets_nothing_graded_from_the_join_code(term, learner):
    term.assign(attempts=1)
    assert ok(learner.post("/api/v1/courses/join", json={"code": term.join_code}))["confirmed"] is False
    assert "confirm" in refusal(term.submit(RIGHT, learner), 403)
    refusal(learner.get(PROBLEM), 403)
    assert "Secret doubling" not in learner.get("/api/v1/problems").text
    assert "once your place is confirmed" in ok(learner.get("/courses/ml"))
    assert "1 student has joined" in ok(term.instructor.get("/courses/ml"))
    ok(term.instructor.post("/courses/ml/roster/confirm", data={"user_id": learner.user.id}))
    assert ok(term.submit(RIGHT, learner))["verdict"] == "accepted"


def test_the_link_takes_a_place_back_from_an_account_that_only_bears_the_address(term, client_for):
    term.assign()
    squatter, student = client_for("squatter"), client_for("real")
    accounts.update(term.site, squatter.user, email="s1@example.org")
    for who in (squatter, student):
        ok(who.post("/api/v1/courses/join", json={"code": term.join_code}))
    term.import_roster(ROSTER)
    refusal(squatter.get(PROBLEM), 403)
    ok(term.extend(squatter, due="2027-03-20"))
    spare, secret = secret_of(term), secret_of(term)
    assert "already" in refusal(claim(term.instructor, secret), 409)
    assert "Take my place" in ok(student.get(f"/claim/{secret}"))
    ok(student.post(f"/claim/{secret}"))
    assert [claim(squatter, each).status_code for each in (secret, spare)] == [404, 404]
    refusal(squatter.get(API), 404)
    ok(term.submit(RIGHT, student))
    work = ok(student.get(term.work_url(student)))
    assert (work["name"], work["points"], work["due"][:10]) == ("Student 1", 100, "2027-03-21")
    assert term.import_roster(ROSTER)["counts"]["unchanged"] == 1
    assert ok(term.instructor.get(f"{API}/roster"))["total"] == 2


def test_another_courses_link_is_no_way_into_this_one(term, client_for):
    term.assign()
    rival = client_for("rival", "instructor")
    ok(rival.post("/api/v1/courses", json={"slug": "other", "timezone": "UTC"}))
    link = ok(rival.post("/api/v1/courses/other/roster", content=ROSTER))["rows"][0]["link"]
    term.import_roster(ROSTER)
    (entry,) = (each for each in ok(term.instructor.get(f"{API}/roster"))["items"] if each["needs_link"])
    refused = term.instructor.post(f"{API}/roster/confirm", json={"user_ids": [entry["id"]]})
    assert "others hold their link" in refusal(refused, 409)
    links.redeem(term.site, link.rsplit("/", 1)[1], "whoever holds it")
    account = client_for("s1@example.org")
    refusal(account.get(PROBLEM), 403)
    assert ok(claim(account, secret_of(term)))["confirmed"]
    ok(account.get(PROBLEM))


def test_a_link_ends_with_its_time_or_with_the_place(term, learner):
    accounts.update(term.site, learner.user, email="s1@example.org")
    term.import_roster(ROSTER)
    old = secret_of(term)
    term.at("2027-03-16T12:00:01Z")
    refusal(claim(learner, old), 404)
    fresh = secret_of(term)
    ok(term.instructor.delete(f"{API}/members/{learner.user.id}"))
    term.import_roster(ROSTER)
    refusal(claim(learner, fresh), 404)


def test_a_student_who_takes_a_classmates_address_does_not_become_them(term):
    accounts.update(term.site, term.student.user, email="s1@example.org")
    imported = term.import_roster(ROSTER)
    assert imported["rows"] == [] and "is enrolled as student" in imported["errors"][0]["message"]
    as_staff = term.instructor.post(f"{API}/members", json={"name": "s1@example.org", "role": "assistant"})
    assert "No account has the username" in refusal(as_staff, 404)


def test_a_removed_student_whom_this_course_brought_in_needs_no_second_link(term):
    user_id = term.import_roster(ROSTER)["rows"][0]["user_id"]
    ok(term.instructor.delete(f"{API}/members/{user_id}"))
    term.import_roster(ROSTER)
    assert links.owner(term.site, secret_of(term)).id == user_id


def test_canvas_gets_no_grades_under_an_address_that_nobody_has_confirmed(term, learner):
    ok(learner.post("/api/v1/courses/join", json={"code": term.join_code}))
    assert [row[0] for row in table(term.instructor.get(f"{API}/gradebook.csv?format=canvas"))[2:]] == ["student"]


def test_a_new_student_lands_in_their_course(term, client):
    secret = term.import_roster(ROSTER)["rows"][0]["link"].rsplit("/", 1)[1]
    assert client.post(f"/set-password/{secret}", data={"password": "a long enough phrase"}).url.path == "/courses/ml"
