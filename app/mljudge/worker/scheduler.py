"""Shares this process's slots out fairly.

Work waits in one line for each turn (a user, or some guests), and the turns go round. A turn has one job running, or
two while there are slots to spare. Turns whose last job was slow share a few slots, so any number of endless loops
leaves the rest free. The background turn goes only when no other can.
"""

import threading
from collections import Counter, deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from cachetools import TTLCache

from mljudge.domain.errors import Unavailable
from mljudge.services.jobs import BACKGROUND, GUESTS
from mljudge_sandbox.usage import thread_cost_s

T = TypeVar("T")

SLOW_S = 0.5  # of its own cost: by the clock, a stall of the machine would mark everyone as slow
_SLOW_REMEMBERED_S = 60


class Scheduler:
    def __init__(self, slots: int, slow_slots: int) -> None:
        self._slots = slots
        self.slow_slots = slow_slots
        self._threads = ThreadPoolExecutor(slots, "judge")
        self._changed = threading.Condition()
        self._waiting: dict[str, deque[tuple[Callable[[], Any], Future[Any]]]] = {}  # in the order of service
        self._running: Counter[str] = Counter()
        self._slow: TTLCache[str, bool] = TTLCache(100_000, _SLOW_REMEMBERED_S)
        self._is_closed = False

    def schedule(self, turn: str, work: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        with self._changed:
            if self._is_closed:
                future.set_exception(_stopping())
            else:
                self._waiting.setdefault(turn, deque()).append((work, future))
                self._dispatch()
        return future

    def backlog(self, turn: str) -> int:
        with self._changed:
            return len(self._waiting.get(turn, ()))

    def is_slow(self, turn: str) -> bool:
        with self._changed:
            return turn in self._slow

    def drain(self, patience_s: float) -> None:
        """Works on for up to `patience_s`, and then refuses whatever has not started."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting.keys() <= {BACKGROUND}, patience_s)
            self._is_closed = True
            refused = [future for line in self._waiting.values() for _, future in line]
            self._waiting.clear()
        for future in refused:
            if future.set_running_or_notify_cancel():
                future.set_exception(_stopping())

    def join(self) -> None:
        self._threads.shutdown()

    def _dispatch(self) -> None:
        while turn := self._next_turn():
            line = self._waiting.pop(turn)
            work, future = line.popleft()
            if line:
                self._waiting[turn] = line
            self._running[turn] += 1
            self._threads.submit(self._do, turn, work, future)

    def _next_turn(self) -> str | None:
        busy = self._running.total()
        if not self._waiting or busy >= self._slots:
            return None
        has_spare = busy < self._slots / 2
        slow_may_start = sum(turn in self._slow for turn in self._running) < self.slow_slots

        def may_start(turn: str) -> bool:
            running = self._running[turn]
            if turn in self._slow:
                return not running and slow_may_start
            return not running or (running == 1 and has_spare and not turn.startswith(GUESTS))

        live = next((turn for turn in self._waiting if turn != BACKGROUND and may_start(turn)), None)
        return live or (BACKGROUND if BACKGROUND in self._waiting and has_spare and may_start(BACKGROUND) else None)

    def _do(self, turn: str, work: Callable[[], T], future: Future[T]) -> None:
        cost_before_s = thread_cost_s()
        try:
            if future.set_running_or_notify_cancel():
                future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        finally:
            self._release(turn, is_slow=thread_cost_s() - cost_before_s > SLOW_S)

    def _release(self, turn: str, is_slow: bool) -> None:
        with self._changed:
            self._running -= Counter([turn])
            if is_slow:
                self._slow[turn] = True
            else:
                self._slow.pop(turn, None)
            if turn in self._waiting:  # behind those who came while it ran
                self._waiting[turn] = self._waiting.pop(turn)
            self._dispatch()
            self._changed.notify_all()


def _stopping() -> Unavailable:
    return Unavailable("The server is stopping. Try again shortly.")
