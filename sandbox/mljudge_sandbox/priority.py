"""Lets quick work go first. A long job still gets every moment that nothing else wants, and its limit is CPU time."""

import os
from pathlib import Path

# CPU time used, and the nice value from then on: about a fifth of the usual share, and then a twentieth.
_STEPS = ((0.05, 7), (0.25, 14))


class Priority:
    def __init__(self, pid: int) -> None:
        self._pid = pid
        self._nice = 0

    def follow(self, cpu_s: float) -> None:
        nice = max((nice for used_s, nice in _STEPS if cpu_s > used_s), default=0)
        if nice == self._nice:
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
