"""Breaks a site three times while it takes 2,000 submissions, and counts those that are lost or doubled."""

import signal
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from benchmarks.deployment import IS_ROOT, Deployment, deployed, until
from benchmarks.timing import Row
from benchmarks.traffic import Traffic
from mljudge.services import scoring

TOTAL = 2000
STRIKES_AT = (500, 1000, 1500)
OUTAGE_S = 3
DISK_MB = 160

Fault = Callable[[Deployment, Traffic], None]


def end_server(number: signal.Signals, site: Deployment, traffic: Traffic) -> None:
    site.server.send_signal(number)
    _check_exit(number, site.server.wait())
    site.server = site.start_server()


def end_worker(number: signal.Signals, site: Deployment, traffic: Traffic) -> None:
    worker = site.workers.pop(0)
    worker.send_signal(number)
    _check_exit(number, worker.wait())
    site.workers.append(site.start_worker())


def restart_database(site: Deployment, traffic: Traffic) -> None:
    """An orderly restart first, and then crashes."""
    site.postgres.stop("immediate" if traffic.refusals else "fast")
    time.sleep(OUTAGE_S)
    site.postgres.start()


def fill_disk(site: Deployment, traffic: Traffic) -> None:
    before, ballast = traffic.refusals.total(), site.disk / "ballast"
    with suppress(OSError), ballast.open("wb", buffering=0) as file:
        while True:
            file.write(bytes(1 << 16))
    # A database has some room inside its own files, so the refusals may take a while to begin.
    until(lambda: traffic.refusals.total() > before or len(traffic.receipts) == TOTAL)
    time.sleep(OUTAGE_S)
    ballast.unlink()
    if site.postgres:
        site.postgres.start()  # it stops itself if it cannot write its log


def _check_exit(number: signal.Signals, status: int) -> None:
    if number == signal.SIGTERM and status:
        raise RuntimeError(f"SIGTERM should end in status 0, not {status}.")


KILL, TERM = signal.SIGKILL, signal.SIGTERM
RUNS: dict[str, tuple[int, Fault]] = {  # with the number of workers
    "SQLite, kill -9 of the server": (0, partial(end_server, KILL)),
    "SQLite, SIGTERM to the server": (0, partial(end_server, TERM)),
    "SQLite, a full disk": (0, fill_disk),
    "PostgreSQL, kill -9 of a worker": (2, partial(end_worker, KILL)),
    "PostgreSQL, kill -9 of the server": (2, partial(end_server, KILL)),
    "PostgreSQL, a restart of the database": (2, restart_database),
    "PostgreSQL, a full disk": (2, fill_disk),
    "PostgreSQL, SIGTERM to a worker": (2, partial(end_worker, TERM)),
    "PostgreSQL, SIGTERM to the server": (2, partial(end_server, TERM)),
}


def faults() -> Iterator[Row]:
    for name, (workers, fault) in RUNS.items():
        if fault is fill_disk and not IS_ROOT:
            yield Row(name, "not run: only root can mount a small disk")
        else:
            with deployed(workers, DISK_MB if fault is fill_disk else None) as site:
                yield Row(name, run(site, fault))


def run(site: Deployment, fault: Fault) -> str:
    traffic, in_hand = Traffic(site, TOTAL), 0
    with site.open() as view:
        with traffic.flowing():
            for mark in STRIKES_AT:
                if not until(lambda mark=mark: len(traffic.receipts) >= mark):
                    raise RuntimeError(f"The site did not recover: {traffic.refusals}")
                in_hand += len(scoring.unfinished(view))
                fault(site, traffic)
        until(lambda: not scoring.unfinished(view))
    audit = traffic.audit()
    refusals = [
        f"{times} × {f'{status} {message}' if status else 'no answer'}"
        for (status, message), times in traffic.refusals.items()
    ]
    return (
        f"{audit.lost} lost and {audit.doubled} doubled of {len(traffic.receipts):,}, with {in_hand} in hand at the"
        f" faults. Retried: {', '.join(refusals) or 'none'}"
    )
