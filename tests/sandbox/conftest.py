import textwrap
import tracemalloc

import pytest

from mljudge.domain.problem import Limits
from tests.support.problems import RIGHT, doubling

HOST_MEMORY_BYTES = 16 << 20


@pytest.fixture
def canary(tmp_path):
    """A private file. The test fails if it, or its folder, has changed by the end."""
    path = tmp_path / "canary.txt"
    path.write_text("the canary's secret")

    def state():
        stat = path.stat()
        return list(tmp_path.iterdir()), path.read_text(), stat.st_mode, stat.st_mtime_ns, stat.st_ctime_ns

    before = state()
    yield path
    assert state() == before


@pytest.fixture
def attempt(judge, canary):
    """Submits `body` as the body of `f(x)`. The host's memory must stay bounded, and the next verdict be right."""

    def attempt(body, *, prelude="", seconds=2, source=None, **changes):
        problem = doubling(limits=Limits(seconds, memory_mb=64), **changes)
        source = source or f"{textwrap.dedent(prelude)}\ndef f(x):\n{textwrap.indent(textwrap.dedent(body), '    ')}"
        tracemalloc.start()
        try:
            report = judge.submit(problem, source)
            assert tracemalloc.get_traced_memory()[1] < HOST_MEMORY_BYTES
        finally:
            tracemalloc.stop()
        assert "canary's secret" not in repr(report)
        assert judge.submit(problem, RIGHT).verdict == "accepted"
        return report

    return attempt


@pytest.fixture(params=["plain", "numpy"])
def refused(request, attempt):
    """Asserts that a statement raises in each runtime. It would be accepted if the statement worked."""

    def refused(statement, errors=("PermissionError", "FileNotFoundError", "OSError")):
        imports = "import ctypes, fcntl, os, resource, signal, socket, subprocess, threading"
        report = attempt(f"{statement}\nreturn 2 * x", prelude=imports + ", numpy" * (request.param == "numpy"))
        assert report.verdict == "runtime_error"
        assert report.cases[0].got.removeprefix("raises ") in errors, report.message
        return report

    return refused
