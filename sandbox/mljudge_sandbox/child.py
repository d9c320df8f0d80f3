"""The host's side of one job: feeds calls to a child, reads what comes back, and holds it to its limits."""

import math
import os
import select
import signal
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from mljudge_sandbox import usage
from mljudge_sandbox.decode import Garbled, Wanted, decode_frame
from mljudge_sandbox.errors import SandboxError
from mljudge_sandbox.inside import wire
from mljudge_sandbox.jobs import Call, Job
from mljudge_sandbox.outcomes import Outcome, Raised, Stop, Stopped
from mljudge_sandbox.priority import Priority
from mljudge_sandbox.template import PATIENCE_S, Template

_CHECK_EVERY_S = 0.02
# A quick call takes less time than waking us for its reply does, so we let several gather.
_GATHER_S, _FEW_REPLIES = 0.0003, 4
_READ_BYTES = 1 << 16
_MAX_WANTED = 128
_BYTES_PER_ERROR = 8192  # each call may send this much on top of the job's `result_bytes`


class Child:
    def __init__(self, template: Template, job: Job, jobs_started: Callable[[], int]) -> None:
        import resource  # not on Windows, where the commands that need no sandbox still work

        self._template = template
        self._job = job
        self.pid, self._link = template.take()
        self._priority = Priority(self.pid, jobs_started)
        self._reaped = False
        self._unsent = job.frame()
        self._received = bytearray()
        self._result_budget = job.result_bytes
        self._cpu_s = self._asleep_s = 0.0
        self._answered = 0
        self._wishes = 0
        self._shown = bytearray()
        self.output_bytes = 0  # printed by the latest call
        self.ended = False
        self.wanted: dict[str, int] = {}  # modules that the code tried to import in vain, with the line
        try:
            self._cpu_before_s = usage.cpu_s(self.pid)
            memory = template.size_bytes + (job.memory_mb << 20)
            resource.prlimit(self.pid, resource.RLIMIT_AS, (memory, memory))
            resource.prlimit(self.pid, resource.RLIMIT_CPU, (math.ceil(job.cpu_s) + 2,) * 2)  # if the host stalls
        except BaseException:
            self.close()
            raise
        self._events = select.poll()
        self._events.register(self._link.output, select.POLLIN)

    def run(self, calls: Sequence[Call]) -> list[Outcome]:
        """An outcome for each call, up to the one that ended the child."""
        outcomes: list[Outcome] = []
        if self.ended or not calls:
            return outcomes
        self._shown.clear()
        self.output_bytes = 0
        self._result_budget += _BYTES_PER_ERROR * len(calls)
        stop = self._converse(calls, outcomes)
        if self._out_of_time():
            stop = Stop.TIME
        if stop:
            self.ended = True
            outcomes[len(calls) - 1 :] = []
            outcomes.append(Stopped(stop))
        return outcomes

    @property
    def output(self) -> bytes:
        """The start of what the latest `run` printed."""
        return bytes(self._shown)

    @property
    def cpu_ms(self) -> float:
        return self._cpu_s * 1000

    def memory_mb(self) -> float:
        """The peak so far, beyond the size that the child was born with."""
        peak = 0 if self._reaped else usage.peak_bytes(self.pid)
        return max(0, peak - self._template.size_bytes) / 2**20

    def close(self) -> None:
        usage.charges.children_s += self._cpu_s + self._asleep_s
        self._template.release(0 if self._reaped else self.pid)
        self._link.close()

    def _converse(self, calls: Sequence[Call], outcomes: list[Outcome]) -> Stop | None:
        channel = self._link.channel
        unsent = self._send(memoryview(b"".join([self._unsent, *(call.frame for call in calls)])))
        self._unsent = b""
        checked = time.monotonic()
        give_up = checked + PATIENCE_S + 100 * self._job.cpu_s  # a long job has a small share of a busy machine
        while len(outcomes) < len(calls) and not self.ended:
            ready = dict(self._events.poll(_CHECK_EVERY_S * 1000))
            on_channel = ready.get(channel.fileno(), 0)
            if self._link.output in ready and not self._read_output():
                return Stop.OUTPUT
            if on_channel & select.POLLOUT:
                unsent = self._send(unsent)
            if on_channel & ~select.POLLOUT and (stop := self._read_replies(outcomes, len(calls))):
                return stop
            if len(calls) - len(outcomes) > _FEW_REPLIES and not (unsent or self._received or self.output_bytes):
                time.sleep(_GATHER_S)
            now = time.monotonic()
            if now - checked >= _CHECK_EVERY_S and len(outcomes) < len(calls):
                if self._out_of_time():
                    return Stop.TIME
                self._priority.follow(self._cpu_s)
                # Sleeping is sampled, so that time spent waiting for a busy machine, or for us, counts for nothing.
                if usage.is_asleep(self.pid) and channel.fileno() not in dict(self._events.poll(0)):
                    self._asleep_s += min(now - checked, 2 * _CHECK_EVERY_S)
                if self._asleep_s > max(self._job.cpu_s, 1):
                    return Stop.SLEEP
                if now > give_up:
                    raise SandboxError("The machine was too busy to finish the job.")
                checked = now
        # Replies that outrun the calls are made up, and would leave half a call in the channel.
        return Stop.GARBLED if unsent and not self.ended else None

    def _send(self, unsent: memoryview) -> memoryview:
        try:
            unsent = unsent[self._link.channel.send(unsent) :]
        except BlockingIOError:
            pass
        except ConnectionError:
            unsent = unsent[:0]  # reading will find out why
        self._events.register(self._link.channel, select.POLLIN | (select.POLLOUT if unsent else 0))
        return unsent

    def _read_output(self) -> bool:
        """False once the call has printed too much."""
        with suppress(BlockingIOError):
            data = os.read(self._link.output, _READ_BYTES)
            self._shown += data[: wire.SHOWN_OUTPUT_BYTES - len(self._shown)]
            self.output_bytes += len(data)
        return self.output_bytes <= self._job.output_bytes_per_call

    def _read_replies(self, outcomes: list[Outcome], expected: int) -> Stop | None:
        try:
            data = self._link.channel.recv(_READ_BYTES)
        except ConnectionResetError:
            data = b""
        if not data:
            return self._cause_of_death()
        received = self._received
        received += data
        while len(received) >= wire.LENGTH.size and not self.ended:
            end = wire.LENGTH.size + wire.LENGTH.unpack_from(received)[0]
            if end > self._result_budget:
                return Stop.RESULT if end <= self._job.result_bytes else Stop.GARBLED
            if len(received) < end:
                break
            self._result_budget -= end
            try:
                reply = decode_frame(bytes(received[wire.LENGTH.size : end]))
            except Garbled:
                return Stop.GARBLED
            del received[:end]
            if stop := self._accept(reply, outcomes, expected):
                return stop
        # The last reply can overtake the output that was printed before it.
        if len(outcomes) == expected and not self._read_output():
            return Stop.OUTPUT
        return None

    def _accept(self, reply: Outcome | Wanted, outcomes: list[Outcome], expected: int) -> Stop | None:
        if isinstance(reply, Wanted):
            self.wanted.setdefault(reply.module, reply.line)
            self._wishes += 1
            return Stop.GARBLED if self._wishes > _MAX_WANTED else None
        if isinstance(reply, Stopped):
            self._read_output()
            return reply.reason
        self.ended = isinstance(reply, Raised) and reply.is_syntax
        if len(outcomes) == expected or (self.ended and self._answered):
            return Stop.GARBLED
        outcomes.append(reply)
        self._answered += 1
        if len(outcomes) < expected:
            self.output_bytes = 0
        return None

    def _out_of_time(self) -> bool:
        if not self._reaped:
            self._cpu_s = usage.cpu_s(self.pid) - self._cpu_before_s
        return self._cpu_s > self._job.cpu_s

    def _cause_of_death(self) -> Stop:
        self._read_output()
        if self._out_of_time():
            return Stop.TIME
        self._reaped = True
        status = self._template.reap(self.pid)
        if not os.WIFSIGNALED(status):
            return Stop.EXIT
        if os.WTERMSIG(status) == signal.SIGKILL:
            raise SandboxError("Something outside killed the child.")  # it cannot send a signal, even to itself
        return Stop.CRASH
