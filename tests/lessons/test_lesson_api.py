"""Lessons over REST, on the sample lesson."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from mljudge.content.lessons import parse_lesson
from mljudge.content.yaml_reader import parse_yaml
from mljudge.services.lessons import reading
from tests.support.lessons import SAMPLE, write_sample
from tests.support.site import HINGE_RIGHT

URL = "/api/v1/lessons/sample"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = write_sample(tmp_path_factory.mktemp("outer") / "lessons").parent
    (folder / "reading.yaml").write_text(
        "title: Reading\nsections: [{title: A, blocks: [text: a]}, {title: B, blocks: [problem: gone]}]"
    )
    (folder / "broken.yaml").write_text("title: Broken")
    (folder.parent / "outside.png").write_text("outside")
    (folder / "escape.png").symlink_to(folder.parent / "outside.png")
    (folder / "disguise.vtt").symlink_to(folder / "sample.yaml")
    return folder


@pytest.fixture
def site(make_site, folder):
    return make_site(lessons=folder)


def answer(client, choice):
    return client.post(f"{URL}/questions/larger/answers", json={"choice": choice})


def strike(client, question, choice):
    return client.post(f"{URL}/bosses/gnome/answers", json={"question": question, "choice": choice})


def run(client, code):
    return client.post(f"{URL}/cells/count/runs", json={"code": code})


def progress(client):
    return client.get(URL).json()["progress"]


def points(client):
    return client.get("/api/v1/me").json()["points"]


def play(client):
    """The XP that each move earns."""
    moves = [
        client.put(f"{URL}/missions/watch"),
        answer(client, 1),
        run(client, "print('count is 2')"),
        client.put(f"{URL}/missions/step"),
        client.post(f"{URL}/bosses/gnome/retries"),
        strike(client, 0, 0),
        strike(client, 1, 1),
    ]
    return [move.json()["xp_awarded"] for move in moves]


def test_the_list_is_in_order_and_leaves_out_a_broken_file(client):
    listed = client.get("/api/v1/lessons").json()
    slugs = ["gradient-descent", "support-vector-machines", "svm-optimization", "sample", "reading"]
    assert ([item["slug"] for item in listed["items"]], listed["total"]) == (slugs, 5)
    assert [item["slug"] for item in client.get("/api/v1/lessons?limit=1&offset=3").json()["items"]] == ["sample"]


@pytest.mark.parametrize("url", [URL, "/lessons/sample"])
def test_no_key_is_sent_before_it_is_earned(learner, url):
    answer(learner, 0)
    sent = learner.get(url).text
    assert "Which is larger?" in sent
    assert [word for word in ("SECRET", "Too small", "= 2", '"right"', '"wrong"') if word in sent] == []


def test_what_is_sent_does_not_depend_on_which_choice_is_right(site):
    swapped = SAMPLE.replace("{wrong: 1.10, why: Too small.}", "right: 1.10").replace("right: 1.2", "wrong: 1.2")
    lesson = reading.named(site, "sample")
    other = parse_lesson(parse_yaml(swapped), lesson.path)
    assert reading.view(site, None, other) == reading.view(site, None, lesson)


def test_an_authors_text_stays_text(client):
    page = client.get("/lessons/sample").text
    assert "<h1>A &lt;sample&gt;</h1>" in page
    assert "&lt;b&gt;Raw" in page
    assert "<mfrac>" in page


def test_a_question_explains_itself_only_when_it_is_right(learner):
    wrong, right = answer(learner, 0).json(), answer(learner, 1).json()
    assert (wrong["correct"], wrong["xp_awarded"], wrong["feedback_html"]) == (False, 0, "<p>Too small.</p>\n")
    assert (right["correct"], right["xp_awarded"]) == (True, 10)
    assert progress(learner)["answers"] == {"larger": {"choice": 1, "explanation_html": right["feedback_html"]}}


@pytest.mark.both_databases
def test_playing_through_completes_it_and_a_replay_earns_nothing(learner):
    assert play(learner) == [5, 10, 20, 20, 0, 0, 100]
    assert play(learner) == [0] * 7
    lesson = learner.get(URL).json()
    assert (lesson["completed"], lesson["tasks_done"], lesson["progress"]["xp"], points(learner)) == (True, 5, 155, 155)
    assert learner.get("/profile").text.count("Gnome Slayer") == 1


@pytest.mark.both_databases
def test_moves_made_at_once_pay_once_and_each_cost_their_heart(learner):
    with ThreadPoolExecutor(6) as pool:
        paid = list(pool.map(lambda _: answer(learner, 1).json()["xp_awarded"], range(6)))
        list(pool.map(lambda choice: strike(learner, 0, choice), [1, 2]))
    assert (sum(paid), points(learner)) == (10, 10)
    assert progress(learner)["fights"]["gnome"]["state"] == "lost"


def test_the_boss_keeps_its_hearts_and_its_order(learner, client_for):
    assert strike(learner, 1, 1).status_code == 409
    strike(learner, 0, 1)
    assert strike(learner, 0, 1).json()["progress"]["fights"]["gnome"]["hearts"] == 1
    assert learner.post(f"{URL}/bosses/gnome/retries").status_code == 409
    assert "SECRET second?" in strike(learner, 0, 0).text
    lost = strike(learner, 1, 0).json()["progress"]["fights"]["gnome"]
    assert (lost["state"], lost["hearts"], lost["current"], lost["recap_html"]) == ("lost", 0, None, None)
    assert strike(learner, 1, 1).status_code == 409
    assert progress(client_for("other"))["fights"]["gnome"]["hearts"] == 2

    fresh = learner.post(f"{URL}/bosses/gnome/retries").json()["progress"]["fights"]["gnome"]
    assert (fresh["state"], fresh["hearts"], fresh["answered"], points(learner)) == ("fighting", 2, 0, 0)


def test_shortening_a_boss_in_mid_fight_starts_it_again(site, learner):
    strike(learner, 0, 0)
    shorter = SAMPLE[: SAMPLE.index("          - question: SECRET second?")]
    lesson = parse_lesson(parse_yaml(shorter), reading.named(site, "sample").path)
    fight = reading.view(site, learner.user, lesson).progress.fights["gnome"]
    assert (fight.state, fight.answered, fight.badge) == ("fighting", 0, None)


@pytest.mark.both_databases
def test_a_widget_is_fitted_once_and_then_needs_no_sandbox(site, client, monkeypatch):
    url = "/api/v1/lessons/support-vector-machines/widgets/2"
    fitted = client.get(url).json()
    assert [len(model["support"]) for model in fitted["models"]] == [94, 50, 24, 15, 12]
    with monkeypatch.context() as patch:
        patch.setattr(site, "attached_worker", None)
        assert client.get(url).json() == fitted


def test_a_cells_mission_needs_a_clean_run_that_prints_it(learner):
    assert learner.put(f"{URL}/missions/two").status_code == 422
    assert run(learner, "print('count is 1')").json()["xp_awarded"] == 0
    crashed = run(learner, "print('count is 2')\n1 / 0").json()
    assert (crashed["result"]["verdict"], crashed["result"]["line"], crashed["xp_awarded"]) == ("runtime_error", 2, 0)
    assert run(learner, "while True: pass").json()["result"]["verdict"] == "time_limit"
    assert progress(learner)["code"] == {"count": "while True: pass"}


def test_a_cell_cannot_read_the_lesson(learner, folder):
    result = run(learner, f"print(open({str(folder / 'sample.yaml')!r}).read())").json()["result"]
    assert (result["verdict"], result["output"]) == ("runtime_error", "")


def test_a_lesson_with_no_tasks_is_completed_by_reaching_its_end(learner):
    places = [learner.put("/api/v1/lessons/reading/place", json={"section": n}).json()["progress"] for n in (0, 1, 0)]
    assert [(place["section"], place["completed"]) for place in places] == [(0, False), (1, True), (0, True)]
    assert not learner.put(f"{URL}/place", json={"section": 1}).json()["progress"]["completed"]
    assert "not open to you" in learner.get("/lessons/reading").text


@pytest.mark.both_databases
def test_each_learner_has_one_rating(learner, client_for):
    for client, stars in ((learner, 1), (learner, 5), (client_for("other"), 4)):
        rating = client.put(f"{URL}/rating", json={"stars": stars}).json()
    assert rating == learner.get(URL).json()["rating"] == {"mean": 4.5, "count": 2}
    assert progress(learner)["stars"] == 5


def test_a_problem_link_has_its_solved_mark(learner):
    def link():
        return next(block for block in learner.get(URL).json()["sections"][1]["blocks"] if block["kind"] == "problem")

    assert not link()["solved"]
    learner.post("/api/v1/problems/svm-hinge-loss/submissions", json={"code": HINGE_RIGHT})
    assert link()["solved"]


def test_a_guests_progress_joins_their_account_and_pays_once(site, client):
    account = {"name": "returner", "password": "a long enough password"}
    client.post("/signup", data=account)
    answer(client, 1)
    client.post("/logout")
    assert sum(play(client)) == 155
    client.post("/login", data=account)
    me = client.get("/api/v1/me").json()
    assert (me["name"], me["points"], progress(client)["completed"]) == ("returner", 155, True)


def test_bad_requests_name_their_fault(learner):
    refusals = [
        (learner.get("/api/v1/lessons/gone"), 404, "no lesson called 'gone'"),
        (learner.get(f"{URL}/widgets/1"), 404, "no widget 1 with fitted models"),
        (learner.put(f"{URL}/missions/larger"), 404, "no mission called 'larger'"),
        (answer(learner, 2), 422, "from 0 to 1"),
        (answer(learner, -1), 422, "choice"),
        (strike(learner, 0, 10**30), 422, "from 0 to 2"),
        (learner.put(f"{URL}/place", json={"section": 2}), 422, "from 0 to 1"),
        (learner.put(f"{URL}/rating", json={"stars": 6}), 422, "from 1 to 5"),
        (run(learner, "#" * 300_000), 413, "256 kB"),
    ]
    for response, status, says in refusals:
        assert response.status_code == status
        assert says in response.json()["error"]["message"]
    assert (progress(learner)["fights"]["gnome"]["hearts"], points(learner)) == (2, 0)


def test_media_is_served_in_ranges(client, folder):
    part = client.get("/lessons/sample/clip.webm", headers={"Range": "bytes=4-13"})
    assert (part.status_code, part.headers["content-type"]) == (206, "video/webm")
    assert part.content == (folder / "clip.webm").read_bytes()[4:14]
    assert client.head("/lessons/sample/clip.vtt").headers["content-type"].startswith("text/vtt")
    assert client.get("/lessons/sample/figures/dot.svg").headers["content-security-policy"].startswith("sandbox;")


def test_nothing_else_beside_a_lesson_is_served(client):
    names = ["sample.yaml", "disguise.vtt", "escape.png", "%2e%2e/outside.png", "figures", "x" * 999 + ".png"]
    assert [client.get(f"/lessons/sample/{name}").status_code for name in names] == [404] * len(names)
