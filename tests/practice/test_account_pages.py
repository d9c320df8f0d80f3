"""The forms for signing up and in, the settings, and one's own data."""

import pytest
from sqlalchemy import select

from mljudge.db.tables import all_tables
from mljudge.db.tables.accounts import users
from mljudge.services import accounts, links, sessions
from tests.support.site import HINGE_RIGHT, RIGHT, WRONG

PASSWORD = "a long enough phrase"
FORM = {"name": "Learner 1", "password": PASSWORD}


def solve(client, slug="double", code=RIGHT):
    return client.post(f"/api/v1/problems/{slug}/submissions", json={"code": code}).json()


def test_signing_in_keeps_a_guests_progress_and_returns_to_the_page(client):
    client.post("/signup", data=FORM)
    client.post("/logout")
    assert client.get("/settings").status_code == 401
    assert "reset a forgotten" not in client.get("/signup").text  # this site sends no mail
    solve(client)
    refusal = client.post("/login", data=FORM | {"password": "not that one"})
    assert refusal.status_code == 401
    assert "password is wrong" in refusal.text
    assert 'value="Learner 1"' in refusal.text
    assert "not that one" not in refusal.text
    assert client.post("/login?next=/problems/double", data=FORM).url.path == "/problems/double"
    assert client.get("/api/v1/me").json()["solved"] == ["double"]


def test_signing_in_never_leads_off_the_site(client):
    client.post("/signup", data=FORM)
    for target in ("https://example.org", "//example.org", "/\\example.org", "/\t/example.org", "javascript:1", ""):
        assert client.get("/login", params={"next": target}, follow_redirects=False).headers["location"] == "/problems"


@pytest.mark.parametrize(
    ("change", "status", "cause"),
    [
        ({"name": '"><b>'}, 422, "A name starts with"),
        ({"name": "TAKEN"}, 409, "is taken"),
        ({"password": ""}, 422, "A password needs"),
        ({"email": "nowhere"}, 422, "not an e-mail address"),
        ({"email": "a\0@example.org"}, 422, "NUL"),
    ],
)
def test_a_refused_sign_up_names_the_cause(client, client_for, change, status, cause):
    client_for("taken")
    refusal = client.post("/signup", data=FORM | change)
    assert refusal.status_code == status
    assert cause in refusal.text
    assert "<b>" not in refusal.text


def test_a_link_sets_a_password_once(site, client, learner):
    with site.db.write() as tx:
        link = f"/set-password/{links.issue(tx, learner.user.id)}"
    client.cookies["timezone"] = "Asia/Tokyo"
    assert link not in client.get(link).text
    assert client.post(link, data={"password": "short"}).status_code == 422
    assert client.post(link, data={"password": PASSWORD}).url.path == "/problems"
    assert 'value="Asia/Tokyo"' in client.get("/settings").text
    assert "used already" in client.get(link).text


def test_a_session_can_be_revoked_and_a_new_password_ends_the_others(site, client):
    client.post("/signup", data=FORM)
    user = accounts.named(site, FORM["name"])
    for agent in ("", "Mozilla/5.0 (X11; Linux x86_64; rv:128.0) Gecko/20100101 Firefox/128.0"):
        sessions.begin(site, user, agent)
    assert "Firefox on Linux" in client.get("/settings/security").text
    assert "Firefox" not in client.post(f"/settings/sessions/{sessions.list_for(site, user)[0].id}/revoke").text

    change = {"current": "not that one", "password": "another long phrase"}
    assert "not your current password" in client.post("/settings/password", data=change).text
    assert len(sessions.list_for(site, user)) == 2
    assert "password is changed" in client.post("/settings/password", data=change | {"current": PASSWORD}).text
    assert len(sessions.list_for(site, user)) == 1


def test_refused_settings_keep_what_was_typed(client):
    client.post("/signup", data=FORM)
    refusal = client.post("/settings/profile", data={"display_name": "New name", "timezone": "Nowhere"})
    assert refusal.status_code == 422
    assert "not a time zone" in refusal.text
    assert 'value="New name"' in refusal.text


@pytest.mark.both_databases
def test_export_and_deletion_cover_ones_own_data_and_nobody_elses(site, client, learner):
    def rows():
        with site.db.read() as conn:
            return {table: conn.execute(select(table)).all() for table in all_tables() if "user_id" in table.c}

    solve(learner, code=WRONG)
    before = rows()
    client.post("/signup", data=FORM)
    client.post("/settings/tokens", data={"label": "Laptop"})
    client.post("/api/v1/problems/svm-hinge-loss/hints")
    client.post("/api/v1/problems/double/solutions")
    client.put("/api/v1/problems/double/draft", json={"code": "# é", "revision": 0})
    solve(client, "svm-hinge-loss", HINGE_RIGHT)

    export = client.get("/api/v1/me/export")
    data = export.json()
    assert {table.name: len(data[table.name]) for table in before} == {
        table.name: len(now) - len(before[table]) for table, now in rows().items()
    }
    assert [user["name"] for user in data["users"]] == ["Learner 1"]
    assert [row["code"] for row in data["drafts"] + data["submissions"]] == ["# é", HINGE_RIGHT]
    assert "hash" not in export.text
    assert not {"report", "mistake", "behaviour"} & data["submissions"][0].keys()

    assert client.request("DELETE", "/api/v1/me", json={}).status_code == 422
    assert client.request("DELETE", "/api/v1/me", json={"password": PASSWORD}).status_code == 204
    assert rows() == before
    assert client.post("/login", data=FORM).status_code == 401


def test_a_guest_can_delete_their_data(site, client):
    solve(client)
    assert "Delete your account" in client.get("/settings").text
    assert "is deleted" in client.post("/settings/delete").text
    with site.db.read() as conn:
        assert conn.execute(select(users)).all() == []


def test_every_table_that_names_a_user_lets_them_be_deleted():
    for table in all_tables():
        assert "user_id" not in table.c or table.c.user_id.references(users.c.id), table
        assert all(key.ondelete in ("CASCADE", "SET NULL") for key in table.foreign_keys if key.references(users)), (
            table
        )
