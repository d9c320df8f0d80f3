"""Sites to test against, with the real database, worker and sandbox."""

import os
import shutil
import threading
import time
import uuid
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

import pytest
from sqlalchemy import create_engine, make_url

from mljudge.content import bundled
from mljudge.content.problems import parse_problem
from mljudge.services import accounts, catalogue, credentials, problem_files, sessions, tokens
from mljudge.services.site import Site, open_site
from mljudge.settings import Settings

DOUBLE = """\
title: Double
difficulty: easy
topic: Warm-up
statement: Return twice $x$.
hints: [Multiply.]
starter: |
  def double(x: int) -> int:
      ...
solution: |
  def double(x):
      return 2 * x
examples:
  - {args: {x: 2}, expected: 4}
tests:
  - {args: {x: 70707}}
  - {args: {x: -3}}
generate: |
  def generate(rng, size):
      return {"x": rng.randint(-9 * size, 9 * size)}
mistakes:
  - says: You *squared* it.
    replace: ["2 * x", "x * x"]
"""
RIGHT = "def double(x):\n    return x + x\n"
WRONG = "def double(x):\n    return x ** 2\n"
HINGE_RIGHT = """\
def svm_hinge_loss(X, y, weights, bias, C=1.0):
    margins = [label * (sum(w * v for w, v in zip(weights, row)) + bias) for row, label in zip(X, y)]
    return sum(w * w for w in weights) / 2 + C * sum(max(0, 1 - m) for m in margins) / len(X)
"""
POSTGRES = os.environ.get("MLJUDGE_TEST_POSTGRES")


def pytest_configure(config):
    config.addinivalue_line("markers", "both_databases: runs on PostgreSQL as well as on SQLite")
    config.addinivalue_line("markers", "postgres: runs on PostgreSQL alone")
    for name in [name for name in os.environ if name.startswith("MLJUDGE_") and not name.startswith("MLJUDGE_TEST_")]:
        del os.environ[name]  # a developer's own site is never the one under test
    credentials.hasher = credentials.PasswordHasher(time_cost=1, memory_cost=64, parallelism=1)


def pytest_generate_tests(metafunc):
    if "database" in metafunc.fixturenames:
        if metafunc.definition.get_closest_marker("postgres"):
            metafunc.parametrize("database", ["postgresql"], indirect=True)
        elif metafunc.definition.get_closest_marker("both_databases"):
            metafunc.parametrize("database", ["sqlite", "postgresql"], indirect=True)


def add_problem(site, slug, text, **columns):
    with site.db.write() as tx:
        catalogue.store(tx, parse_problem(text, slug), text, **columns)


def add_user(site, name, role="learner"):
    with site.db.write() as tx:
        return accounts.find(tx, name) or accounts.create(tx, name, role=role)


def until(condition, patience_s=30):
    deadline = time.monotonic() + patience_s
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def _seed(settings):
    with open_site(settings) as site:
        add_problem(site, "double", DOUBLE)
        add_problem(site, "svm-hinge-loss", next(bundled.PROBLEMS.rglob("svm-hinge-loss.yaml")).read_text())


@contextmanager
def postgres_database(template=None, options="ENCODING 'UTF8'"):
    """Yields the URL of a new database, which is empty unless it copies the one at the URL `template`."""
    if not POSTGRES:
        pytest.skip("needs PostgreSQL: set MLJUDGE_TEST_POSTGRES to the URL of a role that can create databases")
    url, name = make_url(POSTGRES).set(drivername="postgresql+psycopg"), f"mljudge_test_{uuid.uuid4().hex}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    with engine.connect() as conn:
        origin = make_url(template).database if template else "template0"
        conn.exec_driver_sql(f"CREATE DATABASE {name} TEMPLATE {origin} {options}")
        try:
            yield url.set(database=name).render_as_string(hide_password=False)
        finally:
            conn.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


@pytest.fixture(scope="session")
def seeded_sqlite(tmp_path_factory):
    folder = tmp_path_factory.mktemp("seed")
    _seed(Settings(data=folder))
    return folder


@pytest.fixture(scope="session")
def seeded_postgres():
    with postgres_database() as url:
        _seed(Settings(database_url=url))
        yield url


@pytest.fixture
def database(request, tmp_path):
    """The settings that name a new database, which holds the problems `double` and `svm-hinge-loss`."""
    folder = tmp_path / "site-data"
    if getattr(request, "param", "sqlite") == "sqlite":
        yield {"data": shutil.copytree(request.getfixturevalue("seeded_sqlite"), folder)}
    else:
        with postgres_database(request.getfixturevalue("seeded_postgres")) as url:
            yield {"data": folder, "database_url": url}


@pytest.fixture
def make_site(database, judge):
    """Each call opens the same database again, as another process would."""
    from mljudge.worker import working

    with ExitStack() as stack:

        def make(take_submissions=True, **settings):
            site = stack.enter_context(open_site(Settings(**database | settings)))
            stack.enter_context(working(site, judge, take_submissions))
            return site

        yield make


@pytest.fixture
def site(make_site):
    return make_site()


@pytest.fixture(scope="session")
def shared_app():
    from mljudge.web.app import create_app

    return create_app(None)


@pytest.fixture
def app(shared_app, site):
    """Built once, since that is slow. To test other settings, override `site`, or set `site.settings`."""
    shared_app.state.site = site
    return shared_app


@pytest.fixture
def client_for(app, site):
    """With no name, a visitor's browser."""
    from starlette.testclient import TestClient

    with ExitStack() as stack:

        def make(name=None, role="learner", address="192.0.2.1"):
            client = stack.enter_context(TestClient(app, "http://localhost", client=(address, 1)))
            if name:
                client.user = add_user(site, name, role)
                client.headers["Authorization"] = f"Bearer {tokens.create(site, client.user, 'test')}"
            else:
                client.headers["Origin"] = "http://localhost"
            return client

        yield make


@pytest.fixture
def client(client_for):
    return client_for()


@pytest.fixture
def learner(client_for):
    return client_for("learner")


@pytest.fixture
def instructor(client_for):
    return client_for("instructor", "instructor")


@pytest.fixture
def admin(client_for):
    return client_for("admin", "admin")


@pytest.fixture
def set_clock(monkeypatch):
    return lambda moment: monkeypatch.setattr("mljudge.domain.clock.time", moment.timestamp)


@dataclass
class Live:
    url: str
    site: Site

    def session_cookie(self, name, role="learner"):
        secret = sessions.begin(self.site, add_user(self.site, name, role))
        return {"name": "mljudge_session", "value": secret, "url": self.url}


@contextmanager
def serving(site, port=0):
    from mljudge.web.server import create_server, listen

    with listen("127.0.0.1", port) as socket:
        url = f"http://127.0.0.1:{socket.getsockname()[1]}"
        site.settings = site.settings.listening_at(url)
        server = create_server(site)
        thread = threading.Thread(target=server.run, args=([socket],), daemon=True)
        thread.start()
        try:
            until(lambda: server.started)
            yield Live(url, site)
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def live(tmp_path_factory, judge):
    from mljudge.worker import working

    settings = Settings(data=tmp_path_factory.mktemp("live"), submissions_per_minute=0)
    with open_site(settings) as site, working(site, judge):
        problem_files.sync(site)
        add_problem(site, "double", DOUBLE)
        with serving(site) as server:
            yield server
