import pytest

from tests.support.courses import API, ok, refusal
from tests.support.site import RIGHT

pytestmark = pytest.mark.both_databases


def test_creating_a_course_needs_an_instructor_a_free_slug_and_a_place(term):
    def create(who, **body):
        return who.post("/api/v1/courses", json={"slug": "other", "timezone": "UTC"} | body)

    refusal(create(term.student), 403)
    assert "already" in refusal(create(term.instructor, slug="ml"), 409)
    assert "lower-case" in refusal(create(term.instructor, slug="ML 101"), 422)
    assert "America/New_York" in refusal(create(term.instructor, timezone="New York"), 422)
    assert "not a time zone" in refusal(create(term.instructor, timezone="EST"), 422)
    assert ok(create(term.instructor, timezone="europe/london"), 201)["timezone"] == "Europe/London"


def test_a_join_code_works_as_typed_until_it_is_replaced_or_turned_off(term, learner, client):
    def join(who, code):
        return who.post("/api/v1/courses/join", json={"code": code})

    refusal(join(client, term.join_code), 401)
    code = ok(term.instructor.post(f"{API}/join-code"))["join_code"]
    refusal(join(learner, term.join_code), 404)
    assert ok(join(learner, f" {code[:5].lower()}-{code[5:]} "))["role"] == "student"
    assert ok(join(term.instructor, code))["role"] == "instructor"
    assert ok(learner.get(API))["join_code"] is None
    ok(term.instructor.delete(f"{API}/join-code"))
    assert [join(learner, guess).status_code for guess in (code, *[""] * 18)] == [404] * 18 + [429]


def test_staff_see_only_their_own_courses_and_students_only_their_own_work(term, client_for, admin):
    term.assign()
    sent = f"/api/v1/submissions/{ok(term.submit(RIGHT))['id']}"
    rival, classmate, assistant = client_for("rival", "instructor"), term.join("classmate"), term.add_assistant()
    ok(rival.post("/api/v1/courses", json={"slug": "other", "timezone": "UTC"}))
    assert [course["slug"] for course in ok(rival.get("/api/v1/courses"))["items"]] == ["other"]
    for url in (API, f"{API}/roster", f"{API}/gradebook", term.work_url(), sent):
        refusal(rival.get(url), 404)
        ok(assistant.get(url))
        ok(admin.get(url))
    for url in (f"{API}/roster", f"{API}/audit", f"{API}/gradebook.csv", term.work_url()):
        refusal(classmate.get(url), 403)
    refusal(classmate.get(sent), 404)
    assert [line["name"] for line in ok(classmate.get(f"{API}/gradebook"))["students"]] == ["classmate"]
    refusal(assistant.post(f"{API}/roster/links.csv"), 403)
    refusal(assistant.delete(f"{API}/assignments/hw1"), 403)


def test_a_course_keeps_an_instructor(term, client_for):
    def set_role(name, role):
        return term.instructor.post(f"{API}/members", json={"name": name, "role": role})

    leave = f"{API}/members/{term.instructor.user.id}"
    assert "needs an instructor" in refusal(term.instructor.delete(leave), 409)
    refusal(set_role("instructor", "assistant"), 409)
    assert "not an instructor's account" in refusal(set_role("student", "instructor"), 409)
    second = client_for("second", "instructor")
    ok(set_role("second", "instructor"))
    ok(term.instructor.delete(leave))
    refusal(term.instructor.get(API), 404)
    assert [each["username"] for each in ok(second.get(f"{API}/staff"))["items"]] == ["second"]


def test_a_removed_student_loses_access_and_comes_back_to_the_same_grade_and_attempts(term):
    term.assign(attempts=1)
    ok(term.submit(RIGHT))
    ok(term.instructor.delete(f"{API}/members/{term.student.user.id}"))
    refusal(term.student.get("/api/v1/problems/secret"), 404)
    assert ok(term.instructor.get(f"{API}/gradebook"))["students"] == []
    term.join("student")
    assert term.grade() == (100, False)
    refusal(term.submit(RIGHT), 403)


def test_a_new_zone_moves_no_deadline(term):
    due = term.assign()["due"]
    ok(term.instructor.patch(API, json={"timezone": "Europe/London"}))
    assert ok(term.student.get(f"{API}/assignments/hw1"))["due"] == due == "2027-03-15T03:59:59Z"
    assert "2027-03-15 03:59" in ok(term.instructor.get(f"{API}/assignments/hw1/source"))
