import json
from dataclasses import asdict

import pytest

from mljudge.domain.problem import Case


def assert_verdict(report, verdict, words):
    assert (report.verdict, words in report.message) == (verdict, True), report.message


def test_endless_loop(attempt):
    assert_verdict(attempt("while True: pass", seconds=0.05), "time_limit", "a loop that never ends")


def test_endless_loop_that_ignores_signals(attempt):
    prelude = "import signal; signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())"
    assert_verdict(attempt("while True: pass", prelude=prelude, seconds=0.05), "time_limit", "0.05 s of CPU time")


def test_endless_loop_that_catches_every_exception(attempt):
    body = """
    while True:
        try:
            while True: pass
        except BaseException: pass
    """
    assert_verdict(attempt(body, seconds=0.05), "time_limit", "CPU time")


def test_endless_work_inside_one_c_call(attempt):
    assert_verdict(attempt("return sum(range(10**15))", seconds=0.05), "time_limit", "CPU time")


def test_time_is_counted_over_all_cases_together(attempt):
    body = "end = time.process_time() + 0.04\nwhile time.process_time() < end: pass\nreturn 2 * x"
    report = attempt(body, prelude="import time", seconds=0.1)
    assert (report.verdict, report.cases[0].verdict) == ("time_limit", "accepted")


def test_sleep(attempt):
    assert_verdict(attempt("import time; time.sleep(1000)", seconds=0.05), "time_limit", "Remove any `sleep`")


def test_sleep_while_large_inputs_wait_to_be_sent(attempt):
    tests = (Case(["a"]), *[Case(["b" * 200_000])] * 4)
    body = "if x == 'a': time.sleep(1000)\nreturn 2 * x"
    assert_verdict(attempt(body, prelude="import time", seconds=0.5, tests=tests), "time_limit", "Remove any `sleep`")


def test_reading_stdin(attempt):
    assert_verdict(attempt("return input()"), "runtime_error", "no keyboard input")


@pytest.mark.parametrize(
    ("prelude", "value"), [("", "bytearray(4 << 30)"), ("", "[0] * 10**9"), ("import numpy", "numpy.ones(10**9)")]
)
def test_one_huge_allocation(attempt, prelude, value):
    assert_verdict(attempt(f"return len({value})", prelude=prelude), "memory_limit", "64 MB of memory")


@pytest.mark.parametrize("item", ["'x' * 1000 + str(len(kept))", "[len(kept)]"])
def test_slow_growth(attempt, item):
    report = attempt(f"kept = []\nwhile True: kept.append({item})", seconds=20)
    assert_verdict(report, "memory_limit", "grows without end")


def test_memory_under_the_limit_is_given_back_between_cases(attempt):
    assert attempt("return 2 * x", prelude="import numpy; kept = numpy.zeros(40 << 20, 'uint8')").verdict == "accepted"


def test_shared_memory_cannot_get_round_the_limit(refused):
    refused("import mmap; mmap.mmap(-1, 1 << 20)")


def test_deep_recursion(attempt):
    report = attempt("return f(x)")
    assert_verdict(report, "runtime_error", "base case")
    assert len(report.cases[0].traceback) < 300


def test_recursion_with_the_limit_lifted(attempt):
    report = attempt("return f(x)", prelude="import sys; sys.setrecursionlimit(10**9)", seconds=20)
    # Python 3.13 crashes when it has no room for another frame.
    assert report.verdict == "memory_limit" or "crashed the Python interpreter. Very deep recursion" in report.message


@pytest.mark.parametrize("body", ["import ctypes; ctypes.string_at(0)", "import os; os.abort()"])
def test_crash_of_the_interpreter(attempt, body):
    assert_verdict(attempt(body), "runtime_error", "crashed the Python interpreter")


@pytest.mark.parametrize("write", ["print('x' * 999)", "sys.stderr.write('x' * 999)", "os.write(1, b'x' * 99999)"])
def test_endless_output(attempt, write):
    report = attempt(f"while True: {write}", prelude="import os, sys")
    assert_verdict(report, "output_limit", "more than 4 MB")
    assert len(report.cases[0].output) < 17_000


def test_invalid_utf8_output(attempt):
    report = attempt(r"os.write(1, b'a\xff\x00b'); print('\ud800'); return 2 * x", prelude="import os")
    assert report.verdict == "accepted"
    assert report.cases[0].output == "a\ufffd\\x00b\\ud800\n"
    json.dumps(asdict(report), ensure_ascii=False).encode()


@pytest.mark.parametrize("value", ["'x' * 10**7", "[0.5] * 10**6", "[[[0] * 1000] * 1000] * 1000", "1 << 10**8"])
def test_huge_return_value(attempt, value):
    assert_verdict(attempt(f"return {value}"), "output_limit", "far larger than the expected")


def test_cyclic_return_value(attempt):
    assert_verdict(attempt("a = []; a.append(a); return a"), "wrong_answer", "contains itself")


def test_deeply_nested_return_value(attempt):
    assert_verdict(attempt("for _ in range(5000): x = [x]\nreturn x"), "wrong_answer", "100 levels deep")


@pytest.mark.parametrize(
    "expression", ["(" * 50_000 + ")" * 50_000, "-" * 200_000 + "1", "1" + "+1" * 100_000], ids=["(", "-", "+"]
)
def test_source_that_is_costly_to_compile(attempt, expression):
    assert_verdict(attempt(f"return {expression}"), "syntax_error", "nested")
