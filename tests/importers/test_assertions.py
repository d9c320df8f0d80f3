import textwrap

import pytest

from mljudge.authoring.importers import humaneval, mbpp
from mljudge.domain.problem import Case


def halving(test, body="    return x / 2\n"):
    return {
        "task_id": "Sample/1",
        "prompt": 'def twice(x):\n    return 2 * x\n\ndef halve(x):\n    """Half.\n    >>> halve(4)\n    2\n    """\n',
        "entry_point": "halve",
        "canonical_solution": body,
        "test": "METADATA = {}\n\ndef check(candidate):\n" + textwrap.indent(textwrap.dedent(test), "    "),
    }


def task(code, *tests, **more):
    return {"task_id": 7, "text": "Do a*b*c.", "code": code, "test_setup_code": "", "test_list": tests} | more


def test_loops_and_computed_answers_become_values(imported):
    problem = imported(
        humaneval,
        halving("""
            assert True, "always"
            assert 3 * 2 == candidate(twice(6)) and candidate(0) == 0
            for str in range(1, 3):
                half = candidate(str)
                assert abs(half - str / 2) < 1e-3, candidate(str)
        """),
    )
    pairs = [(case.args["x"], case.expected) for case in problem.examples + problem.tests]
    assert pairs == [(12, 6), (0, 0), (1, 0.5), (2, 1)]
    assert problem.compare.atol == 1e-3
    assert ">>> halve(4)" in problem.statement
    assert "x / 2" not in problem.starter


def test_an_assertion_with_many_answers_becomes_a_checker(imported, judge):
    test = """
        for number in (4, 9):
            root = candidate(number)
            assert abs(twice(root * root) - 2 * number) + 0 < 1e-6
    """
    problem = imported(humaneval, halving(test, "    return x ** 0.5\n"))
    assert [case.args for case in problem.examples + problem.tests] == [{"x": 4}, {"x": 9}]
    assert judge.submit(problem, "def halve(x): return -x ** 0.5").verdict == "accepted"
    assert judge.submit(problem, "def halve(x): return x / 2").verdict == "wrong_answer"
    assert judge.submit(problem, "def halve(x): return 'two'").verdict == "wrong_answer"


@pytest.mark.parametrize("wrong", ["{2: 5, 8: 4, 6: 3}", "{2: 1, 8: 2, 6: 3}", "{2: 1, 8: 4, 6: 9}"])
def test_a_checker_keeps_every_assertion(imported, judge, wrong):
    test = "assert candidate(2) == 1\nassert candidate(8) in (4, -4)\nassert candidate(6) < candidate(4 * 2)"
    problem = imported(humaneval, halving(test))
    assert judge.submit(problem, "def halve(x): return {2: 1, 8: 4, 6: 0}[x]").verdict == "accepted"
    assert judge.submit(problem, f"def halve(x): return {wrong}[x]").verdict == "wrong_answer"


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        ("assert candidate(2) == 1\nassert candidate(4) == 3", "expected `3`, but got `2.0`. the input: x = 4"),
        ("assert candidate('a') == 1", "typeerror"),
        ("xs = [1]\ncandidate(xs)\nassert xs == []", "outside an assertion"),
        ("assert candidate(2) == 1\nassert twice(1) == 2", "`assert twice(1) == 2` does not call"),
        ("assert candidate(2) == 1\nif False:\n    assert candidate(4) == 2", "never reaches"),
        ("assert True", "asserts nothing"),
        ("assert candidate(2) ==", "not valid python"),
        ("assert candidate(2) == 1\nreturn", "syntaxerror"),
        ("assert candidate(2) != 7", "starter already passes"),
    ],
)
def test_what_cannot_be_kept_is_set_aside(attempt, test, cause):
    result = attempt(humaneval, halving(test))
    assert not result.yaml
    assert cause in result.cause.lower()


def test_imported_code_runs_only_in_the_sandbox(attempt, tmp_path):
    write = f"open({str(tmp_path / 'trace')!r}, 'w')"
    for record in (
        task(f"{write}\ndef f(): return 1", "assert f() == 1"),
        task("def f(): 1", f"assert f() == {write}"),
    ):
        assert "Error" in attempt(mbpp, record).cause
    assert not (tmp_path / "trace").exists()


@pytest.mark.parametrize(
    "value",
    ["(1, (2,))", "{3, 'a'}", "{(1, 2): [None]}", "7 ** 90", "-1 - 2j", "'No'", "'\\t é\\x00'", "b'a'", "1e999"],
)
def test_values_that_yaml_lacks_survive(imported, value):
    problem = imported(
        mbpp, task("def shown(x):\r\n\treturn repr(x), x ", f"assert shown({value})==(repr({value}), {value}) ")
    )
    assert problem.examples[0].args == {"x": eval(value)}


def test_the_entry_comes_from_the_assertions(imported):
    code = "import re\ndef sum(a, b=1):\n return helper(a) + b\ndef helper(a):\n return len(re.findall('\\d', a))"
    tests = "assert sum('a1') == 2,0", "assert int(sum('', b=3)) == 3"
    problem = imported(mbpp, task(code, *tests, challenge_test_list=["assert sum('12', 2) == 4"]))
    assert problem.starter == "def sum(a, b=1):\n    ...\n"
    assert problem.tests == (Case(script="int(sum('', b=3))\n", expected=3), Case({"a": "12", "b": 2}, expected=4))
    assert problem.statement == r"Do a\*b\*c."


def test_objects_are_built_by_a_script_from_a_given_class(imported, judge):
    code = "class Link:\n  next = None\ndef size(link):\n  return 1 + size(link.next) if link else 0"
    setup = "one = Link()\r\ntwo = Link()\r\ntwo.next = Link()"
    problem = imported(mbpp, task(code, "assert size(two) == 2", "assert size(one) == 1", test_setup_code=setup))
    assert problem.examples[0].script == "two = Link()\ntwo.next = Link()\nsize(two)\n"
    assert judge.submit(problem, problem.starter.replace("...", "return 2 if link.next else 1")).verdict == "accepted"


def test_the_sanitized_form(imported):
    code = "import re\ndef f(x):\n  return re.match('a', x) if x in 'ab' else list(x) if x == 'cd' else 0.3333"
    tests = ["assert f('a')", "assert not f('b')", "assert set(f('cd')) == set('dc')"]
    tests.append("assert math.isclose(f('e'), 1 / 3, rel_tol=0.001)")
    record = {"task_id": 1, "prompt": "Do.", "code": code, "test_imports": ["import math"], "test_list": tests}
    problem = imported(mbpp, record)
    assert [(case.script, case.expected) for case in problem.examples + problem.tests] == [
        ("bool(f('a'))\n", True),
        ("bool(f('b'))\n", False),
        ("set(f('cd'))\n", {"c", "d"}),
        (None, 1 / 3),
    ]
    assert problem.compare.rtol == 0.001


def test_an_answer_that_is_an_object_is_compared_as_text(imported):
    code = "import datetime\ndef day(n):\n  return datetime.date(2020, 1, n)"
    problem = imported(mbpp, task(code, "assert day(2) == datetime.date(2020, 1, 2)"))
    assert problem.examples == (Case(script="repr(day(2))\n", expected="datetime.date(2020, 1, 2)"),)


def test_packages_follow_the_solution(imported):
    assert imported(mbpp, task("def f(): return 1", "assert f() == 1")).packages == ()
    problem = imported(mbpp, task("import numpy\ndef f(): return numpy.sign(2)", "assert f() == 1"))
    assert (problem.packages, problem.bonus) == (("numpy",), 0)
