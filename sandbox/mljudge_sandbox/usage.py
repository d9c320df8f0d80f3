"""What the kernel says of a process."""

import os
import threading
import time

_CPUCLOCK_SCHED = 2


class _Charges(threading.local):
    children_s = 0.0


charges = _Charges()


def thread_cost_s() -> float:
    """This thread's CPU time, plus the CPU time and sleep of the children that it has run. Waiting is left out."""
    return time.thread_time() + charges.children_s


def cpu_s(pid: int) -> float:
    return time.clock_gettime(~pid << 3 | _CPUCLOCK_SCHED)  # what clock_getcpuclockid(3) computes


def _status(pid: int, field: bytes) -> bytes:
    descriptor = os.open(f"/proc/{pid}/status", os.O_RDONLY)
    try:
        return os.read(descriptor, 4096).partition(b"\n" + field + b":")[2].lstrip().partition(b" ")[0]
    finally:
        os.close(descriptor)


def peak_bytes(pid: int) -> int:
    """The most address space that it has held; 0 once it has died."""
    return int(_status(pid, b"VmPeak") or 0) * 1024


def size_bytes(pid: int) -> int:
    return int(_status(pid, b"VmSize") or 0) * 1024


def is_asleep(pid: int) -> bool:
    """Waiting of its own accord, as opposed to running, or waiting for a core or the disk."""
    return _status(pid, b"State") == b"S"
