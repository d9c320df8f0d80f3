"""Counting the queries that a site makes."""

import threading
from contextlib import contextmanager
from unittest.mock import patch

from sqlalchemy import event

from mljudge.db.prepared import Prepared


@contextmanager
def counting_queries(site, thread=""):
    """Yields a list that grows by one for each query that a thread makes whose name starts with `thread`."""
    queries, run = [], Prepared.run

    def count(conn, *_):
        if threading.current_thread().name.startswith(thread):
            queries.append(conn)

    def run_counted(statement, conn, values):
        if conn.engine is site.db.engine and not site.db.is_postgres:  # SQLAlchemy does not see these
            count(conn)
        return run(statement, conn, values)

    event.listen(site.db.engine, "before_cursor_execute", count)
    with patch.object(Prepared, "run", run_counted):
        yield queries
    event.remove(site.db.engine, "before_cursor_execute", count)
