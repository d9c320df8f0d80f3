"""Carries regrades on in the background, among them any that a restart interrupted."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from mljudge.domain.errors import Unavailable
from mljudge.services.courses import regrade_work
from mljudge.services.site import Site

log = logging.getLogger(__name__)

_POLL_S = 1.0
_AFTER_A_FAULT_S = 10.0


@contextmanager
def regrading(site: Site) -> Iterator[None]:
    stopping = threading.Event()
    thread = threading.Thread(target=_work, args=(site, stopping), name="regrader", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        site.regrade_due.set()
        thread.join()


def _work(site: Site, stopping: threading.Event) -> None:
    idle_s = _POLL_S if site.db.is_postgres else None  # on SQLite, only this process can start one
    while True:
        site.regrade_due.clear()
        if stopping.is_set():
            return
        try:
            if not regrade_work.step(site):
                site.regrade_due.wait(idle_s)
        except Unavailable:
            stopping.wait(_POLL_S)
        except Exception:
            log.exception("A step of a regrade failed, and will be tried again.")
            stopping.wait(_AFTER_A_FAULT_S)
