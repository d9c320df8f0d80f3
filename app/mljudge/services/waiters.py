"""Wakes the requests that wait for a verdict, so that none of them polls."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager


class Waiters:
    def __init__(self) -> None:
        self.are_dismissed = False
        self._lock = threading.Lock()
        self._waiting: dict[str, dict[asyncio.Event, asyncio.AbstractEventLoop]] = {}

    @contextmanager
    def watch(self, submission_id: str) -> Iterator[asyncio.Event]:
        """Begin to watch before reading the submission, or its verdict may come between the two."""
        event = asyncio.Event()
        with self._lock:
            self._waiting.setdefault(submission_id, {})[event] = asyncio.get_running_loop()
        try:
            yield event
        finally:
            with self._lock:
                del self._waiting[submission_id][event]
                if not self._waiting[submission_id]:
                    del self._waiting[submission_id]

    def wake(self, submission_id: str) -> None:
        with self._lock:
            for event, loop in self._waiting.get(submission_id, {}).items():
                loop.call_soon_threadsafe(event.set)

    def dismiss(self) -> None:
        """The server is stopping, so each has to answer with what it has."""
        self.are_dismissed = True
        self.wake_all()

    def wake_all(self) -> None:
        """For when notifications may have been missed."""
        with self._lock:
            waiting = list(self._waiting)
        for submission_id in waiting:
            self.wake(submission_id)
