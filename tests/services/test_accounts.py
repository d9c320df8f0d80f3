from datetime import timedelta

import pytest
from sqlalchemy import select

from mljudge.db.tables import all_tables
from mljudge.db.tables.accounts import users
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, Forbidden, InvalidInput, NotFound, NotSignedIn, TooManyRequests
from mljudge.services import accounts, guests, housekeeping, links, sessions, tokens
from tests.support.site import RIGHT, WRONG, add_user

pytestmark = pytest.mark.both_databases

PASSWORD = "a long phrase"
HERE = {"address": "192.0.2.1"}


def guest_of(site, client):
    with site.db.read() as conn:
        return sessions.holder(conn, client.cookies["mljudge_session"])[1]


def test_signing_up_and_in(site):
    user = accounts.sign_up(site, " Zoë ", PASSWORD, email="Zoe@Example.org", timezone="Mars/Base", **HERE)
    assert (user.name, user.role, user.email, user.timezone) == ("Zoë", "learner", "zoe@example.org", "UTC")
    assert accounts.sign_in(site, "ZOË", PASSWORD, **HERE) == accounts.sign_in(site, user.email, PASSWORD, **HERE)
    for name, password in (("Zoë", "another phrase"), ("nobody", PASSWORD), (add_user(site, "no-password").name, "")):
        with pytest.raises(NotSignedIn, match="name or the password"):
            accounts.sign_in(site, name, password, **HERE)
    for name, password, email, error, words in (
        ("ZOË", PASSWORD, None, Conflict, "taken"),
        ("other", PASSWORD, "ZOE@example.org", Conflict, "e-mail"),
        ("other", PASSWORD, "zoe", InvalidInput, "e-mail"),
        ("other", "short", None, InvalidInput, "8 to"),
        ("<b>", PASSWORD, None, InvalidInput, "A name"),
        ("a\0", PASSWORD, None, InvalidInput, "A name"),
    ):
        with pytest.raises(error, match=words):
            accounts.sign_up(site, name, password, email=email, **HERE)
    with site.db.read() as conn:
        assert accounts.free_name(conn, "zoë") == "zoë-2"


def test_closing_sign_up_also_stops_new_guests(site, client):
    site.settings = site.settings.model_copy(update={"signup_open": False})
    with pytest.raises(Forbidden):
        accounts.sign_up(site, "late", PASSWORD, **HERE)
    assert client.post("/api/v1/problems/double/submissions", json={"code": RIGHT}).status_code == 401
    assert client.post("/api/v1/problems/double/runs", json={"code": RIGHT}).status_code == 401


def test_guessing_is_throttled_without_locking_others_out(site, set_clock):
    for name in ("target", "classmate"):
        accounts.sign_up(site, name, PASSWORD, **HERE)
    for _ in range(12):
        accounts.sign_in(site, "target", PASSWORD, **HERE)
    for _ in range(10):
        with pytest.raises(NotSignedIn):
            accounts.sign_in(site, "target", "a guess", **HERE)
    with pytest.raises(TooManyRequests):
        accounts.sign_in(site, "TARGET", PASSWORD, **HERE)
    assert accounts.sign_in(site, "classmate", PASSWORD, **HERE)
    assert accounts.sign_in(site, "target", PASSWORD, address="192.0.2.2")
    set_clock(now() + timedelta(minutes=11))
    assert accounts.sign_in(site, "target", PASSWORD, **HERE)


def test_no_secret_is_stored(site):
    user = accounts.sign_up(site, "user", PASSWORD, **HERE)
    with site.db.write() as tx:
        link = links.issue(tx, user.id)
    secrets = PASSWORD, link, tokens.create(site, user, ""), sessions.begin(site, user)
    with site.db.read() as conn:
        everything = repr([list(map(tuple, conn.execute(select(table)))) for table in all_tables()])
    assert "$argon2id$" in everything
    assert not any(secret in everything for secret in secrets)


def test_sessions_end(site, client, set_clock):
    user = accounts.sign_up(site, "user", PASSWORD, **HERE)

    def works(secret):
        return client.get("/api/v1/me", headers={"Cookie": f"mljudge_session={secret}"}).status_code == 200

    kept, revoked = sessions.begin(site, user), sessions.begin(site, user)
    newest, oldest = sessions.list_for(site, user)
    sessions.revoke(site, user, newest.id)
    sessions.revoke(site, add_user(site, "stranger"), oldest.id)
    assert works(kept) and not works(revoked)
    with pytest.raises(InvalidInput):
        accounts.change_password(site, user, "a guess", "a new phrase")
    accounts.change_password(site, user, PASSWORD, "a new phrase")
    assert not works(kept)
    fresh = sessions.begin(site, user)
    assert works(fresh)
    set_clock(now() + timedelta(days=31))
    assert not works(fresh)


