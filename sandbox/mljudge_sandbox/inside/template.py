"""The template process: confines itself, loads a runtime's libraries, then forks children on request."""

import _socket
import gc
import marshal
import os
import select
import signal
import sys
from array import array
from typing import Any

from . import libraries, walls, wire
from .runner import Runner

_MAX_CONFIG_BYTES = 1 << 17
_REAP_AFTER_S = 1.0
_REHEARSAL = "import math\ndef f(x, y=1):\n    return [math.sqrt(a * y) for a in x], {'n': sum(a for a in x)}"


def main(control_fd: int) -> None:
    control = _socket.socket(fileno=control_fd)
    config = marshal.loads(control.recv(_MAX_CONFIG_BYTES))
    refusal = walls.namespaces_refusal(config["readable"], config["hidden"])
    if not refusal:
        walls.enter_namespaces(config["readable"], config["hidden"])
    elif config["landlock"] is None:
        control.send(marshal.dumps(refusal))
        return
    walls.drop_privileges(config["landlock"])

    finder = libraries.PackageFinder(config["packages"])
    libraries.load(finder, config["preload"])
    runner = Runner(finder, libraries.resetter())
    # The interpreter specialises code as it runs, by writing to it. Done here, no child has to copy those pages.
    for _ in range(50):
        runner.answer(compile(_REHEARSAL, wire.SOURCE_NAME, "exec"), "solution", "f", [[[1.0, 2]], {}], 1000)
    sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__
    seal = walls.Seal(config["seccomp"])
    gc.collect()
    gc.freeze()
    control.send(marshal.dumps(refusal))
    _serve(control, seal, runner, config["idle_exit_s"])


def _serve(control: Any, seal: walls.Seal, runner: Runner, idle_exit_s: float | None) -> None:
    """A child is reaped only after the host has let go of it, so the host never holds a pid that has been reused."""
    dying: list[int] = []
    requests = select.poll()  # select() cannot watch the high descriptor that a busy host hands down
    requests.register(control, select.POLLIN)
    while True:
        wait_s = _REAP_AFTER_S if dying else idle_exit_s
        if not requests.poll(wait_s and wait_s * 1000) and not dying:
            return
        try:
            request, ancillary, _, _ = control.recvmsg(wire.REQUEST.size, 64, _socket.MSG_DONTWAIT)
        except BlockingIOError:
            pass
        else:
            if not request:
                return  # the host is gone; the children follow, by their parent-death signal
            (pid,) = wire.REQUEST.unpack(request)
            descriptors = array("i", ancillary[0][2] if ancillary else b"")
            if pid:
                os.kill(pid, signal.SIGKILL)
                if len(descriptors) == 1:
                    os.write(descriptors[0], wire.NUMBER.pack(os.waitpid(pid, 0)[1]))
                else:
                    dying.append(pid)
            if len(descriptors) == 2:
                _fork(control, descriptors[0], descriptors[1], seal, runner)
            for descriptor in descriptors:
                os.close(descriptor)
        dying = [pid for pid in dying if not os.waitpid(pid, os.WNOHANG)[0]]


def _fork(control: Any, channel: int, output: int, seal: walls.Seal, runner: Runner) -> None:
    try:
        if os.fork():
            return
    except OSError:
        return  # the host sees the channel close. Exiting would end the children that are at work
    try:
        control.close()  # the one descriptor that may lie above the limit
        os.dup2(output, 1)
        os.dup2(output, 2)
        os.dup2(channel, wire.CHANNEL_FD)
        os.closerange(wire.CHANNEL_FD + 1, walls.MAX_DESCRIPTORS)
        seal.apply()
        runner.serve()
    except OSError as error:
        os.write(2, str(error).encode())
    finally:
        os._exit(1)
