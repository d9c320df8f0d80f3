"""The host's handle on one template process and its spare children."""

import marshal
import os
import select
import socket
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from mljudge_sandbox import usage
from mljudge_sandbox.errors import SandboxError
from mljudge_sandbox.inside import wire
from mljudge_sandbox.runtimes import Runtime, view_of

PATIENCE_S = 60
_BOOTSTRAP = (
    "import sys; sys.path.append(sys.argv.pop()); from inside.template import main; sys.path.pop();"
    "main(int(sys.argv.pop()))"
)
_ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "LD_BIND_NOW": "1",  # or every child would look up the same symbols again
    **dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1"),
}


class Link(NamedTuple):
    """The host's ends of a child's result channel, and of the pipe that is its stdout and stderr."""

    channel: socket.socket
    output: int

    def close(self) -> None:
        self.channel.close()
        os.close(self.output)


class Template:
    def __init__(self, runtime: Runtime, private: Sequence[Path]) -> None:
        """Starts the process without waiting for it."""
        self._runtime = runtime
        self._lock = threading.Lock()
        self._spare: deque[Link] = deque()
        self._refusals: dict[str, str] = {}
        self.size_bytes = 0  # known once it is ready
        with ExitStack() as stack:
            config = self._configure(private, stack)
            self._control, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
            stack.enter_context(theirs)
            self._control.send(marshal.dumps(config))
            self._process = subprocess.Popen(
                [sys.executable, "-sSPB", "-Xutf8", "-c", _BOOTSTRAP, str(theirs.fileno()), Path(__file__).parent],
                # Some builds of Python cannot start without this one.
                env=_ENVIRONMENT | {name: value for name, value in os.environ.items() if name == "LD_LIBRARY_PATH"},
                stdin=subprocess.DEVNULL,
                stdout=subprocess.DEVNULL,
                stderr=subprocess.PIPE,
                pass_fds=[fd for fd in (theirs.fileno(), config["landlock"]) if isinstance(fd, int)],
                cwd="/",
                start_new_session=True,
            )

    def _configure(self, private: Sequence[Path], stack: ExitStack) -> dict[str, object]:
        try:
            # These exist only on Linux, and pyseccomp raises on import if the system's library is missing.
            from py_landlock import LandlockError

            from mljudge_sandbox import landlock, syscalls
        except (ImportError, RuntimeError) as error:
            raise SandboxError(f"libseccomp is missing ({error}). Install it: `apt install libseccomp2`.") from error
        view = view_of(self._runtime, private)
        ruleset = None
        try:
            ruleset = landlock.ruleset_for(view)
            stack.callback(os.close, ruleset)
        except LandlockError as error:
            self._refusals["Landlock"] = str(error)
        return {
            "readable": list(map(str, view.readable)),
            "hidden": list(map(str, view.hidden)),
            "packages": view.packages,
            "preload": self._runtime.preload,
            "idle_exit_s": self._runtime.idle_exit_s,
            "seccomp": syscalls.compile_filter(),
            "landlock": ruleset,
        }

    @property
    def pid(self) -> int:
        return self._process.pid

    def is_alive(self) -> bool:
        return self._process.poll() is None

    def walls(self) -> dict[str, str | None]:
        """Each wall, with the kernel's reason for refusing it, or None where it stands."""
        with self._lock:
            self._await_ready()
        return {wall: self._refusals.get(wall) for wall in ("namespaces", "Landlock")}

    def _await_ready(self) -> None:
        if self.size_bytes:
            return
        reply = b""
        with suppress(OSError, ValueError):
            _await_readable(self._control.fileno())
            reply = self._control.recv(4096)
        if not reply:
            self._process.kill()
            stderr = self._process.stderr
            complaint = stderr.read() if stderr and not stderr.closed else b""
            raise SandboxError(f"The sandbox did not start. {complaint.decode(errors='replace')[-2000:]}")
        if refusal := marshal.loads(reply):  # the template has run nobody's code
            self._refusals["namespaces"] = refusal
        if len(self._refusals) == 2:
            raise SandboxError(
                "This kernel offers neither wall that the sandbox can stand behind "
                f"(namespaces: {refusal}; Landlock: {self._refusals['Landlock']}). Use Linux 5.13 or later with "
                "`landlock` in its `lsm=` list, or allow user namespaces: `sysctl user.max_user_namespaces=10000`."
            )
        self.size_bytes = usage.size_bytes(self.pid)
        for _ in range(self._runtime.spare_children):
            self._spawn(0)

    def take(self) -> tuple[int, Link]:
        """A confined child that has seen no job, and its pid."""
        with self._lock:
            self._await_ready()
            if not self._spare:
                self._spawn(0)
            link = self._spare.popleft()
        try:
            try:
                hello = link.channel.recv(wire.NUMBER.size)
            except BlockingIOError:
                _await_readable(link.channel.fileno())
                hello = link.channel.recv(wire.NUMBER.size)
            if not hello:
                raise SandboxError(f"A child did not start. {os.read(link.output, 4096).decode(errors='replace')}")
        except BaseException:
            link.close()
            raise
        return wire.NUMBER.unpack(hello)[0], link

    def release(self, pid: int) -> None:
        """End a child (0: it has been ended already), and fork its successor now that nobody waits for that."""
        with self._lock, suppress(OSError):  # a dead template took its children along
            if len(self._spare) < self._runtime.spare_children:
                self._spawn(pid)
            elif pid:
                self._control.send(wire.REQUEST.pack(pid))

    def reap(self, pid: int) -> int:
        """End a child, and return its wait status."""
        ours, theirs = socket.socketpair()
        with ours:
            with theirs:
                socket.send_fds(self._control, [wire.REQUEST.pack(pid)], [theirs.fileno()])
            _await_readable(ours.fileno())
            reply = ours.recv(wire.NUMBER.size)
        if not reply:
            raise SandboxError("The template process died.")
        status: int = wire.NUMBER.unpack(reply)[0]
        return status

    def _spawn(self, ended_pid: int) -> None:
        ours, theirs = socket.socketpair()
        reader, writer = os.pipe()
        ours.setblocking(False)
        os.set_blocking(reader, False)
        self._spare.append(Link(ours, reader))
        try:
            socket.send_fds(self._control, [wire.REQUEST.pack(ended_pid)], [theirs.fileno(), writer])
        finally:
            theirs.close()
            os.close(writer)

    def close(self) -> None:
        self._process.kill()
        with self._lock, self._process:
            self._control.close()
            while self._spare:
                self._spare.pop().close()


def _await_readable(descriptor: int) -> None:
    waiting = select.poll()
    waiting.register(descriptor, select.POLLIN)
    if not waiting.poll(PATIENCE_S * 1000):
        raise TimeoutError(f"the template process did not answer in {PATIENCE_S} s")
