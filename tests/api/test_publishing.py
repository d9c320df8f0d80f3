import pytest

from tests.support.site import DOUBLE, RIGHT

pytestmark = pytest.mark.both_databases

URL = "/api/v1/problems/twice"


def test_a_problem_is_published_edited_and_taken_down_with_nothing_lost(instructor, learner):
    first = instructor.put(URL, content=b"\xef\xbb\xbf" + DOUBLE.encode())
    assert (first.status_code, first.json()["published"]) == (201, True)
    solved = learner.post(f"{URL}/submissions", json={"code": RIGHT}).json()
    learner.put(f"{URL}/draft", json={"code": "# mine"})

    edited = DOUBLE.replace("title: Double", "title: Twice") + "points: 70\n"
    second = instructor.put(URL, content=edited)
    assert second.status_code == 200 and second.json()["version"] != first.json()["version"]
    assert learner.get(URL).json()["title"] == "Twice"
    assert instructor.get(f"{URL}/source").text == edited
    assert learner.post(f"{URL}/submissions", json={"code": RIGHT}).json()["points_awarded"] == 0

    assert instructor.delete(URL).json()["published"] is False
    assert learner.get(URL).status_code == learner.post(f"{URL}/runs", json={"code": RIGHT}).status_code == 404
    assert learner.get("/api/v1/problems").json()["total"] == 2
    assert instructor.get(URL).status_code == 200
    assert learner.get(f"/api/v1/submissions/{solved['id']}").json() == solved
    assert learner.get("/api/v1/me").json()["points"] == 35

    instructor.post(f"{URL}/publish")
    assert learner.get(f"{URL}/draft").json()["code"] == "# mine"


def test_a_problem_is_changed_only_by_its_owner_or_an_admin(instructor, learner, admin, client, client_for):
    instructor.put(URL, content=DOUBLE)
    for who, status in ((client, 401), (learner, 403), (client_for("colleague", "instructor"), 403)):
        answers = who.put(URL, content=DOUBLE), who.delete(URL), who.get(f"{URL}/source"), who.post(f"{URL}/publish")
        assert {answer.status_code for answer in answers} == {status}
    assert instructor.put("/api/v1/problems/double", content=DOUBLE).status_code == 403
    assert admin.put(URL, content=DOUBLE + "# seen\n").status_code == 200
    assert instructor.get(f"{URL}/source").text.endswith("# seen\n")


def test_a_faulty_problem_is_refused_with_its_lines(instructor):
    for text, line in ((DOUBLE.replace("topic:", "topik:"), 3), (DOUBLE.replace("expected: 4", "expected: 5"), 13)):
        answer = instructor.put(URL, content=text)
        assert answer.status_code == 422
        assert line in [diagnostic["line"] for diagnostic in answer.json()["error"]["diagnostics"]]
    for body in (b"", b"\xff\x00"):
        assert instructor.put(URL, content=body).status_code == 422
    assert instructor.get(URL).status_code == 404
    assert instructor.put("/api/v1/problems/Not A Slug", content=DOUBLE).status_code == 422


def test_a_gap_in_the_cases_is_a_warning(instructor):
    weak = DOUBLE[: DOUBLE.index("tests:")]
    answer = instructor.put(URL, content=weak)
    assert answer.status_code == 201
    assert {diagnostic["severity"] for diagnostic in answer.json()["diagnostics"]} == {"warning"}
