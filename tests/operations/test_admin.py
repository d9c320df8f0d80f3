from urllib.parse import urlsplit

import pytest

from tests.support.site import add_user

USERS = "/api/v1/admin/users"
PASSWORD = {"password": "a long password"}


def test_only_admins_get_in(client, learner, instructor):
    user = f"/admin/users/{learner.user.id}"
    calls = [
        *(("GET", path) for path in ("/admin", "/admin/users", "/admin/users/new", user, USERS)),
        *(("POST", path) for path in ("/admin/users/new", user, f"{user}/password-link", USERS)),
        ("GET", "/api/v1/admin/status"),
        ("PATCH", f"/api/v1{user}"),
        ("POST", f"/api/v1{user}/password-link"),
    ]
    for caller, status in ((client, 401), (learner, 403), (instructor, 403)):
        assert {caller.request(*call).status_code for call in calls} == {status}


@pytest.mark.both_databases
def test_search(site, admin, client):
    for name in ("Élève 1", "student_2", "studentx2"):
        add_user(site, name)
    admin.post(USERS, json={"name": "teacher", "role": "instructor", "email": "Staff@Example.org"})
    client.put("/api/v1/problems/double/draft", json={"code": "# a guest"})

    def found(**query):
        return [item["name"] for item in admin.get(USERS, params=query).json()["items"]]

    assert found(q="ÉLÈVE") == found(q="1 élè") == ["Élève 1"]
    assert found(q="student_") == ["student_2"] and found(q="%") == []
    assert found(q="STAFF@") == found(role="instructor") == ["teacher"]
    assert found(limit=2, offset=1) == ["studentx2", "student_2"] and admin.get(USERS).json()["total"] == 5


def test_with_sign_up_closed_an_admin_lets_someone_in_and_shuts_them_out(site, admin, client):
    site.settings = site.settings.model_copy(update={"signup_open": False})
    assert client.post("/signup", data={"name": "student"} | PASSWORD).status_code == 403
    added = admin.post(USERS, json={"name": "student"}).json()
    user = f"{USERS}/{added['user']['id']}"
    link = admin.post(f"{user}/password-link").json()["link"]
    assert client.get(urlsplit(added["link"]).path).status_code == 404
    client.post(urlsplit(link).path, data=PASSWORD)

    unused = admin.post(f"{user}/password-link").json()["link"]
    admin.patch(user, json={"role": "instructor"})
    assert client.get("/api/v1/me").json()["role"] == "instructor"
    assert client.get(urlsplit(unused).path).status_code == 404

    assert admin.patch(user, json={"disabled": True}).json()["disabled"]
    assert client.post("/login", data={"name": "student"} | PASSWORD).status_code == 403
    assert admin.post(f"{user}/password-link").status_code == 409
    admin.patch(user, json={"disabled": False})
    assert client.get("/api/v1/me").status_code == 401
    client.post("/login", data={"name": "student"} | PASSWORD)
    assert client.get("/api/v1/me").status_code == 200


def test_admins_cannot_lock_themselves_out(admin):
    for change in ({"role": "learner"}, {"disabled": True}):
        assert admin.patch(f"{USERS}/{admin.user.id}", json=change).status_code == 409
    assert admin.patch(f"{USERS}/999", json={"disabled": True}).status_code == 404
    assert admin.get("/api/v1/admin/status").json()["queue"] == {"waiting": 0, "users": 0, "oldest_s": 0}
