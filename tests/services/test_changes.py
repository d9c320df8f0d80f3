"""Writes that share a commit."""

import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from contextvars import copy_context

import pytest
from sqlalchemy import select

from mljudge.db.tables.accounts import quotas
from mljudge.domain.clock import now
from mljudge.domain.errors import Forbidden, InvalidInput, Unavailable
from mljudge.domain.request_ids import request_id
from mljudge.services import quotas as limits


def adding(key, error=None):
    def change(tx):
        tx.execute(quotas.insert(), {"key": key, "used": 1, "resets_at": now()})
        if error:
            raise error
        return key

    return change


def stored(site):
    """As another process would find them."""
    with closing(sqlite3.connect(site.db.url.database)) as other:
        return {key for (key,) in other.execute("SELECT key FROM quotas")}


def started_together(site, changes):
    begun, go = threading.Event(), threading.Event()
    site.db.changes.start(lambda tx: (begun.set(), go.wait(30)))
    begun.wait(30)
    futures = [site.db.changes.start(change) for change in changes]
    go.set()
    return futures


def test_changes_that_wait_share_a_commit_and_are_answered_after_it(site):
    during = []

    def look(tx):
        during.append((stored(site), tx.scalars(select(quotas.c.key)).all()))

    first, _ = started_together(site, [adding("a"), look])
    assert first.result() == "a"
    assert (during, stored(site)) == ([(set(), ["a"])], {"a"})


def test_a_change_that_fails_takes_no_other_with_it(site):
    changes = [adding("a"), adding("b", Forbidden("No.")), adding("c"), adding("d", OverflowError()), adding("e")]
    errors = [future.exception() for future in started_together(site, changes)]
    assert [error and type(error) for error in errors] == [None, Forbidden, None, InvalidInput, None]
    assert stored(site) == {"a", "c", "e"}


def test_when_a_commit_fails_none_of_its_changes_is_acknowledged(site):
    def leave_an_orphan(tx):
        tx.exec_driver_sql("PRAGMA defer_foreign_keys = ON")
        tx.exec_driver_sql("INSERT INTO drafts VALUES (999, 'double', 1, '2030-01-01', '')")

    futures = started_together(site, [adding("a"), leave_an_orphan])
    assert all(future.exception() for future in futures)
    assert (site.db.changes.make(adding("b")), stored(site)) == ("b", {"b"})


def test_a_full_database_is_explained_and_then_recovers(site):
    def fill(tx):
        tx.exec_driver_sql("PRAGMA max_page_count = 1")  # it is never set below the present size
        limits.spend(tx, "x" * 1_000_000, 1, 60, "")

    before, filling, after = started_together(site, [adding("a"), fill, adding("b")])
    with pytest.raises(Unavailable, match="disk is full"):
        filling.result()
    assert stored(site) == {future.result() for future in (before, after) if not future.exception()}
    assert site.db.changes.make(adding("c")) in stored(site)


@pytest.mark.both_databases
def test_a_change_logs_under_the_id_of_its_request(site):
    context = copy_context()
    context.run(request_id.set, "mine")
    assert context.run(site.db.changes.start, lambda tx: request_id.get()).result() == "mine"


@pytest.mark.both_databases
def test_each_of_many_changes_is_made_exactly_once(site):
    def count(number):
        def change(tx):
            limits.spend(tx, "counted", 1000, 60, "")
            if number % 5 == 0:
                raise Forbidden("No.")
            return number

        try:
            return site.db.changes.make(change) if number % 2 else site.db.changes.start(change).result()
        except Forbidden:
            return None

    with ThreadPoolExecutor(40) as pool:
        assert list(pool.map(count, range(300))) == [number if number % 5 else None for number in range(300)]
    with site.db.read() as conn:
        assert conn.scalar(select(quotas.c.used)) == 240
