"""The pages' forms, without a browser."""

import html
import re

from tests.support.courses import API, ok
from tests.support.site import DOUBLE, WRONG

HOME = "/courses/ml"
FORM = {
    "title": "Week 2: Ridge",
    "kind": "graded",
    "opens": "2027-03-01T09:00",
    "due": "2027-03-14T23:59",
    "points": "20",
    "item": ["problem:secret", "lesson:gradient-descent"],
    "weight": ["3", "1"],
    "late_days": ["1"],
    "late_hours": ["0"],
    "late_credit": ["1"],
    "attempts": "4",
    "hints": "true",
}


def test_the_form_and_its_yaml_make_the_same_assignment(term):
    ok(term.instructor.post(f"{HOME}/new-assignment", data=FORM))
    saved = ok(term.instructor.get(f"{API}/assignments/week-2-ridge"))
    assert (saved["attempts"], saved["release"], saved["late"]) == (4, False, [{"days": 1, "hours": 0, "percent": 1}])
    assert [name for name, shown in saved["show"].items() if shown] == ["hints"]
    edit = f"{HOME}/assignments/week-2-ridge/edit"
    source = re.search(r"<textarea.*?>(.*)</textarea>", ok(term.instructor.get(f"{edit}?yaml=1")), re.DOTALL)[1]
    ok(term.instructor.post(edit, data={"source": html.unescape(source)}))
    assert ok(term.instructor.get(f"{API}/assignments/week-2-ridge")) == saved
    ok(term.instructor.post(f"{HOME}/new-assignment", data=FORM | {"kind": "practice", "item": ["problem:double"]}))
    assert ok(term.instructor.get(f"{API}/assignments/week-2-ridge-2"))["attempts"] is None
    ok(term.instructor.post(f"{HOME}/assignments/week-2-ridge/delete"))
    assert ok(term.instructor.get(f"{API}/assignments"))["total"] == 1


def test_a_refused_form_says_why_and_keeps_what_was_typed(term):
    term.assign()
    student = f"{HOME}/assignments/hw1/students/{term.student.user.id}"
    for url, data, cause, kept in [
        (f"{HOME}/new-assignment", FORM | {"item": ["problem:double"]}, "is public", "Week 2: Ridge"),
        (f"{HOME}/new-assignment", FORM | {"due": "2027-03-14T02:30"}, "clocks skip it", "2027-03-14T02:30"),
        (f"{HOME}/new-assignment", {"item": "odd", "weight": "heavy"}, "is empty", "heavy"),
        (f"{HOME}/new-assignment", {"slug": "a", "source": "title: Mine\ndeu: soon"}, "Line 2", "deu: soon"),
        (f"{student}/override", {"points": "900", "reason": "A long story"}, "out of 100", "A long story"),
        (f"{student}/extension", {"due": "2027-03-02T10:00", "note": "Away"}, "usual due time", "Away"),
        (f"{HOME}/settings", {"title": "Renamed", "timezone": "Mars"}, "not a time zone", "Renamed"),
        ("/courses", {"slug": "Not OK", "title": "Second", "timezone": "UTC"}, "lower-case", "Second"),
    ]:
        page = ok(term.instructor.post(url, data=data), 422)
        assert cause in page and kept in page, data


def test_uploaded_problems_are_private_and_a_broken_one_stops_no_other(term, client):
    files = [("files", ("broken.yaml", "title: [")), ("files", ("Exam One.yaml", DOUBLE))]
    page = ok(term.instructor.post(f"{HOME}/problems", files=files), 422)
    assert "not valid YAML" in page and "published as <code>exam-one</code>" in page
    assert [who.get("/problems/exam-one").status_code for who in (term.instructor, term.student, client)] == [
        200,
        404,
        404,
    ]


def test_the_gradebook_finds_and_sorts(term):
    rows = term.import_roster("Name,Email,Section\nA,a@example.org,Lab 1\nB,b@example.org,Lab 1\nC,c@example.org,")[
        "rows"
    ]
    term.assign()
    override = {"points": "9.5", "reason": "Oral exam"}
    ok(term.instructor.post(f"{HOME}/assignments/hw1/students/{rows[1]['user_id']}/override", data=override))

    def names(query):
        return re.findall(r'<th scope="row">(\w+)<span', ok(term.instructor.get(f"{HOME}/gradebook?{query}")))

    assert (names(""), names("q=lab+1&sort=-1"), names("q=nobody")) == (["A", "B", "C", "student"], ["B", "A"], [])


def test_what_users_type_stays_text_on_every_page(term):
    bait = "<img src=x>"
    ok(term.instructor.patch(API, json={"title": bait}))
    term.import_roster(f"Name,Email,ID,Section\n{bait},s1@example.org,{bait},{bait}")
    term.assign(title=bait, description=bait)
    sent, student = ok(term.submit(f"{WRONG}# {bait}"))["id"], f"/assignments/hw1/students/{term.student.user.id}"
    ok(term.instructor.put(f"{API}{student}/override", json={"points": 1, "reason": bait}))
    ok(term.extend(due="2027-03-20", reason=bait))
    shared = ["", "/assignments/hw1", student, f"/submissions/{sent}"]
    staff = ["/problems", "/roster", "/gradebook", "/audit", "/settings", "/assignments/hw1/edit"]
    for who, paths in ((term.instructor, shared + staff), (term.student, shared)):
        for url in ["/courses", "/problems/secret", *(HOME + path for path in paths)]:
            page = ok(who.get(url))
            assert "&lt;img" in page and bait not in page, url


def test_the_banner_keeps_its_sentences_apart(term):
    term.assign(attempts=2)
    assert "Run is free. The plain-Python bonus" in " ".join(ok(term.student.get("/problems/secret")).split())