def test_tokens_are_made_listed_and_revoked(site, learner, client_for):
    bearer = {"Authorization": "Bearer " + learner.post("/api/v1/tokens", json={"label": "laptop"}).json()["token"]}
    assert learner.get("/api/v1/me", headers=bearer).json()["name"] == "learner"
    token = learner.get("/api/v1/tokens").json()["items"][0]
    assert token["label"] == "laptop"
    assert client_for("other").delete(f"/api/v1/tokens/{token['id']}").status_code == 404
    assert learner.delete(f"/api/v1/tokens/{token['id']}").status_code == 204
    assert learner.get("/api/v1/me", headers=bearer).status_code == 401
    accounts.update(site, learner.user, disabled=True)
    assert learner.get("/api/v1/me").status_code == 401


def test_a_link_sets_a_password_once(site, set_clock):
    user = add_user(site, "user")

    def issue():
        with site.db.write() as tx:
            return links.issue(tx, user.id)

    def is_spent(secret):
        try:
            return not links.owner(site, secret)
        except NotFound:
            return True

    used, older = issue(), issue()
    tokens.create(site, user, "")
    with pytest.raises(InvalidInput):
        links.redeem(site, used, "short")
    assert links.redeem(site, used, PASSWORD) == accounts.sign_in(site, "user", PASSWORD, **HERE)
    assert is_spent(used) and is_spent(older)
    assert tokens.list_for(site, user)
    links.redeem(site, issue(), PASSWORD)
    assert not tokens.list_for(site, user)
    held_by_another = issue()
    accounts.update(site, user, role="admin")
    assert is_spent(held_by_another)
    late = issue()
    assert not is_spent(late)
    set_clock(now() + timedelta(days=15))
    assert is_spent(late)


def test_a_guest_keeps_their_progress_on_signing_up(site, client):
    answer = client.post("/api/v1/problems/double/submissions", json={"code": RIGHT})
    assert "HttpOnly; SameSite=Lax" in answer.headers["set-cookie"]
    assert client.get("/api/v1/me").json()["is_guest"] and client.get("/api/v1/tokens").status_code == 401
    user = accounts.sign_up(site, "user", PASSWORD, visitor=guest_of(site, client), **HERE)
    assert user.points == 35
    assert client.get("/api/v1/me").status_code == 401  # the guest's cookie is no way into the account
    client.cookies.clear()
    client.cookies["mljudge_session"] = sessions.begin(site, user)
    assert client.get("/api/v1/me").json()["solved"] == ["double"]
    assert client.get(answer.headers["location"]).json()["code"] == RIGHT


def test_signing_in_merges_without_earning_twice(site, client, client_for):
    accounts.sign_up(site, "user", PASSWORD, **HERE)
    account, url = client_for("user"), "/api/v1/problems"
    same_key = {"Idempotency-Key": "1"}
    account.post(f"{url}/double/submissions", json={"code": f"import numpy\n{RIGHT}"}, headers=same_key)
    client.post(f"{url}/double/submissions", json={"code": RIGHT}, headers=same_key)
    client.post(f"{url}/double/submissions", json={"code": WRONG})
    for who, slug in ((account, "double"), (client, "double"), (client, "svm-hinge-loss"), (account, "svm-hinge-loss")):
        who.put(f"{url}/{slug}/draft", json={"code": WRONG if who is client else "hours = 1\nof_work = 2\n"})
    client.post(f"{url}/svm-hinge-loss/submissions", json={"code": WRONG})

    assert accounts.sign_in(site, "user", PASSWORD, visitor=guest_of(site, client), **HERE).points == 35
    assert account.get("/api/v1/submissions").json()["total"] == 4
    both = account.get(f"{url}/double/draft").json()
    assert both["code"].startswith(WRONG) and both["code"].endswith("# hours = 1\n# of_work = 2\n")
    # The older draft of this one is in the history. Either way, a tab that holds revision 1 is now stale.
    assert account.get(f"{url}/svm-hinge-loss/draft").json() == {"code": "hours = 1\nof_work = 2\n", "revision": 2}
    assert both["revision"] == 2


def test_no_one_is_locked_out_by_an_address_that_is_their_name(site):
    owner, other = accounts.sign_up(site, "a@example.org", PASSWORD, **HERE), add_user(site, "other")
    with pytest.raises(Conflict):
        accounts.update(site, other, email="A@example.org")
    with pytest.raises(Conflict):
        accounts.sign_up(site, "third", PASSWORD, email="a@example.org", **HERE)
    assert accounts.sign_in(site, "a@example.org", PASSWORD, **HERE) == owner
    assert accounts.update(site, owner, email="a@example.org").email == "a@example.org"


def test_a_display_name_can_be_seen_and_controls_nothing(site):
    user = add_user(site, "user")
    assert accounts.update(site, user, display_name="\u202eA\x1b\tb\u200cc").display_name == "A b\u200cc"
    with pytest.raises(InvalidInput, match="needs 1 to"):
        accounts.update(site, user, display_name="\u200b \u200b")


def test_only_guests_who_cannot_come_back_are_swept_away(site, set_clock):
    user, kept, _ = add_user(site, "user"), guests.create(site, ""), guests.create(site, "")
    sessions.begin(site, kept)
    set_clock(now() + timedelta(days=100))
    housekeeping.sweep(site)
    with site.db.read() as conn:
        assert set(conn.scalars(select(users.c.id))) == {user.id, kept.id}
