"""Requests that schemathesis makes from the OpenAPI description, valid and invalid, never get a 5xx."""

import os

import httpx
import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode

from mljudge.services import tokens
from tests.support.site import add_user, serving

EXAMPLES = int(os.environ.get("MLJUDGE_TEST_EXAMPLES", "6"))  # for each call


@pytest.mark.both_databases
@pytest.mark.timeout(30 * EXAMPLES)
def test_no_request_gets_a_server_error(make_site):
    site = make_site(submissions_per_minute=0)
    with serving(site) as live:
        operations = [
            each.ok() for each in schemathesis.openapi.from_url(f"{live.url}/api/openapi.json").get_all_operations()
        ]
        assert len(operations) > 15
        student = set_up_a_course(site, live.url)
        # Each call has an admin of its own, and deletions come last, so that none spoils the rest.
        for number, operation in enumerate(sorted(operations, key=lambda each: each.method.upper() == "DELETE")):
            fuzz(operation, tokens.create(site, add_user(site, f"admin-{number}", "admin"), "test"), student)


def set_up_a_course(site, url):
    token = tokens.create(site, add_user(site, "instructor", "instructor"), "test")
    student = add_user(site, "student")
    assignment = {"title": "One", "kind": "practice", "opens": "2020-01-01", "due": "2090-01-01", "items": ["double"]}
    with httpx.Client(base_url=f"{url}/api/v1", headers={"Authorization": f"Bearer {token}"}) as client:
        client.post("/courses", json={"slug": "ml", "timezone": "UTC"}).raise_for_status()
        client.post("/courses/ml/members", json={"name": "student", "role": "student"}).raise_for_status()
        client.put("/courses/ml/assignments/one", json=assignment).raise_for_status()
    return student


def fuzz(operation, token, student):
    slug = "gradient-descent" if "/lessons" in operation.path else "double"
    real = {"slug": slug, "course": "ml", "assignment": "one", "user_id": student.id}

    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode), st.booleans())
    def send(case, invents_names):
        if not invents_names:  # or nearly every answer would be a 404
            case.path_parameters.update({name: value for name, value in real.items() if name in case.path_parameters})
        answer = case.call(headers={"Authorization": f"Bearer {token}"})
        assert answer.status_code < 500, case.as_curl_command()

    send()
