import ast
import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mljudge.authoring.importers import deep_ml
from mljudge.authoring.importers.printed_text import agreement
from mljudge.authoring.importers.starters import mended
from mljudge.domain.problem import Case

THIRDS = "import numpy as np\n\ndef thirds(xs, shift=0):\n    return np.array(xs) / 3 + shift\n"
STARTER = "def thirds(xs: np.ndarray, shift=0):\n\t# Your code here\n"


@pytest.fixture
def question(tmp_path):
    def question(*tests, solution=THIRDS, starter=STARTER):
        folder = tmp_path / "questions" / "3_thirds"
        folder.mkdir(parents=True)
        files = {
            "meta.json": json.dumps({"id": 3, "title": "Thirds: a start", "difficulty": "Easy", "category": "Algebra"}),
            "description.md": "Divide \\( x \\) by three.\r\n",
            "learn.md": "## Division",
            "example.json": json.dumps({"input": "xs = [3]", "output": "[1.]", "reasoning": "Three thirds."}),
            "starter_code.py": starter,
            "solution.py": solution,
            "tests.json": json.dumps([{"test": test, "expected_output": output} for test, output in tests]),
        }
        for name, text in files.items():
            (folder / name).write_text(text)
        return tmp_path

    return question


def test_a_question_becomes_a_problem(imported, question, judge):
    problem = imported(deep_ml, question(("print(thirds([3, 6], shift=1).tolist())", "[2. 3.]")))
    assert (problem.title, problem.difficulty, problem.topic) == ("Thirds: a start", "easy", "Algebra")
    assert problem.examples == (Case({"xs": [3, 6], "shift": 1}, expected=[2, 3]),)
    assert all(text in problem.statement for text in ("Divide $x$ by", "Three thirds.", "## Division", "educational"))
    assert judge.submit(problem, problem.starter).verdict == "wrong_answer"
    assert judge.submit(problem, "def thirds(v, shift): return [x / 3 + shift for x in v]").verdict == "accepted"


@pytest.mark.parametrize(
    ("snippet", "output", "value"),
    [
        ("print(thirds(np.array([[3], [6]])))", "[[1.]\n [2.]]", [[1], [2]]),
        ("a = thirds([3]); print('Got', a, a.shape)", "Got array([1.]) (1,)", ["Got", [1], [1]]),
        ("a = thirds([3])\nfor _ in 'ab':\n  print(a)\n  a += 1", "[1.]\n[2.]", [[1], [2]]),
        ("a = thirds([3, 1])\nprint(f'{a[:1]} and {a[1]:.2f}')", "[1.] and 0.33", [[1], " and ", "0.33"]),
        ("try:\n  thirds([3], int('x'))\nexcept ValueError as e:\n  print(type(e))", "<class 'ValueError'>", None),
        ("import math\n    a = thirds([9])\n    print(math.sqrt(a[0] + 1))", 2, 2),
        ("thirds([-3])", "[-1]", [-1]),
    ],
)
def test_printed_expressions_become_values(imported, question, snippet, output, value):
    problem = imported(deep_ml, question(("print(thirds([0]))", "[0.]"), (snippet, output)))
    assert problem.tests[0].expected == ([output] if value is None else value)


@pytest.mark.parametrize(
    ("last", "output"),
    [
        ("print(got)", "[41.5]"),
        ("print(np.allclose(got, expected, atol=1e-3))", "True"),
        ("assert np.array_equal(expected, got), 'no'\nprint('Passed')", "Passed"),
        ("np.testing.assert_allclose(got, expected)", ""),
    ],
)
def test_answers_are_taken_out_of_scripts(imported, question, judge, last, output):
    problem = imported(deep_ml, question((f"expected = np.array([41.5])\ngot = thirds([124.5])\n{last}", output)))
    assert "41.5" not in problem.examples[0].script
    assert judge.submit(problem, "def thirds(xs): return [41.5]").verdict == "accepted"
    assert judge.submit(problem, "def thirds(xs): return [41.6]").verdict == "wrong_answer"


