"""Bad requests get one shape of error, with a sentence that names the cause."""

import pytest

from mljudge.services import history
from tests.support.site import RIGHT

SUBMIT = "/api/v1/problems/double/submissions"
JSON = {"Content-Type": "application/json"}
BAD_BODIES = [
    ('{"code": "%s"}' % ("#" * 262_145), 413, "256 kB"),
    ('{"code": "%s"}' % ("#" * 3_000_000), 413, "2 MB"),
    ('{"code": ', 422, "not valid JSON"),
    ('{"code": "a\\nb\\u0000"}', 422, "line 2 holds a NUL"),
    ('{"code": "\\ud800"}', 422, "surrogate"),
    ('{"code": 1}', 422, "`code`"),
    ('{"source": ""}', 422, "`code`: Field required"),
    ("", 422, "Send a JSON object"),
    ("[]", 422, "Send a JSON object"),
    ("[" * 100_000, 400, "recursion depth"),
    (b'{"code": "\xe9"}', 400, "can't decode byte 0xe9"),
]


def refusal(answer):
    assert answer.json().keys() == {"error"} and answer.json()["error"]["code"]
    return answer.status_code, answer.json()["error"]["message"]


@pytest.mark.both_databases
def test_bad_input(learner):
    for method, url in (("POST", "submissions"), ("POST", "runs"), ("PUT", "draft")):
        for body, status, words in BAD_BODIES:
            got, message = refusal(
                learner.request(method, f"/api/v1/problems/double/{url}", content=body, headers=JSON)
            )
            assert got == status and words in message, (url, body[:30], message)
        got, message = refusal(learner.request(method, f"/api/v1/problems/nope/{url}", json={"code": ""}))
        assert got == 404 and "'nope'" in message
    assert "Content-Type" in refusal(learner.post(SUBMIT, data={"code": ""}))[1]
    assert refusal(learner.post(SUBMIT, content=(b" " * 1_000_000 for _ in range(3)), headers=JSON))[0] == 413
    assert refusal(learner.get("/api/v1/problems/a%00b"))[0] == 400
    assert refusal(learner.get("/api/v1/submissions?problem=%00"))[0] == 400
    assert refusal(learner.get(f"/api/v1/submissions?offset={10**30}"))[0] == 422
    assert refusal(learner.post(SUBMIT + "?wait=nan", json={"code": ""}))[0] == 422
    assert refusal(learner.get("/api/v1/nothing"))[0] == 404
    assert refusal(learner.delete("/api/v1/problems"))[0] == 405
    assert learner.get("/api/v1/submissions").json()["total"] == 0


def test_odd_arguments_get_a_result_or_a_refusal(learner):
    for args in (
        '"\\ud800"',
        "NaN",
        "1e999",
        "9" * 4000,
        "[" * 200 + "]" * 200,
        "[" * 800 + "]" * 800,
        '{"\\ud800": 1}',
    ):
        for body in (f'{{"x": {args}}}', f'{{"x": 1, "\\ud800": {args}}}'):
            content = f'{{"code": "def double(x): return x", "args": {body}}}'
            answer = learner.post("/api/v1/problems/double/runs", content=content, headers=JSON)
            assert answer.status_code in (200, 400, 422), args[:20]
            assert answer.is_success or len(refusal(answer)[1]) < 200
    answer = learner.post("/api/v1/problems/double/runs", json={"code": "", "args": "x=1"})
    assert refusal(answer) == (422, "`args`: give an object of arguments by name, or a list of them in order.")


def test_our_own_fault_is_logged_and_not_shown(learner, monkeypatch, caplog):
    monkeypatch.setattr(history, "page", lambda *_: {}["a secret"])
    status, message = refusal(learner.get("/api/v1/submissions"))
    assert status == 500 and "a secret" not in message and "a secret" in caplog.text


def test_a_bad_token_is_never_taken_for_a_guest(client):
    for header in ("Bearer nope", "Bearer", "Token nope"):
        answer = client.post(SUBMIT, json={"code": RIGHT}, headers={"Authorization": header})
        assert refusal(answer)[0] == 401 and "set-cookie" not in answer.headers


def test_a_script_with_no_token_is_told_to_send_one(client):
    del client.headers["Origin"]
    url, body = "/api/v1/problems/double", {"code": RIGHT}
    for answer in (
        client.post(SUBMIT, json=body),
        client.post(f"{url}/runs", json=body),
        client.put(f"{url}/draft", json=body),
        client.get(f"{url}/draft"),
        client.get("/api/v1/submissions"),
        client.put("/api/v1/lessons/gradient-descent/rating", json={"stars": 5}),
    ):
        status, message = refusal(answer)
        assert status == 401 and "Bearer TOKEN" in message and "set-cookie" not in answer.headers
    assert client.get(url).status_code == 200
    client.cookies["timezone"] = "UTC"  # as any page leaves it
    assert client.get("/api/v1/submissions").json()["total"] == 0


def test_a_tab_of_someone_who_has_signed_out_writes_nothing(client, learner):
    shown = {"X-Account": str(learner.user.id)}
    assert refusal(client.post(SUBMIT, json={"code": RIGHT}, headers=shown))[0] == 401
    assert learner.post(SUBMIT, json={"code": RIGHT}, headers=shown).status_code == 201


def test_another_site_cannot_make_changes(client):
    def status(**headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return client.post("/api/v1/problems/double/runs", json={"code": RIGHT}, headers=headers).status_code

    assert status(sec_fetch_site="cross-site") == status(sec_fetch_site="same-site") == 403
    assert status(origin="http://example.org") == status(origin="null") == status(origin="http://localhost:9") == 403
    assert status(sec_fetch_site="same-origin") == status(origin="http://localhost") == 200
    assert client.post("/logout", headers={"Origin": "http://example.org"}).status_code == 403


def test_only_known_host_names_are_answered(site, client):
    def status(host, path="/api/v1/problems"):
        return client.get(path, headers={"Host": host}).status_code

    assert status("localhost:8000") == status("127.0.0.1") == status("[::1]:80") == status("192.0.2.7:8000") == 200
    assert status("example.org") == status("localhost.example.org") == status("example.org", "/problems") == 400
    assert status("[", "/problems") == status("", "/problems") == status("a/b?", "/problems") == 400
    assert status("example.org", "/healthz") == 200
    site.settings = type(site.settings)(public_url="https://example.org/", allowed_hosts="A.example.org, b.example.org")
    assert status("example.org") == status("a.example.org:443") == 200
    assert "; Secure" in client.put("/api/v1/problems/double/draft", json={"code": ""}).headers["set-cookie"]


def test_every_page_has_a_strict_policy_and_its_own_nonce(client):
    first, second, missing = (client.get(path) for path in ("/api/docs", "/api/docs", "/nothing"))
    policies = [answer.headers["content-security-policy"] for answer in (first, second, missing)]
    assert len(set(policies)) == 3
    assert all("default-src 'self'" in policy and "unsafe" not in policy for policy in policies)
    assert first.status_code == 200 and "://" not in first.text
    assert missing.status_code == 404 and "text/html" in missing.headers["content-type"]
