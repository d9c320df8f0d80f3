"""Every route of the site, as every role, in the middle of a graded assignment."""

import re
import sqlite3
from contextlib import closing

import pytest
from fastapi.routing import iter_route_contexts

from mljudge.db.tables.accounts import users
from mljudge.services import credentials, links, sessions, tokens
from mljudge.services.courses import seats
from mljudge.web.identity import COOKIE
from mljudge.web.pages.assets import asset_urls
from tests.courses.test_mail import smtp_server
from tests.roles.expectations import EXPECTED, IDLE, OK, PASSWORD, ROLES, WHO_MAY_READ
from tests.support.courses import API, Term, ok
from tests.support.lessons import write_sample
from tests.support.site import DOUBLE, WRONG, add_problem, until

PUBLIC = DOUBLE.replace("70707", "5").replace("Multiply.", "Add.").replace("squared", "raised")
UNSIGNED = "def double(x):\n    return abs(2 * x)"


@pytest.fixture
def site(make_site, tmp_path):
    write_sample(tmp_path / "lessons")
    with smtp_server() as inbox:
        yield make_site(lessons=tmp_path / "lessons", smtp_url=f"smtp://{inbox.address}", submissions_per_minute=0)


class World:
    """Two courses, with something for each route to act on. Every request finds it as it was made."""

    def __init__(self, site, client_for, set_clock):
        self.site, self.browser, term = site, client_for(), Term(site, client_for, set_clock)
        people = {"student": term.student, "instructor": term.instructor, "assistant": term.add_assistant()}
        people |= {
            "outsider": client_for("outsider"),
            "waiting": client_for("waiting"),
            "classmate": term.join("classmate"),
        }
        people |= {"rival": client_for("rival", "instructor"), "admin": client_for("admin", "admin")}
        self.names = {role: client.user.id for role, client in people.items()}
        self._teach(term, people["classmate"], people["rival"])
        self.cookies = {role: sessions.begin(site, client.user) for role, client in people.items()}
        self.browser.headers["Origin"] = "http://localhost"
        self.cookies["guest"] = self.browser.post("/api/v1/problems/double/hints").cookies[COOKIE]
        with site.db.write() as tx:
            hashed = credentials.hasher.hash(PASSWORD)
            tx.execute(users.update().where(users.c.name.in_(people)).values(password_hash=hashed))
            tx.execute(users.update().where(users.c.name.in_(people)).values(email=users.c.name + "@example.org"))
            self.names["secret"] = links.issue(tx, self.names["outsider"])
        term.import_roster("Email\ns1@example.org\nclassmate@example.org\nwaiting@example.org\n")
        self.names["place"] = re.search(r"/claim/([\w-]+)", ok(term.instructor.post(f"{API}/roster/links.csv")))[1]
        self.names |= {
            "token_id": tokens.list_for(site, term.student.user)[0].id,
            "session_id": sessions.list_for(site, term.student.user)[0].id,
            "user_id": self.names["student"],
            "join_code": term.join_code,
        }
        self.names |= {"course": "ml", "assignment": "hw1", "problem": "secret"}
        self.names |= {"slug": "sample", "name": "figures/dot.svg"}

    def _teach(self, term, classmate, rival):
        add_problem(self.site, "public", PUBLIC)
        add_problem(self.site, "double", PUBLIC)
        term.add_problem("unopened", PUBLIC.replace("title: Double", "title: Unopened title"))
        term.assign(show={"hints": False, "mistakes": False})
        term.assign("later", title="Unopened title", opens="2027-03-10", items=["unopened"])
        ok(rival.post("/api/v1/courses", json={"slug": "other", "title": "Rival title", "timezone": "UTC"}))
        theirs = seats.as_operator(self.site, "other").course.id
        add_problem(self.site, "rivals", PUBLIC.replace("title: Double", "title: Rival title"), course_id=theirs)
        ok(term.submit(UNSIGNED))
        work = {
            "id": term.submit(f"{WRONG}# the student wrote this"),
            "classmates_work": term.submit(f"{UNSIGNED}  # the classmate wrote this", classmate),
            "practice": term.submit(f"{WRONG}# private practice", problem="double"),
            "rivals_work": term.submit(WRONG, rival, "rivals"),
        }
        self.names |= {name: ok(response)["id"] for name, response in work.items()}
        ok(term.extend(classmate, due="2027-03-20", reason="Extended for illness"))
        ok(term.instructor.put(f"{term.work_url(classmate)}/override", json={"points": 1, "reason": "Agreed"}))
        self.names["behaviour"] = ok(term.instructor.get(f"{API}/insight/secret"))["groups"][0]["behaviour"]
        ok(term.instructor.post(f"{API}/problems/secret/regrade"))
        until(lambda: ok(term.instructor.get(f"{API}/problems/secret/regrade"))["state"] == "ready")

    def ask(self, role, route, attempt):
        method, path = route.split()
        names = self.names | self._filled(attempt.names)
        url = re.sub(r"{(\w+).*?}", lambda match: str(names[match[1]]), path)
        self.browser.cookies.clear()
        return self.browser.request(
            method,
            asset_urls("site")[0] if path == "/static" else url,
            headers={"Cookie": f"{COOKIE}={self.cookies[role]}"} if role in self.cookies else {},
            follow_redirects=False,
            **{key: self._filled(value) for key, value in attempt.request.items()},
        )

    def _filled(self, value):
        if isinstance(value, list):
            return list(map(self._filled, value))
        if isinstance(value, dict):
            return {key: self._filled(each) for key, each in value.items()}
        return self.names[value[1:-1]] if isinstance(value, str) and re.fullmatch(r"{\w+}", value) else value


def test_every_route_has_an_entry(shared_app):
    routes = iter_route_contexts(shared_app.routes)
    assert {f"{method} {route.path}" for route in routes for method in route.methods or ["GET"]} == set(EXPECTED)


def test_each_role_gets_what_the_table_says_and_reads_no_secret(site, client_for, set_clock):
    world = World(site, client_for, set_clock)
    readers = WHO_MAY_READ | {world.names["join_code"]: {"assistant", "instructor", "admin"}}
    faults, words_seen = [], set()
    with (
        closing(sqlite3.connect(site.db.url.database)) as live,
        closing(sqlite3.connect(":memory:")) as snapshot,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setattr(site.regrade_due, "set", lambda: None)  # the regrader must not work on after a request is undone
        live.execute("PRAGMA synchronous = OFF")
        live.backup(snapshot)
        tries = [(route, attempt) for route, attempts in EXPECTED.items() for attempt in attempts]
        for route, attempt, role, expected in ((*t, *p) for t in tries for p in zip(ROLES, t[1].expected, strict=True)):
            (before,) = live.execute("PRAGMA data_version")
            response, where = world.ask(role, route, attempt), f"{route} {attempt.names or ''} as {role}"
            if (OK if response.status_code < 400 else response.status_code) != (OK if expected == IDLE else expected):
                faults.append(f"{where}: {response.status_code}, not {expected}")
            seen = {word for word in readers if word in response.text}
            faults += [f"{where}: leaks {word!r}" for word in seen if role not in readers[word]]
            words_seen |= seen
            if [before] != live.execute("PRAGMA data_version").fetchall():
                if expected in (401, 403, 404, IDLE) and role != "visitor":  # a first write makes a guest
                    faults.append(f"{where}: wrote to the database")
                snapshot.backup(live)
    assert not faults, "\n".join(faults)
    assert words_seen == {word for word in readers if readers[word]}, "a word that never shows proves nothing"
