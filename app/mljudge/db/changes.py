"""The small writes that a whole class makes at once: drafts, submissions and verdicts.

A change is a function of a transaction. Its result is given only once it is on disk.
"""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from contextvars import Context, copy_context
from functools import partial
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlalchemy import Connection

from mljudge.db.faults import explained
from mljudge.db.prepared import driver_of

T = TypeVar("T")
Write = Callable[[], AbstractContextManager[Connection]]
Waiting = tuple[Context, Callable[[Connection], Any], Future[Any]]  # the context holds the request's id, for the log

_LARGEST_GROUP = 32


class SeparateChanges:
    """For PostgreSQL, where each has a transaction of its own, beside the others."""

    def __init__(self, write: Write, threads: int) -> None:
        self._write = write
        self._threads = ThreadPoolExecutor(threads, "changes")

    def make(self, change: Callable[[Connection], T]) -> T:
        with self._write() as tx:
            return change(tx)

    def start(self, change: Callable[[Connection], T]) -> Future[T]:
        """For async code, which must not wait for the disk."""
        return self._threads.submit(copy_context().run, self.make, change)

    def close(self) -> None:
        self._threads.shutdown()


class GroupedChanges:
    """For SQLite, which has one writer at a time.

    The changes that arrive during one commit share the next, so a slow disk or a busy machine makes the groups larger,
    and not the queue longer.
    """

    def __init__(self, write: Write) -> None:
        self._write = write
        self._waiting: deque[Waiting] = deque()
        self._committing = threading.Lock()
        self._started: SimpleQueue[Future[Any] | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="changes", daemon=True)
        self._thread.start()

    def make(self, change: Callable[[Connection], T]) -> T:
        return self._see_through(self._add(change)).result()

    def start(self, change: Callable[[Connection], T]) -> Future[T]:
        future = self._add(change)
        self._started.put(future)
        return future

    def close(self) -> None:
        self._started.put(None)
        self._thread.join()

    def _serve(self) -> None:
        while future := self._started.get():
            self._see_through(future)

    def _add(self, change: Callable[[Connection], T]) -> Future[T]:
        future: Future[T] = Future()
        future.set_running_or_notify_cancel()
        self._waiting.append((copy_context(), change, future))
        return future

    def _see_through(self, future: Future[T]) -> Future[T]:
        with self._committing:
            while not future.done():
                self._commit([self._waiting.popleft() for _ in range(min(len(self._waiting), _LARGEST_GROUP))])
        return future

    def _commit(self, group: list[Waiting]) -> None:
        try:
            with self._write() as tx:
                answers = [context.run(_attempt, tx, change, future) for context, change, future in group]
        except Exception as error:
            answers = [partial(future.set_exception, error) for *_, future in group]
        for answer in answers:
            answer()


def _attempt(tx: Connection, change: Callable[[Connection], T], future: Future[T]) -> Callable[[], None]:
    """A change that fails undoes only itself. Returns the way to tell of its outcome, which is not yet on disk."""
    driver = driver_of(tx)
    driver.execute("SAVEPOINT change")  # the commit releases it
    try:
        with explained():
            return partial(future.set_result, change(tx))
    except Exception as error:
        if not driver.in_transaction:  # SQLite has undone the whole group, as it may when the disk is full
            raise
        driver.execute("ROLLBACK TO change")
        return partial(future.set_exception, error)
