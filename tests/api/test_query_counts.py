"""No page or REST read makes more queries because it has more rows to show."""

import pytest
from starlette.testclient import TestClient

from benchmarks import reads
from benchmarks.population import Size, populate
from mljudge.content import bundled
from mljudge.services.site import open_site
from mljudge.settings import Settings
from mljudge.worker import working
from tests.support.queries import counting_queries
from tests.support.site import add_problem


@pytest.fixture
def count_queries(shared_app, judge, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "mljudge.services.lessons.figures.fit", lambda *_: {"points": []}
    )  # spares scikit-learn's start

    def count(size):
        with open_site(Settings(data=tmp_path / str(size.users))) as site, working(site, judge):
            add_problem(site, "svm-hinge-loss", next(bundled.PROBLEMS.rglob("svm-hinge-loss.yaml")).read_text())
            populate(site, judge, size)
            shared_app.state.site, counts = site, {}
            client = TestClient(shared_app, "http://localhost", follow_redirects=False)
            with client, counting_queries(site) as statements:
                for route, viewer, request in reads.requests(site, shared_app, client):
                    statements.clear()
                    client.send(request)
                    counts[route, viewer] = len(statements)
            return counts

    return count


def test_no_read_makes_more_queries_on_a_larger_site(count_queries):
    few = count_queries(Size(problems=3, users=10, submissions=100, assignments=1))
    many = count_queries(Size(problems=12, users=60, submissions=600, assignments=3))
    assert sum(few.values()) > len(few) > 100
    assert {read: (few[read], count) for read, count in many.items() if count > few[read]} == {}
