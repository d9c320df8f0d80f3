import pytest

from mljudge.content.problem_file import problem_schema
from tests.support.authoring import MSE, WEAK_HINGE

STUDIO = "/api/v1/studio"


def test_the_schema_is_served_to_anyone(client):
    assert client.get(f"{STUDIO}/schema.json").json() == problem_schema()


def test_a_preview_is_the_learners_description_and_runs_nothing(instructor):
    text = MSE.replace(", expected: 4.5", "").replace("return sum", "raise sum") + "hints: ['<script> $x$ [a](/b)']"
    preview = instructor.post(f"{STUDIO}/problems/mse/preview", content=text).json()
    for part in ("<h1>Mean squared error</h1>", "predicted = [1, 5]", "&lt;script&gt; <math", "solution&#39;s value"):
        assert part in preview["html"]
    assert [(fault["line"], fault["file"]) for fault in preview["diagnostics"]] == [(13, "mse.yaml")]


def test_a_malformed_file_has_diagnostics_but_no_preview(instructor):
    preview = instructor.post(f"{STUDIO}/problems/mse/preview", content=MSE + "hint: x").json()
    assert (preview["ok"], preview["html"]) == (False, None)
    assert preview["diagnostics"][0]["mend"] == "Did you mean `hints`?"


def test_check_finds_gaps_and_stores_nothing(instructor):
    found = instructor.post(f"{STUDIO}/problems/weak/check", content=WEAK_HINGE).json()
    assert not found["ok"]
    assert "bias: 2" in found["diagnostics"][0]["mend"]
    assert instructor.get(f"{STUDIO}/problems").json() == {"items": [], "total": 0}


def test_an_instructor_has_only_their_own_problems(instructor, client_for):
    other = client_for("other", "instructor")
    assert instructor.put("/api/v1/problems/mse", content=MSE).status_code == 201
    assert [item["slug"] for item in instructor.get(f"{STUDIO}/problems").json()["items"]] == ["mse"]
    assert other.get(f"{STUDIO}/problems").json()["total"] == 0
    assert other.put("/api/v1/problems/mse", content=MSE + "points: 1").status_code == 403
    assert other.get("/studio/problems/mse").status_code == 403
    assert other.post("/studio/problems/mse/unpublish").status_code == 403
    assert instructor.get("/api/v1/problems/mse/source").text == MSE


def test_editing_loses_nobodys_history_or_points(instructor, learner):
    instructor.put("/api/v1/problems/mse", content=MSE)
    code = "def mse(y, p):\n    return sum((a - b) ** 2 for a, b in zip(y, p)) / len(y)"
    submission = learner.post("/api/v1/problems/mse/submissions", json={"code": code}).json()
    assert instructor.put("/api/v1/problems/mse", content=MSE + "points: 1").status_code == 200
    assert learner.get(f"/api/v1/submissions/{submission['id']}").json()["verdict"] == "accepted"
    me = learner.get("/api/v1/me").json()
    assert (me["points"], me["solved"]) == (60, ["mse"])


@pytest.mark.parametrize(("who", "status"), [("client", 401), ("learner", 403)])
def test_the_studio_is_for_instructors(request, who, status):
    visitor = request.getfixturevalue(who)
    for path in ("/studio", "/studio/new", "/studio/problems/double", f"{STUDIO}/problems"):
        assert visitor.get(path).status_code == status
    for action in ("preview", "check"):
        assert visitor.post(f"{STUDIO}/problems/mse/{action}", content=MSE).status_code == status


def test_the_list_comes_a_page_at_a_time_with_the_newest_first(admin, monkeypatch):
    monkeypatch.setattr("mljudge.web.pages.studio.PAGE_SIZE", 1)
    first, second, past_the_end = (admin.get("/studio", params={"page": page}).text for page in (1, 2, 3))
    assert ("problems/svm-hinge-loss" in first, "problems/double" in first) == (True, False)
    assert ("problems/svm-hinge-loss" in second, "problems/double" in second) == (False, True)
    assert "Page 2 of 2" in second
    assert "Page 1 of 2" in past_the_end
    listed = admin.get(f"{STUDIO}/problems", params={"limit": 1, "offset": 1}).json()
    assert ([item["slug"] for item in listed["items"]], listed["total"]) == (["svm-hinge-loss"], 2)
