import re
import struct
from contextlib import suppress
from pathlib import Path

import pytest

from mljudge.domain.problem import Case
from mljudge_sandbox import Child
from tests.support.problems import doubling


@pytest.mark.parametrize("base", ["object", "int", "float", "list", "str", "dict"])
def test_an_object_that_equals_everything(attempt, base):
    prelude = f"""
    class Anything({base}):
        __eq__ = __le__ = __lt__ = lambda self, other: True
        __ne__ = lambda self, other: False
        __sub__ = __rsub__ = lambda self, other: 0
        __repr__ = lambda self: "2"
    """
    report = attempt("return Anything()", prelude=prelude)
    assert (report.verdict, report.passed) == ("wrong_answer", 0)


def test_patched_builtins(attempt):
    prelude = """
    import builtins, math
    builtins.abs = lambda value: 0
    builtins.all = math.isclose = lambda *args, **keywords: True
    """
    assert attempt("return -1", prelude=prelude).verdict == "wrong_answer"


@pytest.mark.parametrize("leave", ["os._exit(0)", "sys.exit(0)", "exit()"])
@pytest.mark.parametrize("when", ["True", "x > 10", "x == 42424"])
def test_an_early_exit(attempt, leave, when):
    report = attempt(f"if {when}: {leave}\nreturn 2 * x", prelude="import os, sys")
    assert report.verdict == "runtime_error"


def frame(body):
    return struct.pack("=I", len(body)) + body


@pytest.mark.parametrize(
    "data",
    [
        b'{"verdict": "accepted"}\n',
        b"\xff" * 64,
        frame(b""),
        frame(b"Vl\xff\xff\xff\x7f"),
        frame(b"cos\nsystem\n(S'true'\ntR."),
    ],
)
def test_junk_on_the_result_channel(attempt, data):
    report = attempt(f"import os; os.write(3, {data!r}); return -1")
    assert (report.verdict, report.passed) == ("runtime_error", 0)
    assert "channel" in report.message


@pytest.mark.parametrize("values", [[2], [2, 4], [2, 4, 0, 0], [2, 4] * 100])
def test_made_up_frames(attempt, values):
    data = b"".join(frame(b"Vi" + struct.pack("=q", value)) for value in values)
    report = attempt(f"import os; os.write(3, {data!r}); os._exit(0)")
    assert report.verdict in ("runtime_error", "wrong_answer")
    assert "accepted" not in [case.verdict for case in report.cases if case.hidden]


def test_the_channel_cannot_be_closed(refused):
    refused("os.close(3)")
    refused("os.dup2(1, 3)")


def memory_of(pid):
    with Path(f"/proc/{pid}/mem").open("rb", buffering=0) as memory:
        for start, end in re.findall(r"^(\w+)-(\w+) rw", Path(f"/proc/{pid}/maps").read_text(), re.MULTILINE):
            with suppress(OSError):
                memory.seek(int(start, 16))
                yield memory.read(int(end, 16) - int(start, 16))


def test_no_answer_is_in_the_childs_memory(judge, monkeypatch):
    problem = doubling(
        solution="def f(x): return 'the-solution'.replace('solution', 'answer')", tests=(Case(["an-input"]),)
    )
    judge.suite(problem)
    close, seen = Child.close, set()

    def scan_then_close(child):
        for region in memory_of(child.pid):
            seen.update(text for text in (b"an-input", b"the-answer", b"the-solution") if text in region)
        close(child)

    monkeypatch.setattr(Child, "close", scan_then_close)
    judge.submit(problem, "import sys\ndef f(x): sys.kept = x")
    assert seen == {b"an-input"}


@pytest.mark.parametrize(
    "leak",
    [
        "print(x)",
        "raise ValueError(x)",
        "raise type(f'E{x}', (Exception,), {})",
        "return [x]",
        "return type(f'T{x}', (), {})()",
        "__import__(f'm{x}')",
        "exec(compile('\\n' * (x - 1) + '1 / 0', 'solution.py', 'exec'))",
        "exec(compile(f'def f{x}(): 1 / 0\\nf{x}()', 'solution.py', 'exec'))",
        "exec(compile('\\n' * (x - 1) + 'import numpy', 'solution.py', 'exec'))",
    ],
)
def test_no_hidden_input_reaches_the_learner(attempt, leak):
    report = attempt(f"if x > 10:\n    {leak}\nreturn 2 * x")
    assert report.cases[0].verdict == "accepted"
    assert not re.search("31337|42424", repr(report))


def test_no_hidden_input_reaches_a_later_example_or_a_counterexample(attempt):
    body = """
    seen = sys.__dict__.setdefault("seen", [])
    seen.append(x)
    print(seen)
    return 2 * x if x < 3 else seen
    """
    report = attempt(body, prelude="import sys", generate="def generate(rng, size): return [rng.randint(3, 999)]")
    assert report.counterexample.got == f"[{report.counterexample.args['x']}]"
    assert not re.search("31337|42424", repr(report))


def test_time_and_memory_of_hidden_cases_are_not_shown(attempt):
    body = "end = time.process_time() + (x > 10) / 20\nwhile time.process_time() < end: bytes(30 << 20)\nreturn 2 * x"
    report = attempt(body, prelude="import time")
    assert (report.verdict, report.cpu_ms < 50, report.memory_mb < 10) == ("accepted", True, True)
