"""The worker for SQLite: the process that stores a submission judges it."""

import logging
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from time import perf_counter
from typing import TypeVar

from sqlalchemy import Connection

from mljudge.domain.errors import Unavailable
from mljudge.domain.report import Report, Verdict
from mljudge.judge import Judge
from mljudge.services import catalogue, housekeeping, scoring
from mljudge.services.jobs import Job
from mljudge.services.site import Site
from mljudge.worker.scheduler import Scheduler

log = logging.getLogger(__name__)
T = TypeVar("T")

MAX_ATTEMPTS = 4
DRAIN_S = 8  # a container is killed 10 s after it is asked to stop
RETRY_S = 0.25
_HOUSEKEEPING_S = 600
_GAVE_UP = Report(
    verdict=Verdict.JUDGE_ERROR,
    message="The judge failed on this submission. This is not your fault, and it costs you nothing.",
)


class LocalWorker:
    def __init__(self, site: Site, judge: Judge) -> None:
        self.site = site
        self.judge = judge
        slots = site.settings.judge_slots
        self._scheduler = Scheduler(slots, slow_slots=max(1, min(slots // 4, (os.cpu_count() or 1) // 2)))
        self._judging: set[str] = set()
        self._one_suspect = threading.Lock()
        self._stopping = threading.Event()
        self._housekeeper = threading.Thread(target=self._keep_house, name="housekeeping", daemon=True)

    def start(self) -> None:
        self._housekeeper.start()
        self._resume()

    def stop(self) -> None:
        """What is not finished in time is still stored, and is resumed at the next start."""
        self._scheduler.drain(DRAIN_S)
        self._stopping.set()
        self._scheduler.join()
        self._housekeeper.join()

    def schedule(self, turn: str, work: Callable[[], T]) -> Future[T]:
        return self._scheduler.schedule(turn, work)

    def backlog(self, turn: str) -> int:
        return self._scheduler.backlog(turn)

    def storing(self, tx: Connection, job: Job) -> None:
        """The submission's own row is the queue."""

    def stored(self, job: Job) -> None:
        self.schedule(job.turn, partial(self._complete, job)).add_done_callback(_log_failure)

    def is_judging(self, submission_id: str) -> bool:
        return submission_id in self._judging

    def _resume(self) -> None:
        for submission_id, turn, attempts in scoring.unfinished(self.site):
            self._schedule_stored(submission_id, turn, attempts).add_done_callback(_log_failure)

    def _schedule_stored(self, submission_id: str, turn: str, attempts: int) -> Future[None]:
        return self.schedule(turn, partial(self._take_up_again if attempts > 1 else self._take_up, submission_id))

    def _take_up(self, submission_id: str) -> None:
        if taken := self._persist(lambda: scoring.take_up(self.site, submission_id)):
            self._complete(*taken)

    def _take_up_again(self, submission_id: str) -> None:
        """Jobs that two workers died with go one at a time, so that one which kills them takes no other with it."""
        with self._one_suspect:
            self._take_up(submission_id)

    def _complete(self, job: Job, attempt: int = 0) -> None:
        self._judging.add(job.id)
        started = perf_counter()
        try:
            self._conclude(job, self._report(job, attempt), started)
        except Unavailable:
            raise
        except Exception:
            log.exception("Could not judge submission %s.", job.id)
            self._conclude(job, _GAVE_UP, started)
        finally:
            self._judging.discard(job.id)
        self.site.waiters.wake(job.id)

    def _report(self, job: Job, attempt: int) -> Report:
        if attempt > MAX_ATTEMPTS:
            log.error("Gave up on submission %s: a worker died each time that it was judged.", job.id)
            return _GAVE_UP
        problem = self._persist(lambda: catalogue.load(self.site, job.version))
        report = self.judge.submit(problem, job.code, job.feedback)
        if report.verdict == Verdict.JUDGE_ERROR:
            log.error("Submission %s to the problem %s got judge_error.", job.id, problem.slug)
        return report

    def _conclude(self, job: Job, report: Report, started: float) -> None:
        took_s, verdict = perf_counter() - started, report.verdict.value
        if self._persist(lambda: self.site.db.changes.make(lambda tx: self._finish(tx, job, report))):
            self.site.tally.count_judgement(verdict, took_s)
            facts = {"submission": job.id, "verdict": verdict, "duration_ms": round(took_s * 1000, 1)}
            log.info("judged", extra={"facts": facts})

    def _finish(self, tx: Connection, job: Job, report: Report) -> bool:
        return scoring.finish(self.site, tx, job, report)

    def _persist(self, step: Callable[[], T]) -> T:
        """Outlasts a full disk or a database's restart."""
        while True:
            try:
                return step()
            except Unavailable:
                if self._stopping.wait(RETRY_S):
                    raise

    def _keep_house(self) -> None:
        while not self._stopping.wait(_HOUSEKEEPING_S):
            with suppress(Unavailable):
                housekeeping.sweep(self.site)


def _log_failure(future: Future[None]) -> None:
    if (error := future.exception()) and not isinstance(error, Unavailable):
        log.error("Could not finish a submission.", exc_info=error)
