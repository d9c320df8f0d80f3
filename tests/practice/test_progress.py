"""What to do next, hints and solutions, the profile and the leaderboard."""

import re
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mljudge.db.tables.submissions import submissions
from mljudge.services import accounts, points, shelves
from mljudge.services.activity import Activity
from tests.support.courses import Term
from tests.support.editor import WITH_NUMPY
from tests.support.queries import counting_queries
from tests.support.site import DOUBLE, HINGE_RIGHT, RIGHT, WRONG, add_problem

pytestmark = pytest.mark.both_databases

HINGE = "/api/v1/problems/svm-hinge-loss"


def submit(client, slug, code):
    return client.post(f"/api/v1/problems/{slug}/submissions", json={"code": code}).json()


def listed(client, **query):
    page = client.get("/problems", params=query)
    assert page.status_code == 200
    return re.findall(r'<th scope="row"><a href="/problems/([\w-]+)', page.text)


def award(site, client, amount, source="lesson:a"):
    with site.db.write() as tx:
        points.award(tx, client.user.id, source, "xp", amount)


def test_the_list_filters_and_continue_follows_the_latest_work(learner):
    assert listed(learner) == ["svm-hinge-loss", "double"], "a track's problems come first"
    assert learner.get("/api/v1/me/next").json()["slug"] == "svm-hinge-loss"
    submit(learner, "double", WRONG)
    assert listed(learner, status="attempted") == ["double"]
    assert learner.get("/api/v1/me/next").json()["slug"] == "double"
    submit(learner, "double", RIGHT)
    assert listed(learner, status="solved") == ["double"]
    assert listed(learner, status="unsolved", difficulty="medium", q=" classical HINGE ") == ["svm-hinge-loss"]
    assert listed(learner, topic="Classical ML from Scratch", page=9) == ["svm-hinge-loss"]
    assert listed(learner, q="%") == listed(learner, difficulty="hard") == []
    assert learner.get("/api/v1/me/next").json()["slug"] == "svm-hinge-loss"
    submit(learner, "svm-hinge-loss", HINGE_RIGHT)
    assert learner.get("/api/v1/me/next").json() is None
    assert {(track["solved"], track["total"]) for track in learner.get("/api/v1/tracks").json()["items"]} == {(1, 1)}

    for address, status in [("?track=none", 404), ("?status=x", 422), ("?page=0", 422), ("/none", 404)]:
        refusal = learner.get(f"/problems{address}")
        assert (refusal.status_code, refusal.headers["content-type"]) == (status, "text/html; charset=utf-8")


def test_queries_do_not_grow_with_the_rows_shown(site, learner, client_for):
    def queries():
        shelves._shelves.clear()  # so that reading the problems' headings is counted too
        with counting_queries(site) as seen:
            for path in ("/problems", "/problems/double", "/profile", "/leaderboard"):
                assert learner.get(path).status_code == 200
        return len(seen)

    submit(learner, "double", RIGHT)
    few = queries()
    for number in range(4):
        add_problem(site, f"more-{number}", DOUBLE)
        submit(learner, f"more-{number}", RIGHT)
        award(site, client_for(f"Learner {number}"), 5)
    assert 0 < queries() <= few


def test_hints_come_in_order_and_stop_at_the_last(learner, client, hinge):
    for count in (1, 2, 3, 3):
        assert learner.post(f"{HINGE}/hints").json()["items"] == list(hinge.hints[:count])
    assert client.get(f"{HINGE}/hints").json() == {"items": [], "html": [], "total": 3}
    assert submit(learner, "svm-hinge-loss", HINGE_RIGHT)["points_awarded"] == 50


def test_revealing_the_solution_forfeits_the_points_but_not_the_mark(learner, hinge):
    locked = learner.get(f"{HINGE}/solutions").json()
    assert (locked["solution"], locked["numpy_solution"], locked["cost"]) == (None, None, {"points": 50, "bonus": 10})
    assert learner.post(f"{HINGE}/solutions").json()["solution"] == hinge.solution
    result = submit(learner, "svm-hinge-loss", hinge.solution)
    assert (result["verdict"], result["points_awarded"], result["bonus_awarded"]) == ("accepted", 0, 0)
    profile = learner.get("/api/v1/me/profile").json()
    assert (profile["problems"]["solved"], profile["points"], profile["bonuses"]) == (1, 0, 0)


def test_once_solved_the_solutions_are_free(learner, hinge):
    submit(learner, "svm-hinge-loss", WITH_NUMPY)
    assert learner.get(f"{HINGE}/solutions").json()["numpy_solution"] == hinge.numpy_solution
    assert learner.post(f"{HINGE}/solutions").json()["revealed"] is False
    assert submit(learner, "svm-hinge-loss", HINGE_RIGHT)["bonus_awarded"] == 10


