"""A small course to test against, driven over REST."""

import csv
import io
from datetime import datetime

from mljudge.services.courses import seats
from tests.support.site import DOUBLE, add_problem

API = "/api/v1/courses/ml"
SECRET = DOUBLE.replace("title: Double", "title: Secret doubling").replace(
    "return 2 * x", "return 2 * x  # the model answer"
)
HOMEWORK = {"title": "Homework 1", "opens": "2027-03-01", "due": "2027-03-14 23:59", "items": ["secret"]}


def ok(response, status=None):
    assert response.status_code == status if status else response.is_success, response.text
    return response.json() if "json" in response.headers.get("content-type", "") and response.content else response.text


def refusal(response, status):
    return ok(response, status)["error"]["message"]


def table(response):
    assert response.is_success, response.text
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


class Term:
    """The course `ml`, in New York, with the private problem `secret`. The clock starts on 2 March 2027."""

    def __init__(self, site, client_for, set_clock):
        self.site, self._client_for, self._set_clock = site, client_for, set_clock
        self.at("2027-03-02T12:00Z")
        self.instructor = client_for("instructor", "instructor")
        new = {"slug": "ml", "title": "Machine Learning", "timezone": "America/New_York"}
        self.join_code = ok(self.instructor.post("/api/v1/courses", json=new), 201)["join_code"]
        self.seat = seats.as_operator(site, "ml")
        self.add_problem("secret")
        self.student = self.join("student")

    def at(self, moment):
        self._set_clock(datetime.fromisoformat(moment))

    def add_problem(self, slug, text=SECRET):
        add_problem(self.site, slug, text, course_id=self.seat.course.id)

    def join(self, name):
        client = self._client_for(name)
        ok(client.post("/api/v1/courses/join", json={"code": self.join_code}))
        ok(self.instructor.post(f"{API}/roster/confirm", json={"user_ids": [client.user.id]}))
        return client

    def add_assistant(self, name="assistant"):
        client = self._client_for(name)
        ok(self.instructor.post(f"{API}/members", json={"name": name, "role": "assistant"}))
        return client

    def put(self, slug="hw1", **keys):
        return self.instructor.put(f"{API}/assignments/{slug}", json=HOMEWORK | keys)

    def assign(self, slug="hw1", **keys):
        return ok(self.put(slug, **keys))

    def import_roster(self, text, **params):
        return ok(self.instructor.post(f"{API}/roster", content=text, params=params))

    def submit(self, code, who=None, problem="secret"):
        return (who or self.student).post(f"/api/v1/problems/{problem}/submissions", json={"code": code})

    def work_url(self, who=None, slug="hw1"):
        return f"{API}/assignments/{slug}/students/{(who or self.student).user.id}"

    def extend(self, who=None, **body):
        return self.instructor.put(f"{self.work_url(who)}/extension", json=body)

    def grade(self, who=None, slug="hw1"):
        """Points and lateness. The class's gradebook and the student's own page must agree on them."""
        who = who or self.student
        lines = ok(self.instructor.get(f"{API}/gradebook"))["students"]
        cell = next(line for line in lines if line["user_id"] == who.user.id)["grades"][slug]
        own = ok(who.get(self.work_url(who, slug)))
        assert (own["points"], own["late"]) == (cell["points"], cell["late"])
        return cell["points"], cell["late"]
