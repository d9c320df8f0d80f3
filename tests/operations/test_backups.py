import gzip
import io
import json
import stat
import subprocess
import sys
from contextlib import ExitStack
from datetime import UTC, datetime
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import select

from mljudge.db import snapshot
from mljudge.db.schema import Moment
from mljudge.db.tables import all_tables
from mljudge.db.tables.accounts import users
from mljudge.db.tables.submissions import submissions
from mljudge.domain.errors import Conflict, InvalidInput
from mljudge.services import backups, monitoring, scoring
from mljudge.services.site import open_site
from mljudge.settings import Settings
from mljudge.worker import working
from tests.support.site import RIGHT, add_user, postgres_database, until

AWKWARD = {
    str: 'é "quoted" \\ \r\n\u2028 😀',
    int: 2**31 - 1,
    float: 0.1 + 0.2,
    bool: True,
    dict: {"nul": "\0", "list": [1.5, None]},
    datetime: datetime(2030, 3, 31, 1, 2, 3, 456789, UTC),
}


@pytest.fixture
def new_site(tmp_path):
    numbers = count()
    with ExitStack() as stack:

        def make(kind="sqlite"):
            url = stack.enter_context(postgres_database()) if kind == "postgresql" else None
            return stack.enter_context(open_site(Settings(data=tmp_path / str(next(numbers)), database_url=url)))

        yield make


def backup_of(site):
    stream = io.BytesIO()
    backups.write(site, stream)
    return stream.getvalue()


def contents(site):
    with site.db.read() as conn:
        return {table.name: conn.execute(select(table).order_by(*table.primary_key)).all() for table in all_tables()}


def rewritten(backup, change):
    lines = [json.loads(line) for line in gzip.decompress(backup).splitlines()]
    return gzip.compress("".join(json.dumps(line) + "\n" for line in change(lines)).encode())


def fill_every_table(site):
    """A column of a type that is not in AWKWARD fails here, until backups are known to carry that type."""

    def value(column):
        if isinstance(column.type, Moment):
            return AWKWARD[datetime].replace(year=2000)
        kind = dict if column.type.__visit_name__ == "JSON" else column.type.python_type
        return 7 if kind is int and (column.primary_key or column.foreign_keys) else AWKWARD[kind]

    with site.db.write() as tx:
        for table in all_tables():
            tx.execute(table.insert(), {column.name: value(column) for column in table.columns})


def test_every_table_goes_to_postgresql_and_back_unchanged(new_site):
    first, second, third = new_site(), new_site("postgresql"), new_site()
    fill_every_table(first)
    gone = add_user(first, "gone")
    with first.db.write() as tx:
        tx.execute(users.delete().where(users.c.id == gone.id))

    backups.restore(second, io.BytesIO(backup_of(first)))
    backups.restore(third, io.BytesIO(backup_of(second)))

    assert all(contents(first).values())
    assert contents(first) == contents(second) == contents(third)
    assert add_user(second, "next").id == add_user(third, "next").id == gone.id + 1


@pytest.mark.both_databases
def test_a_restored_site_keeps_its_tokens_and_judges_what_was_queued(site, learner, new_site, judge, client_for, app):
    sent = learner.post("/api/v1/problems/double/submissions", json={"code": RIGHT}).json()

    def before_its_verdict(lines):
        for line in lines[1:-1]:
            if line["table"] == "submissions":
                row = dict(zip(line["columns"], line["rows"][0], strict=True))
                line["rows"] = [list((row | {"status": "queued", "verdict": None, "turn": "user 1"}).values())]
        return lines

    restored = new_site(site.db.url.get_backend_name())
    backups.restore(restored, io.BytesIO(rewritten(backup_of(site), before_its_verdict)))
    assert len(scoring.unfinished(restored)) == 1
    with working(restored, judge):
        until(lambda: not scoring.unfinished(restored))
        app.state.site = restored
        assert learner.get(f"/api/v1/submissions/{sent['id']}").json()["verdict"] == "accepted"
        assert learner.get("/api/v1/me").json()["points"] == 35


