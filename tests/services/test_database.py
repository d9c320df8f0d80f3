from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text

from mljudge.db import migrate
from mljudge.db.engine import Database
from mljudge.db.schema import metadata
from mljudge.db.tables import all_tables
from mljudge.domain.errors import InvalidInput, Unavailable
from mljudge.services.site import open_site
from mljudge.settings import Settings, load_settings
from tests.support.site import postgres_database


@pytest.mark.both_databases
def test_the_migrations_make_exactly_the_models(database):
    def is_ours(name, kind, parents):
        return kind != "table" or not name.startswith("procrastinate_")

    assert all_tables()
    with open_site(Settings(**database)) as site, site.db.read() as conn:
        context = MigrationContext.configure(conn, opts={"include_name": is_ours, "compare_server_default": True})
        assert compare_metadata(context, metadata) == []
        assert context.get_current_revision() == migrate.revisions()[-1]


@pytest.fixture(params=["sqlite", "postgresql"])
def empty(request, tmp_path):
    if request.param == "sqlite":
        yield Settings(data=tmp_path / "new")
    else:
        with postgres_database() as url:
            yield Settings(database_url=url)


def test_simultaneous_starts_migrate_once(empty, caplog):
    def start(_):
        with closing(Database(empty)) as db:
            migrate.migrate(db)

    with caplog.at_level("INFO", "mljudge"), ThreadPoolExecutor(4) as pool:
        list(pool.map(start, range(4)))
    assert caplog.text.count("Migrated the database") == 1


def test_migrations_are_one_transaction(empty):
    with closing(Database(empty)) as db:
        with pytest.raises(ZeroDivisionError), db.write() as tx:
            migrate.upgrade(tx)
            raise ZeroDivisionError
        with db.read() as conn:
            assert inspect(conn).get_table_names() == []


def test_sqlite_commits_are_durable(site):
    with site.db.write() as tx:
        pragmas = [tx.scalar(text(f"PRAGMA {name}")) for name in ("journal_mode", "synchronous", "foreign_keys")]
        assert pragmas == ["wal", 2, 1]
        assert tx.scalar(text("PRAGMA temp_store")) == 2  # no write needs a folder but the database's own
        with pytest.raises(RuntimeError), site.db.write():
            pass


def test_a_database_that_cannot_be_used_is_explained(site, tmp_path):
    with site.db.write() as tx:
        tx.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    (tmp_path / "junk").write_text("not a database, " * 100)
    for settings, error, words in (
        (site.settings, Unavailable, "newer ML Judge"),
        (Settings(database_url=f"sqlite:///{tmp_path}/junk"), Unavailable, "not a database"),
        (Settings(database_url=f"postgres://me:hidden@/judge?host={tmp_path}"), Unavailable, r"me:\*\*\*@"),
        (Settings(database_url="mysql://example.org/judge"), InvalidInput, "MLJUDGE_DATABASE_URL"),
        (Settings(database_url="judge.db"), InvalidInput, "MLJUDGE_DATABASE_URL"),
    ):
        with pytest.raises(error, match=words), open_site(settings):
            pass


def test_a_password_in_the_urls_query_is_not_shown(tmp_path):
    settings = Settings(database_url=f"postgres://me@/judge?host={tmp_path}&password=HUNTER2")
    with pytest.raises(Unavailable, match="Cannot open") as refusal, open_site(settings):
        pass
    assert "HUNTER2" not in str(refusal.value)


@pytest.mark.parametrize("encoding", ["SQL_ASCII", "LATIN1"])
def test_a_database_in_another_encoding_is_refused(encoding):
    with (
        postgres_database(options=f"ENCODING '{encoding}' LOCALE 'C'") as url,
        pytest.raises(InvalidInput, match=f"{encoding}.*UTF8"),
        open_site(Settings(database_url=url)),
    ):
        pass


def test_a_database_that_may_not_be_written_is_explained():
    with postgres_database() as url:
        settings = Settings(database_url=f"{url}?options=-crole%3Dpg_monitor")
        with pytest.raises(Unavailable, match="permission denied"), open_site(settings):
            pass


def test_sqlite_files_are_private_in_a_folder_that_is_not(tmp_path):
    tmp_path.chmod(0o755)
    with open_site(Settings(data=tmp_path)):
        modes = {name: (tmp_path / name).stat().st_mode & 0o777 for name in ("mljudge.db", "mljudge.db-wal")}
    assert set(modes.values()) == {0o600}


@pytest.mark.parametrize("name", ["MLJUDGE_SUBMISSIONS_PER_MINUTE", "MLJUDGE_PROBLEMS", "MLJUDGE_PUBLIC_URL"])
def test_a_bad_setting_is_named(name, monkeypatch):
    monkeypatch.setenv(name, "-1")
    with pytest.raises(InvalidInput, match=name):
        load_settings()
