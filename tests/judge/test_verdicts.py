"""Kinds of submission that judges often get wrong."""

import json
import math
from dataclasses import asdict

import pytest

from mljudge.domain.errors import TooLarge
from mljudge.domain.problem import Case, Comparison, Limits
from tests.support.problems import RIGHT, doubling, expecting

NUMPY = "import numpy as np\n"


@pytest.mark.parametrize(
    ("source", "expected", "verdict"),
    [
        pytest.param(NUMPY + "f = lambda: np.float32(7)", 7, "accepted", id="a NumPy scalar"),
        pytest.param(NUMPY + "f = lambda: {np.int8(1): np.True_}", {1: True}, "accepted", id="NumPy keys"),
        pytest.param(NUMPY + "f = lambda: np.array(7.0)", 7, "accepted", id="an array with no axes"),
        pytest.param(NUMPY + "f = lambda: [np.eye(1), np.str_('a')]", [[[1]], "a"], "accepted", id="nested arrays"),
        pytest.param(NUMPY + "f = lambda: np.ma.masked", 0, "wrong_answer", id="a masked value"),
        pytest.param(NUMPY + "f = lambda: np.ma.array([1], mask=[1])", [1], "wrong_answer", id="a masked item"),
        pytest.param(NUMPY + "f = lambda: np.ma.array([1], mask=[0])", [1], "accepted", id="nothing masked"),
        pytest.param(NUMPY + "f = lambda: np.matrix([[1, 2]]).T", [[1], [2]], "accepted", id="np.matrix"),
        pytest.param("f = lambda: 14 / 2", 7, "accepted", id="a float for an integer"),
        pytest.param("f = lambda: 1 / 7", 0.14285714, "accepted", id="an unrounded answer"),
        pytest.param("f = lambda: 3e-5", 2e-5, "wrong_answer", id="small values still count"),
        pytest.param("f = lambda: ((4.0,), 1)", [[4], 1], "accepted", id="tuples for lists"),
        pytest.param(
            "import collections\nf = lambda: collections.Counter('aa')", {"a": 2}, "accepted", id="a subclass"
        ),
        pytest.param("f = lambda: -1e308", -math.inf, "wrong_answer", id="an infinite expected value"),
        pytest.param("import os\nf = lambda: os._exit(0)", None, "runtime_error", id="a clean exit with no answer"),
        pytest.param("f = lambda: bytes(1 << 33)", 7, "memory_limit", id="one huge allocation"),
        pytest.param("def f():\n  while 1: print('-' * 500)", 7, "output_limit", id="endless output"),
        pytest.param("def f(:", 7, "syntax_error", id="a syntax error"),
        pytest.param("f = lambda: 7\0", 7, "syntax_error", id="a NUL byte"),
        pytest.param("f = lambda: '\ud800'", 7, "syntax_error", id="half a surrogate pair"),
        pytest.param("", 7, "runtime_error", id="no code"),
    ],
)
def test_the_verdict(judge, source, expected, verdict):
    assert judge.submit(expecting(expected), source).verdict == verdict


def test_nan_is_wrong_and_the_report_is_valid_json(judge):
    report = judge.submit(expecting(7), "f = lambda: 1e999 - 1e999")
    assert report.verdict == "wrong_answer"
    assert json.loads(json.dumps(asdict(report), allow_nan=False))["cases"][0]["got"] == "nan"


def test_a_column_is_not_a_vector(judge):
    report = judge.submit(expecting([1, 1, 1]), NUMPY + "f = lambda: np.ones((3, 1))")
    assert (report.verdict, report.message) == ("wrong_answer", "Expected shape `(3,)`, but got shape `(3, 1)`.")


def test_an_eigenvector_may_point_either_way(judge):
    problem = expecting([0.6, -0.8], compare=Comparison(up_to="sign"))
    assert judge.submit(problem, "f = lambda: [-0.6, 0.8]").verdict == "accepted"


def test_printing_instead_of_returning_is_named(judge):
    report = judge.submit(expecting(7), "f = lambda: print(7)")
    assert (report.verdict, "Use `return`, not `print`" in report.message) == ("wrong_answer", True)


def test_chatty_but_right_is_accepted_with_its_output_cut(judge):
    report = judge.submit(expecting(7), "def f():\n  for n in range(9000): print('step', n)\n  return 7")
    assert report.verdict == "accepted"
    assert report.cases[0].output.startswith("step 0\n")
    assert report.cases[0].output.endswith("only the first 16 kB are shown.]")


def test_output_before_a_time_out_is_shown(judge):
    report = judge.submit(expecting(7, limits=Limits(0.05)), "def f():\n  print('so far')\n  while 1: pass")
    assert (report.verdict, report.cases[0].output) == ("time_limit", "so far\n")


