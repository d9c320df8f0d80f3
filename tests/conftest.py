import os

import pytest
from hypothesis import settings

from mljudge.content import bundled
from mljudge.content.problems import load_problem
from mljudge.judge import open_judge

pytest_plugins = ["tests.support.site", "tests.support.browser"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("MLJUDGE_TEST_NO_SKIPS"):
        report.outcome = "failed"
    return report


@pytest.fixture(scope="session")
def judge():
    with open_judge() as judge:
        yield judge


@pytest.fixture(scope="session")
def hinge():
    return load_problem(next(bundled.PROBLEMS.rglob("svm-hinge-loss.yaml")))