def test_a_rounded_output_lets_rounded_answers_pass(imported, question, judge):
    problem = imported(deep_ml, question(("print(thirds([1]))", "[0.3333]")))
    assert judge.submit(problem, "def thirds(xs): return [0.3333]").verdict == "accepted"
    assert judge.submit(problem, "def thirds(xs): return [0.333]").verdict == "wrong_answer"


def test_a_solution_may_lean_on_its_starter(imported, question):
    starter = (
        "import numpy as np\nnp.random.seed(5)\nclass Base:\n\tsize = 2\nclass Die(Base):\n\tdef roll(self):\n\n  "
    )
    solution = "class Die(Base):\n  def roll(self): return np.random.randint(99, size=self.size)"
    solution += "\n  def __repr__(_): return 'Die'"
    rolls = np.random.RandomState(5).randint(99, size=2)
    problem = imported(
        deep_ml, question(("print(Die(), Die().roll())", f"Die {rolls}"), solution=solution, starter=starter)
    )
    assert problem.examples[0].expected == ["Die", rolls.tolist()]


def test_a_solution_that_prints_is_noted(attempt, question):
    result = attempt(deep_ml, question(("thirds([3])", "one  third"), solution="def thirds(xs): print('one third')"))
    assert result.yaml
    assert result.notes == ["Test 1 compares the words that the code prints."]


def test_a_comparison_that_stays_in_the_script_is_noted(attempt, question):
    snippet = "from solution import thirds\nassert isinstance(thirds([3]), np.ndarray)\nprint(thirds([3])[0] < 2)"
    result = attempt(
        deep_ml, question((snippet, "True"), solution=f"from __future__ import annotations\n{THIRDS[19:]}")
    )
    assert "expected: true" in result.yaml
    assert result.notes == ["Test 1 makes a comparison in its script, which runs beside the learner's code."]


def test_a_starter_past_mending_is_made_anew(imported, question):
    problem = imported(deep_ml, question(("print(thirds([3]))", "[1]"), starter="def thirds(xs -> list\n"))
    assert problem.starter == "def thirds(xs, shift=0):\n    ...\n"


@pytest.mark.parametrize(
    ("test", "solution", "cause"),
    [
        (("print(thirds([1]))", "[0.34]"), THIRDS, "Test 1 expects '[0.34]', but the reference solution gives [0.333"),
        (("print(thirds([1]))", "[1]"), f"import absent\n{THIRDS}", "No module named 'absent'"),
        (("assert thirds([1])[0] < 1\nprint('ok')", "ok"), THIRDS, "asserts `thirds([1])[0] < 1`"),
        (("print(1)", "1"), THIRDS, "call nothing"),
    ],
)
def test_what_fails_is_set_aside(attempt, question, test, solution, cause):
    assert cause in attempt(deep_ml, question(test, solution=solution)).cause


@pytest.mark.parametrize(
    "starter",
    [
        "def f():",
        "def f(\n  x,\n):\n  # here\n\ndef g():\n\n",
        "class A:\n    def f(self):\n\t\tpass\n\tdef g(self):\n",
    ],
)
def test_starters_are_mended(starter):
    assert ast.unparse(ast.parse(mended(starter))).count("def ") == starter.count("def ")


@settings(max_examples=40)
@given(st.lists(st.floats(-1e6, 1e6), min_size=1, max_size=8), st.sampled_from([float, np.float32]))
def test_every_spelling_of_an_array_agrees(numbers, kind):
    array = np.array([numbers], kind)
    for text in (str(array), repr(array), str(array.tolist()), str(list(array[0]))):
        assert agreement(array.tolist(), text)
        assert not agreement((array + 50).tolist(), text)


def test_order_counts_except_in_sets_and_dicts():
    assert agreement({"a": 1, "b": {2, 3}}, "{'b': {3, 2}, 'a': 1.0}")
    assert agreement([float("nan"), -np.inf, True], "[nan -inf np.True_]")
    assert not agreement([1, 2], "[2, 1]")
    assert not agreement([1, 2], "[1, 2, 3]")
