"""The small writes that a whole class makes at once: drafts, submissions and verdicts.

A change is a function of a transaction. It must touch nothing but the database, since it may be rolled back and run
again. Its result is given only once it is on disk.
"""

import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlalchemy import Connection

T = TypeVar("T")
Write = Callable[[], AbstractContextManager[Connection]]
Waiting = tuple[Callable[[Connection], Any], Future[Any]]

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
        return self._threads.submit(self.make, change)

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
        self._waiting.append((change, future))
        return future

    def _see_through(self, future: Future[T]) -> Future[T]:
        with self._committing:
            while not future.done():
                self._commit([self._waiting.popleft() for _ in range(min(len(self._waiting), _LARGEST_GROUP))])
        return future

    def _commit(self, group: list[Waiting]) -> None:
        """If one change fails, each is made again by itself. If the transaction cannot begin or end, they all fail."""
        results: list[Any] = []
        has_begun = False
        try:
            with self._write() as tx:
                has_begun = True
                for change, _ in group:
                    results.append(change(tx))
        except Exception as error:
            for change, future in group:
                if has_begun and len(results) < len(group) > 1:
                    self._commit([(change, future)])
                else:
                    future.set_exception(error)
        else:
            for (_, future), result in zip(group, results, strict=True):
                future.set_result(result)
