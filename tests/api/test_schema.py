"""Requests that schemathesis makes from the OpenAPI description, valid and invalid, never get a 5xx."""

import os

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
        # Each call has an admin of its own, and deletions come last, so that none spoils the rest.
        for number, operation in enumerate(sorted(operations, key=lambda each: each.method.upper() == "DELETE")):
            fuzz(operation, tokens.create(site, add_user(site, f"admin-{number}", "admin"), "test"))


def fuzz(operation, token):
    @settings(max_examples=EXAMPLES, phases=[Phase.generate], suppress_health_check=list(HealthCheck))
    @given(st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode), st.booleans())
    def send(case, invents_a_problem):
        if "/problems/{slug}" in operation.path and not invents_a_problem:
            case.path_parameters["slug"] = "double"
        answer = case.call(headers={"Authorization": f"Bearer {token}"})
        assert answer.status_code < 500, case.as_curl_command()

    send()
