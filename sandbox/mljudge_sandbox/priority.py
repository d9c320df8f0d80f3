"""Lets a crowd of quick jobs go before a long one, which still gets every moment that nothing else wants.

A lowered job gives way to every program on the machine, and cannot be raised again. So it is lowered only while other
jobs are arriving fast. Its limit is CPU time, which waiting does not use up.
"""

import os
import time
from collections.abc import Callable
from pathlib import Path

# CPU time used, and the nice value from then on: about a fifth of the usual share, and then a twentieth.
_STEPS = ((0.05, 7), (0.25, 14))
_CROWD, _WINDOW_S = 6, 0.25  # that many other jobs, started within that time


class Priority:
    def __init__(self, pid: int, jobs_started: Callable[[], int]) -> None:
        self._pid = pid
        self._jobs_started = jobs_started
        self._window_began, self._jobs_before = time.monotonic(), jobs_started()
        self._nice = 0

    def follow(self, cpu_s: float) -> None:
        nice = max((nice for used_s, nice in _STEPS if cpu_s > used_s), default=0)
        if not self._is_crowded() or nice == self._nice:
            return
        try:
            os.setpriority(os.PRIO_PROCESS, self._pid, max(nice, os.getpriority(os.PRIO_PROCESS, self._pid)))
            # Where the kernel shares time out between sessions, and each child has one, only this value counts.
            Path(f"/proc/{self._pid}/autogroup").write_text(str(nice))
        except BlockingIOError:
            return  # it takes ten of those a second, so this is left for next time
        except OSError:
            pass  # it has no autogroups, or will not let us change them
        self._nice = nice

    def _is_crowded(self) -> bool:
        started, now = self._jobs_started(), time.monotonic()
        newcomers = started - self._jobs_before
        if now - self._window_began > _WINDOW_S:
            self._window_began, self._jobs_before = now, started
        return newcomers >= _CROWD