def test_no_state_passes_between_cases(judge):
    source = """
import decimal, random, sys, numpy as np
calls = []
def f(x, memo={}):
    calls.append(1); x.append(1); memo[len(memo)] = 1
    state = [len(calls), len(x), len(memo), random.random(), np.random.rand(), decimal.getcontext().prec]
    state += [np.geterr(), sys.getrecursionlimit()]
    decimal.getcontext().prec = 3; np.seterr(all="raise"); sys.setrecursionlimit(99)
    return state
"""
    problem = doubling(solution=source, examples=(Case([[]]),) * 2, tests=(Case([[]]),) * 2)
    for report in (judge.run(problem, source), judge.submit(problem, source)):
        assert report.verdict == "accepted"
        assert report.cases[0].got == report.cases[1].got
        assert report.cases[1].got.startswith("[1, 1, 1, ")


def test_the_first_failing_case_decides(judge):
    report = judge.submit(doubling(), "def f(x): return 0 if x == 1 else bytes(1 << 33)")
    assert report.verdict == "wrong_answer"
    assert [case.verdict for case in report.cases] == ["wrong_answer", "memory_limit", None, None]


def test_a_traceback_holds_only_the_learners_lines(judge):
    source = "import statistics\ndef mean(x):\n    return statistics.mean([])\ndef f(x):\n    return mean(x)"
    report = judge.submit(doubling(), source)
    assert report.line == 3
    assert report.cases[0].traceback.startswith(
        "Line 5, in f\n    return mean(x)\nLine 3, in mean\n    return statistics.mean([])\nStatisticsError"
    )


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("def f(x): raise KeyError", "accepted"),
        ("def f(x): raise ValueError", "runtime_error"),
        ("def f(x): return 0", "wrong_answer"),
        ("raise KeyError", "runtime_error"),
    ],
)
def test_an_expected_exception(judge, source, verdict):
    problem = doubling(examples=(Case([0], raises="LookupError"),), tests=())
    assert judge.submit(problem, source).verdict == verdict


def test_a_script_tests_a_class(judge):
    problem = doubling(examples=(Case(script="a = f()\na.append(3)\na", expected=[3]),), tests=())
    assert judge.submit(problem, "class f(list): pass").verdict == "accepted"


def test_a_checker_decides_and_its_sentence_shows_for_examples_only(judge):
    checker = "def check(args, actual, expected): return actual % 2 == 0 or f'{args[0]} needs an even number.'"
    problem = doubling(compare=Comparison(checker=checker))
    assert judge.submit(problem, "f = lambda x: 0").verdict == "accepted"
    assert judge.submit(problem, "f = lambda x: 1").message == "Example 1: 1 needs an even number."
    assert judge.submit(problem, "f = lambda x: x > 9").message == "The examples pass, but hidden case 1 fails."
    assert judge.submit(problem, "f = lambda x: None").verdict == "wrong_answer"


def test_a_checker_sees_lists_and_tuples_as_the_expected_value_has_them(judge):
    checker = "def check(args, actual, expected): return sorted(actual['pairs']) == expected['pairs']"
    problem = expecting({"pairs": [(1, 2), (3, 4)]}, compare=Comparison(checker=checker))
    assert judge.submit(problem, "f = lambda: {'pairs': ([3, 4], [1, 2])}").verdict == "accepted"


def test_a_checker_that_returns_a_tuple_accepts_nothing(judge):
    problem = doubling(compare=Comparison(checker="def check(args, actual, expected): return False, 'No.'"))
    assert judge.submit(problem, "f = lambda x: 0").verdict == "judge_error"


def test_a_checkers_crash_matters_only_where_it_would_decide(judge):
    problem = doubling(compare=Comparison(checker="def check(args, actual, expected): return expected / actual == 1"))
    assert judge.submit(problem, "f = lambda x: 3 * x * (x < 9)").verdict == "wrong_answer"
    assert judge.submit(problem, "f = lambda x: 2 * x * (x < 9)").verdict == "judge_error"
    (case,) = judge.run_custom(problem, RIGHT, Case([0])).cases
    assert (case.got, case.expected, case.verdict) == ("0", "0", None)


def test_a_generated_input_may_raise_an_exception_that_is_written_with_its_module(judge):
    source = "import statistics\nf = statistics.mean"
    cases = {"examples": (Case([[]], raises="statistics.StatisticsError"),), "tests": ()}
    problem = doubling(solution=source, generate="def generate(rng, size): return [[]]", **cases)
    assert judge.submit(problem, source).verdict == "accepted"


@pytest.mark.parametrize(
    "changes",
    [
        {"solution": "def f(x): raise KeyError(f'secret {x}')"},
        {"generate": "def generate(rng, size): raise KeyError('secret')"},
        {"compare": Comparison(checker="def check(*args): raise KeyError('secret')")},
    ],
)
def test_the_authors_fault_is_a_judge_error_that_shows_only_its_type(judge, changes):
    report = judge.submit(doubling(**changes), RIGHT)
    assert (report.verdict, "KeyError" in report.message, "secret" in repr(report)) == ("judge_error", True, False)


def test_code_over_the_limit_is_refused(judge):
    with pytest.raises(TooLarge, match="256 kB"):
        judge.submit(doubling(), "#" * 300_000)
