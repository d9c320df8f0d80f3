"""Publishes the problem files at the start, and again whenever one is saved."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

import watchfiles

from mljudge.domain.errors import Diagnostic, MLJudgeError
from mljudge.services import problem_files
from mljudge.services.background import in_background
from mljudge.services.site import Site

log = logging.getLogger(__name__)


@contextmanager
def publishing_files(site: Site) -> Iterator[None]:
    reported = _publish(site, set())
    with in_background("watcher", partial(_watch, site, reported)):
        yield


def _publish(site: Site, reported: set[Diagnostic]) -> set[Diagnostic]:
    faults = problem_files.sync(site)
    for fault in faults:
        if fault not in reported:
            log.log(logging.ERROR if fault.severity == "error" else logging.WARNING, "%s", fault)
    return set(faults)


def _watch(site: Site, reported: set[Diagnostic], stopping: threading.Event) -> None:
    is_behind = True  # a file may have been saved before the watch began
    batches = watchfiles.watch(
        *problem_files.folders(site),
        watch_filter=lambda _, path: not path.startswith(f"{site.db.url.database}"),
        stop_event=stopping,
        rust_timeout=1000,
        yield_on_timeout=True,
        ignore_permission_denied=True,
    )
    for changes in batches:
        if changes or is_behind:
            try:
                reported, is_behind = _publish(site, reported), False
            except (MLJudgeError, OSError) as error:
                is_behind = True
                log.error("Could not publish the problem files: %s", error)
