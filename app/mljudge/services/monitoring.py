"""How the site is doing, over all of its processes: who is running, what waits, and what has been judged."""

import os
import socket
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from importlib.metadata import version

from sqlalchemy import Connection, func, select

from mljudge.db.engine import upsert
from mljudge.db.tables.monitoring import processes, tallies
from mljudge.db.tables.submissions import submissions
from mljudge.domain.clock import now
from mljudge.domain.errors import Unavailable
from mljudge.services.background import in_background
from mljudge.services.site import Site

REPORT_EVERY_S = 5
_SILENCE = timedelta(seconds=3 * REPORT_EVERY_S)
_FORGOTTEN = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class Process:
    host: str
    pid: int
    serves: bool
    slots: int
    judged: int
    version: str
    started_at: datetime
    seen_at: datetime


@dataclass(frozen=True, slots=True)
class Queue:
    waiting: int
    users: int
    oldest_s: float


@dataclass(frozen=True, slots=True)
class Status:
    queue: Queue
    processes: list[Process]
    tallies: dict[str, dict[str, float]]  # by name, then label


def status(site: Site) -> Status:
    """Other processes' counts may be REPORT_EVERY_S behind. It answers even when the disk is full."""
    with suppress(Unavailable):
        _report(site, None)
    unfinished = select(func.count(), func.count(submissions.c.turn.distinct()), func.min(submissions.c.created_at))
    sums: dict[str, dict[str, float]] = defaultdict(dict)
    with site.db.read() as conn:
        waiting, users, oldest = conn.execute(unfinished.where(submissions.c.turn.is_not(None))).one()
        for name, label, amount in conn.execute(select(tallies).order_by(tallies.c.label)):
            sums[name][label] = amount
        oldest_s = max(0, (now() - oldest).total_seconds()) if oldest else 0
        return Status(Queue(waiting, users, oldest_s), running(conn), sums)


def running(conn: Connection) -> list[Process]:
    query = select(processes).where(processes.c.seen_at > now() - _SILENCE).order_by(*processes.primary_key)
    return [Process(*row) for row in conn.execute(query)]


def has_worker_here(site: Site) -> bool:
    with site.db.read() as conn:
        return any(process.slots and process.host == socket.gethostname() for process in running(conn))


@contextmanager
def reporting(site: Site, *, serves: bool, judges: bool) -> Iterator[None]:
    """Lists this process as running, and stores its counts, until the block ends."""
    slots = site.settings.judge_slots if judges else 0
    me = Process(socket.gethostname(), os.getpid(), serves, slots, 0, version("mljudge"), now(), now())

    def report(seen_at: datetime) -> None:
        with suppress(Unavailable):
            _report(site, replace(me, judged=site.tally.judged, seen_at=seen_at))

    def keep_reporting(stopping: threading.Event) -> None:
        while not stopping.wait(REPORT_EVERY_S):
            report(now())

    report(now())
    try:
        with in_background("reporting", keep_reporting):
            yield
    finally:
        report(now() - _SILENCE)  # the last counts, and off the list at once


def _report(site: Site, me: Process | None) -> None:
    with site.tally.taken() as amounts, site.db.write() as tx:
        if me:
            tx.execute(processes.delete().where(processes.c.seen_at < now() - _FORGOTTEN))
            row = asdict(me)
            tx.execute(
                upsert(tx, processes).values(row).on_conflict_do_update(index_elements=["host", "pid"], set_=row)
            )
        if amounts:
            add = upsert(tx, tallies)
            add = add.on_conflict_do_update(
                index_elements=["name", "label"], set_={"amount": tallies.c.amount + add.excluded.amount}
            )
            # In one order everywhere, or two processes could each hold a row that the other waits for.
            tx.execute(add, [{"name": key[0], "label": key[1], "amount": amounts[key]} for key in sorted(amounts)])