def test_a_course_keeps_its_problem_hints_and_solution_to_itself(site, client_for, set_clock):
    term, outsider = Term(site, client_for, set_clock), client_for("outsider")
    term.assign(show={"hints": False})
    assert submit(term.student, "secret", RIGHT)["verdict"] == "accepted"
    assert "secret" in listed(term.student)
    assert "secret" not in listed(outsider)
    for path in ("/problems/secret", "/problems/secret/solution-panel"):
        page = term.student.get(path)
        assert (page.status_code, outsider.get(path).status_code) == (200, 404)
        assert not re.search("Show hint|model answer", page.text)
    for path in ("/api/v1/problems/secret/hints", "/api/v1/problems/secret/solutions"):
        assert (term.student.post(path).status_code, outsider.post(path).status_code) == (403, 404)
        assert not re.search("Multiply|model answer", term.student.get(path).text)

    assert len(term.student.get("/api/v1/me/export").json()["enrolments"]) == 1
    assert term.instructor.get("/api/v1/me/export").json()["submissions"] == []


def test_the_profile_adds_up(site, learner):
    submit(learner, "svm-hinge-loss", HINGE_RIGHT)
    award(site, learner, 20)
    with site.db.write() as tx:
        points.grant_badge(tx, learner.user.id, "margin-master", "Margin Master")
    profile = learner.get("/api/v1/me/profile").json()
    assert [profile[key] for key in ("points", "problem_points", "bonus_points", "lesson_points")] == [80, 50, 10, 20]
    assert {"title": "Classical ML from Scratch", "solved": 1, "total": 1} in profile["topics"]
    earned = {badge["title"] for badge in profile["badges"] if badge["progress"] == badge["goal"]}
    assert {"Margin Master", "First step", "Support vector machines"} <= earned
    assert "Mini-batch" not in earned
    assert sum(profile["activity"]["days"].values()) == 2


def test_days_are_counted_in_the_learners_zone(site, learner):
    # 00:30 on the 8th and 23:30 on the 9th in New York, across a change of the clocks.
    for moment in (datetime(2025, 3, 8, 5, 30, tzinfo=UTC), datetime(2025, 3, 10, 3, 30, tzinfo=UTC)):
        made = submit(learner, "double", WRONG)
        with site.db.write() as tx:
            tx.execute(submissions.update().where(submissions.c.id == made["id"]).values(created_at=moment))
    assert learner.get("/api/v1/me/profile").json()["activity"]["longest_streak"] == 1
    assert learner.patch("/api/v1/me", json={"timezone": "America/New_York"}).status_code == 200
    activity = learner.get("/api/v1/me/profile").json()["activity"]
    assert activity["days"] == {"2025-03-08": 1, "2025-03-09": 1}
    assert (activity["streak"], activity["longest_streak"]) == (0, 2)
    assert learner.patch("/api/v1/me", json={"timezone": "../etc"}).status_code == 422


@given(st.sets(st.integers(0, 12)), st.dates(date(2020, 1, 1), date(2040, 1, 1)))
def test_a_streak_reaches_today_or_yesterday(days_ago, today):
    activity = Activity.of({today - timedelta(days): 1 for days in days_ago}, today)
    marks = "".join("x" if days in days_ago else " " for days in range(13))
    assert activity.streak == len(marks.removeprefix(" ").split(" ")[0])
    assert activity.longest_streak == max(map(len, marks.split(" ")))
    assert activity.weeks()[-1][-1] == today
    assert {week[0].weekday() for week in activity.weeks()} == {0}


def test_the_leaderboard_shares_ranks_and_leaves_out_guests_and_the_opted_out(site, client, client_for):
    people = {name: client_for(name) for name in ("A", "B", "C", "D", "Idle")}
    for name, amount in {"A": 90, "B": 30, "C": 30, "D": 10}.items():
        award(site, people[name], amount)
    assert submit(client, "svm-hinge-loss", HINGE_RIGHT)["points_awarded"] == 50

    def board(name, **query):
        found = people[name].get("/api/v1/leaderboard", params=query).json()
        return [(row["rank"], row["name"]) for row in found["items"]], found["your_rank"]

    assert board("C") == ([(1, "A"), (2, "B"), (2, "C"), (4, "D")], 2)
    assert board("D", offset=2, limit=1) == ([(2, "C")], 4)
    assert board("D", offset=2) == ([(2, "C"), (4, "D")], 4)
    people["A"].patch("/api/v1/me", json={"on_leaderboard": False})
    assert board("A") == ([(1, "B"), (1, "C"), (3, "D")], None)
    accounts.update(site, people["B"].user, display_name="<i>B</i>")
    assert "&lt;i&gt;B&lt;/i&gt;" in client.get("/leaderboard").text