@pytest.mark.both_databases
def test_a_snapshot_is_of_one_instant_and_holds_no_writer_up(site, learner):
    parts = snapshot.dump(site.db)
    first = next(parts)
    assert learner.post("/api/v1/problems/double/submissions", json={"code": RIGHT}).status_code == 201
    tables = {part.table for part in (first, *parts)}
    assert "users" in tables and not tables & {"submissions", "ledger", "solves"}


def test_a_backup_from_an_older_version_is_migrated(site, learner, new_site):
    learner.post("/api/v1/problems/double/submissions", json={"code": RIGHT})
    older = rewritten(backup_of(site), lambda lines: [lines[0] | {"revision": "0001"}, *lines[1:]])
    restored = new_site()
    assert backups.restore(restored, io.BytesIO(older))["submissions"] == 1
    assert contents(restored) == contents(site)


@pytest.mark.both_databases
def test_a_damaged_file_changes_nothing(site, new_site):
    source = new_site()
    fill_every_table(source)
    backup, before = backup_of(source), contents(site)

    def refused(data, words):
        with pytest.raises(InvalidInput, match=words):
            backups.restore(site, io.BytesIO(data))
        assert contents(site) == before

    refused(b"", "not a file that")
    refused(b"SQLite format 3\0", "not a file that")
    refused(backup[:-8] + bytes(4) + backup[-4:], "damaged.*CRC")
    refused(rewritten(backup, lambda lines: lines[:-1]), "stops before its end")
    refused(rewritten(backup, lambda lines: [lines[0], lines[1], *lines[1:]]), "damaged")
    refused(rewritten(backup, lambda lines: [lines[0], lines[1] | {"table": "other"}]), "`other` does not fit")
    refused(rewritten(backup, lambda lines: [lines[0] | {"revision": "9999"}]), "newer ML Judge")

    @settings(max_examples=10, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
    @given(st.floats(0, 0.999))
    def cut_anywhere(share):
        refused(backup[: int(share * len(backup))], "damaged")

    cut_anywhere()


def test_a_database_in_use_is_refused(site, new_site):
    backup = backup_of(new_site())
    with monitoring.reporting(site, serves=True, judges=True), pytest.raises(Conflict, match="Stop it first"):
        backups.restore(site, io.BytesIO(backup))
    add_user(site, "someone")
    with pytest.raises(Conflict, match=r"not empty \(it holds users\)"):
        backups.restore(site, io.BytesIO(backup))
    assert contents(site)["problems"]


def test_the_file_is_private_and_only_a_whole_backup_replaces_only_a_backup(site, tmp_path, monkeypatch):
    (folder := tmp_path / "backups").mkdir()
    (notes := folder / "notes").write_text("mine")
    with pytest.raises(Conflict, match="left alone"):
        backups.save(site, notes)
    with pytest.raises(InvalidInput, match="no folder"):
        backups.save(site, folder / "missing" / "site.gz")

    backups.save(site, path := folder / "site.gz")
    backups.save(site, path)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    earlier = path.read_bytes()
    monkeypatch.setattr(snapshot, "all_tables", lambda: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        backups.save(site, path)
    assert (path.read_bytes(), notes.read_text(), len(list(folder.iterdir()))) == (earlier, "mine", 2)


def test_the_commands_pipe_into_each_other(site, learner, new_site):
    learner.post("/api/v1/problems/double/submissions", json={"code": RIGHT})
    target = new_site()

    def run(name, on, stdin):
        command = [sys.executable, "-c", "from mljudge.cli.main import main; main()", name, "-"]
        environment = {"MLJUDGE_DATA": str(on.settings.data)}
        return subprocess.run(command, env=environment, input=stdin, capture_output=True, check=True)

    assert b"users: 1, submissions: 1" in run("restore", target, run("backup", site, b"").stdout).stderr
    with target.db.read() as conn:
        assert conn.execute(select(submissions.c.code)).scalar_one() == RIGHT


def test_a_command_with_the_wrong_settings_leaves_the_last_backup_alone(site, tmp_path):
    backups.save(site, path := tmp_path / "site.gz")
    earlier = path.read_bytes()
    command = [sys.executable, "-c", "from mljudge.cli.main import main; main()", "backup", path]
    result = subprocess.run(command, env={"MLJUDGE_DATA": str(tmp_path / "typo")}, capture_output=True, check=False)
    assert (result.returncode, b"holds no site" in result.stderr, path.read_bytes()) == (2, True, earlier)
