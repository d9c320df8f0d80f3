import pytest

from mljudge.domain.errors import Conflict
from mljudge.services import accounts, personal_data
from tests.support.courses import API, ok, refusal
from tests.support.site import DOUBLE, RIGHT

pytestmark = pytest.mark.both_databases


def test_a_course_made_by_mistake_leaves_nothing_in_the_way_of_the_next(term):
    term.assign()
    term.import_roster("Email\ns1@example.org")
    ok(term.submit(RIGHT, term.instructor))
    refusal(term.add_assistant().delete(API), 403)
    ok(term.instructor.post("/courses/ml/settings/delete"))
    refusal(term.student.get("/api/v1/problems/secret"), 404)
    ok(term.instructor.post("/api/v1/courses", json={"slug": "ml", "timezone": "UTC"}), 201)
    assert ok(term.instructor.get(f"{API}/problems"))["items"] == []
    assert term.import_roster("Email\ns1@example.org")["counts"]["new"] == 1
    ok(term.instructor.put("/api/v1/problems/secret?course=ml", content=DOUBLE), 201)


def test_a_course_with_work_in_it_stays_even_if_its_student_was_removed(term):
    term.assign()
    ok(term.submit(RIGHT))
    ok(term.instructor.delete(f"{API}/members/{term.student.user.id}"))
    assert "cannot be deleted" in refusal(term.instructor.delete(API), 409)


def test_deleting_an_account_takes_no_grade_and_no_last_instructor_from_a_course(term, monkeypatch):
    monkeypatch.setattr(accounts, "confirm_password", lambda *_: None)

    def delete(who):
        personal_data.delete_account(term.site, who.user, "")

    term.assign()
    ok(term.submit(RIGHT))
    for who, cause in ((term.student, "counts work from this account"), (term.instructor, "needs an instructor")):
        with pytest.raises(Conflict, match=cause):
            delete(who)
    assert term.grade() == (100, False)
    delete(term.join("idle"))
    assert "deleted their account" in ok(term.instructor.get(f"{API}/audit"))["items"][0]["change"]
    ok(term.instructor.delete(f"{API}/members/{term.student.user.id}"))
    delete(term.student)
    refusal(term.student.get("/api/v1/me"), 401)
