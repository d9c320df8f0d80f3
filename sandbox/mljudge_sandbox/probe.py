"""Tries each protection from inside a real child, on this machine, so that none is taken on trust."""

import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mljudge_sandbox.jobs import Call, Job
from mljudge_sandbox.outcomes import Outcome, Raised, Returned, Stop, Stopped
from mljudge_sandbox.sandbox import Sandbox

_FILTER_MEND = "Use a Linux kernel built with CONFIG_SECCOMP_FILTER, and not an emulator such as qemu-user."
_WALL_MEND = "Keep the data and temporary folders outside Python's and the system's library folders."
_LIMIT_MEND = "Use an ordinary Linux kernel with /proc mounted; some emulators ignore resource limits."


@dataclass(frozen=True, slots=True)
class Finding:
    protection: str
    held: bool
    mend: str


def probe(sandbox: Sandbox) -> Iterator[Finding]:
    """Raises SandboxError if no child can be started at all."""

    def attempt(*scripts: str, cpu_s: float = 2) -> list[Outcome]:
        job = Job("import os, _socket, _thread", cpu_s=cpu_s, memory_mb=32, output_bytes_per_call=1 << 16)
        with sandbox.start("plain", job) as child:
            return child.run([Call.script(script) for script in scripts])

    with tempfile.NamedTemporaryFile(prefix="mljudge-probe-") as canary:
        refusals = {
            "No new process": ("os.fork() or os._exit(0)", _FILTER_MEND),
            "No new thread": ("_thread.start_new_thread(int, ())", _FILTER_MEND),
            "No socket": ("_socket.socket(_socket.AF_UNIX)", _FILTER_MEND),
            "No signal to another process": (f"os.kill({sandbox.template('plain').pid}, 0)", _FILTER_MEND),
            "No file written": (f"open({canary.name!r}, 'w')", _FILTER_MEND),
            "No file's mode changed": (f"os.chmod({canary.name!r}, 0o600)", _FILTER_MEND),
            "No private file read": (f"open({canary.name!r})", _WALL_MEND),
            "No reading of the judge's own files": (f"open({str(Path(__file__))!r})", _WALL_MEND),
            "No reading of /proc": ("open('/proc/self/status')", _WALL_MEND),
        }
        outcomes = attempt(*(script for script, _ in refusals.values()), "dict(os.environ)")
    outcomes += [Stopped(Stop.CRASH)] * len(refusals)
    for (protection, (_, mend)), outcome in zip(refusals.items(), outcomes, strict=False):
        refused = isinstance(outcome, Raised) and not {"OSError", "RuntimeError"}.isdisjoint(outcome.kinds)
        yield Finding(protection, refused, mend)
    environment = outcomes[len(refusals)]
    yield Finding("An empty environment", isinstance(environment, Returned) and not environment.value, _LIMIT_MEND)
    yield Finding("Memory limit", attempt("len(bytes(64 << 20))") == [Stopped(Stop.MEMORY)], _LIMIT_MEND)
    yield Finding("Output limit", attempt("print('x' * (1 << 18))") == [Stopped(Stop.OUTPUT)], _LIMIT_MEND)
    yield Finding("CPU time limit", attempt("while True: pass", cpu_s=0.005) == [Stopped(Stop.TIME)], _LIMIT_MEND)
