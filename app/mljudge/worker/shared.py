"""The worker for PostgreSQL: any number of processes share the submissions, through procrastinate."""

import asyncio
import logging
import threading
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from functools import partial
from time import monotonic
from typing import Any

from procrastinate import App, JobContext, PsycopgConnector
from psycopg import AsyncConnection
from sqlalchemy import Connection, bindparam, func, select

from mljudge.domain.errors import Unavailable
from mljudge.domain.report import Report
from mljudge.judge import Judge
from mljudge.services import scoring
from mljudge.services.jobs import Job
from mljudge.services.site import Site
from mljudge.worker import queue
from mljudge.worker.local import RETRY_S, LocalWorker

log = logging.getLogger(__name__)

_HEARTBEAT_S = 0.5
_MEND_EVERY_S = 1.0
_WARN_EVERY_S = 30.0
_JOBS_PER_SLOT = 4  # so that a slot does not stand idle during a fetch
_CHANNEL = "mljudge_verdicts"
_NOTIFY = select(func.pg_notify(_CHANNEL, bindparam("id")))


class SharedWorker(LocalWorker):
    def __init__(self, site: Site, judge: Judge, take_submissions: bool) -> None:
        super().__init__(site, judge)
        self._conninfo = site.db.url.set(drivername="postgresql").render_as_string(hide_password=False)
        self._duties = [self._listen, self._work, self._mend] if take_submissions else [self._listen]
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = threading.Thread(target=self._run_loop, name="queue", daemon=True)

    def stop(self) -> None:
        """Finishes the jobs that it has fetched. The rest are for other workers."""
        self._loop.call_soon_threadsafe(self._closing.set)
        super().stop()
        self._thread.join()

    def storing(self, tx: Connection, job: Job) -> None:
        queue.join(tx, job.turn)

    def stored(self, job: Job) -> None:
        """The commit has notified every worker."""

    def _resume(self) -> None:
        self._thread.start()

    def _finish(self, tx: Connection, job: Job, report: Report) -> bool:
        if is_first := scoring.finish(self.site, tx, job, report):
            tx.execute(_NOTIFY, {"id": job.id})
            queue.advance(tx, job.turn)
        return is_first

    def _run_loop(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        tasks = [asyncio.create_task(self._keep_at(duty)) for duty in self._duties]
        await self._closing.wait()
        await _end(tasks)

    async def _keep_at(self, duty: Callable[[], Awaitable[None]]) -> None:
        """Each duty ends when the database goes away, and begins again until it is back."""
        warned_at = -_WARN_EVERY_S
        while not self._closing.is_set():
            try:
                await duty()
            except Exception as error:
                if monotonic() - warned_at > _WARN_EVERY_S:
                    warned_at = monotonic()
                    log.warning("Lost the queue, and will keep trying: %r", error)
            await asyncio.sleep(RETRY_S)

    async def _listen(self) -> None:
        async with await self._connect() as connection:
            await connection.execute(f"LISTEN {_CHANNEL}")
            self.site.waiters.wake_all()
            async for notification in connection.notifies():
                self.site.waiters.wake(notification.payload)

    async def _work(self) -> None:
        await (await self._connect()).close()  # fails at once, where a pool would wait for longer and longer
        pool = PsycopgConnector(conninfo=self._conninfo, min_size=1, max_size=3, timeout=2, configure=_no_flushing)
        app = App(connector=pool)
        app.task(name=queue.TASK, pass_context=True)(self._judge_stored)
        fetch = partial(
            app.run_worker_async,
            install_signal_handlers=False,
            delete_jobs="always",
            update_heartbeat_interval=_HEARTBEAT_S,
            fetch_job_polling_interval=RETRY_S,  # procrastinate misses a notification that comes during a fetch
        )
        try:
            await app.open_async()
            await _until_one_ends(
                fetch(queues=[queue.USUAL], concurrency=self.site.settings.judge_slots * _JOBS_PER_SLOT),
                fetch(queues=[queue.SLOW], concurrency=self._scheduler.slow_slots, listen_notify=False),
            )
        finally:
            await app.close_async()

    async def _judge_stored(self, context: JobContext, submission_id: str, turn: str, attempts: int) -> None:
        if context.job.queue == queue.USUAL and self._scheduler.is_slow(turn):
            # Left to wait in the scheduler, enough of these would use up the room to fetch quick ones.
            moved = context.app.configure_task(queue.TASK, queue=queue.SLOW)
            await moved.defer_async(submission_id=submission_id, turn=turn, attempts=attempts)
            return
        with suppress(Unavailable):  # this worker is stopping, and another will mend the queue
            await asyncio.wrap_future(self._schedule_stored(submission_id, turn, attempts))

    async def _mend(self) -> None:
        def mend() -> None:
            with self.site.db.write() as tx:
                queue.mend(tx)

        await asyncio.to_thread(mend)
        await asyncio.sleep(_MEND_EVERY_S - RETRY_S)

    async def _connect(self) -> AsyncConnection:
        return await AsyncConnection.connect(self._conninfo, autocommit=True, connect_timeout=5)


async def _until_one_ends(*work: Coroutine[Any, Any, None]) -> None:
    tasks = [asyncio.create_task(each) for each in work]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        await _end(tasks)
        errors = [error for task in tasks if not task.cancelled() and (error := task.exception())]
    if errors:
        raise errors[0]


async def _end(tasks: list[asyncio.Task[None]]) -> None:
    """A cancellation that meets the start of a query can be lost, so it is repeated.

    By then the jobs that a stopping worker still waits for count as stalled, and are anyone's to take.
    """
    while running := [task for task in tasks if task.cancel()]:
        with suppress(asyncio.CancelledError):  # nor is it to be cut short by a repeat from above
            await asyncio.wait(running, timeout=queue.STALLED_S)


async def _no_flushing(connection: AsyncConnection) -> None:
    """Jobs can be made again from the submissions, so their bookkeeping need not wait for the disk."""
    await connection.execute("SET synchronous_commit = off")
    await connection.commit()
