"""Warm, single-use children, confined before they see any code.

Theory of operation

Starting Python and importing NumPy costs fifty times what judging does, so it happens once. Each runtime has a
*template*: a fresh interpreter with an empty environment, which walls itself in (namespaces with a read-only root,
Landlock, or both), drops its capabilities and loads its libraries. It never receives a job, so a copy of it holds no
secret.

The template forks *children* ahead of need. Each closes all but its channel and its output pipe, loads the seccomp
filter, and waits. The filter leaves no way to start a process or thread, open a socket, send a signal or write a file.
The address-space limit is therefore a true bound on memory, and no cgroup or privilege is needed.

The *host* (this process) takes a child, sets its limits from outside, and sends one job. Arguments go in and values
come out; expected answers never do. The host counts CPU time and sleep through the kernel, caps output and replies as
it reads them, and treats every reply as hostile. Then the template kills the child and forks another.

What the code does is an `Outcome`. What goes wrong on our side is a `SandboxError`, which the code cannot cause.
If the host dies, the templates see their sockets close and exit, and the kernel kills their children.
"""

import os
import sys
import threading
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Self

from mljudge_sandbox.child import Child
from mljudge_sandbox.errors import SandboxError
from mljudge_sandbox.jobs import Job
from mljudge_sandbox.runtimes import RUNTIMES
from mljudge_sandbox.template import Template

_DOCKER = "In the project's folder, run it in Docker: `docker compose up --build`."
_WSL = "Or install WSL2 with `wsl --install`, and run `scripts/serve` there."


class Sandbox:
    """Safe to share between threads. `private` folders stay unreadable even if they lie among the libraries."""

    def __init__(self, private: Iterable[str | os.PathLike[str]] = ()) -> None:
        if (platform := sys.platform) != "linux":
            raise SandboxError(f"The sandbox needs Linux. {_DOCKER} {_WSL if platform == 'win32' else ''}".strip())
        self._private = [Path(path) for path in private]
        self._templates: dict[str, Template] = {}
        self._lock = threading.Lock()
        self._closed = False
        self._jobs_started = 0

    def template(self, runtime: str) -> Template:
        """The runtime's template, started (without waiting) if there is none alive."""
        with self._lock:
            if self._closed:
                raise SandboxError("The sandbox is closed.")
            template = self._templates.get(runtime)
            if template is None or not template.is_alive():
                if template:
                    template.close()
                template = self._templates[runtime] = Template(RUNTIMES[runtime], self._private)
            return template

    @contextmanager
    def start(self, runtime: str, job: Job) -> Iterator[Child]:
        self._jobs_started += 1
        try:
            with closing(Child(self.template(runtime), job, lambda: self._jobs_started)) as child:
                yield child
        except OSError as error:
            raise SandboxError(f"Lost touch with the sandbox: {error}") from error

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._templates:
                self._templates.popitem()[1].close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
