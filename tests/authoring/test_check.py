import pytest

from mljudge.authoring.check import check_file, check_text
from mljudge.authoring.prose import Known
from tests.support.authoring import MSE, block, errors_of, line_of

BODY = "return sum((a - b) ** 2 for a, b in zip(y, predicted)) / len(y)"


def solving(*statements):
    return MSE.replace(BODY, "\n      ".join(statements))


def saying(statement):
    return MSE.replace("statement: Return the mean of the squared errors.\n", block("statement", statement))


def mistakes(*edits):
    return MSE + "mistakes:\n" + "".join(f"  - {{says: Number {i}, replace: {edit}}}\n" for i, edit in enumerate(edits))


def checker(body):
    return MSE + f"compare:\n  checker: |\n    def check(args, actual, expected):\n        {body}\n"


def generator(body):
    return MSE + block("generate", f"def generate(rng, size):\n    {body}")


def test_a_sound_problem_has_nothing_to_report(judge):
    text = saying("See [this](/problems/svm-hinge-loss), [that](https://example.org) and $x^2$.")
    checked = check_text(judge, text + "lesson: gradient-descent", "mse")
    assert (checked.problem.title, checked.diagnostics) == ("Mean squared error", [])


FAULTS = {
    "wrong expected": (MSE.replace("4.5", "4"), "expected: 4", "gives `4.5` on this case, which expects `4`"),
    "quoted number": (MSE.replace("4.5", "'4.5'"), "'4.5'", "Remove the quotes"),
    "solution raises": (MSE + "  - {args: [[], []]}", "[[], []]", "write `raises: ZeroDivisionError`"),
    "solution does not raise": (MSE + "  - {args: [[1], [1]], raises: E}", "raises", "expects `raises E`"),
    "solution syntax": (solving("x = 1", "return ("), "return (", "solution is not valid Python"),
    "solution's name": (MSE.replace("def mse(y, p", "def other(y, p"), "solution", "must define `mse`"),
    "solution loops": (solving("while True: pass") + "limits: {seconds: 0.05}", "{args", "gives no answer"),
    "not data": (solving("return map(abs, y)"), "{args", "<map object>"),
    "varies": (
        solving("import os", "if len(y) == 3: return os.urandom(8).hex()", BODY),
        "solution",
        "other answers when it is run again",
    ),
    "tight memory": (solving("x = b'x' * (30 << 20)", BODY) + "limits: {memory_mb: 64}", "limits", "too little"),
    "tight time": (
        solving("import time", "end = time.process_time() + 0.06", "while time.process_time() < end: pass", BODY)
        + "limits: {seconds: 0.3}",
        "limits",
        "too little",
    ),
    "starter syntax": (MSE.replace("      ...", "      return )"), "return )", "starter is not valid Python"),
    "starter's types": (MSE.replace("y: list[float]", "y: List"), "y: List", "starter cannot be loaded: NameError"),
    "starter passes": (MSE.replace("...", BODY), "starter", "already passes"),
    "numpy disagrees": (
        MSE + block("numpy_solution", "import numpy as np\ndef mse(y, p):\n    return np.var(np.subtract(y, p))"),
        "numpy_solution",
        "disagrees on example 1",
    ),
    "bonus": (solving("import numpy", BODY) + "bonus: 10", "bonus", "bonus can be earned"),
    "packages": (solving("import numpy", BODY) + "packages: []", "packages", "learners may not use"),
    "uncaught mistake": (mistakes('["(a - b)", "(b - a)"]'), "Number 0", "not caught"),
    "twin mistakes": (mistakes('["** 2", "* 2"]', '["** 2", "* 4 / 2"]'), "Number 1", "told from the one on line 14"),
    "broken mistake": (mistakes("[len, length]"), "Number 0", "does not run: NameError"),
    "generator raises": (generator("return 1 / 0"), "return 1 / 0", "ZeroDivisionError"),
    "generator's arguments": (generator("return {'z': 1}"), "generate", "no parameter 'z'"),
    "generator's input": (generator("return [[], []]"), BODY, "on a generated case"),
    "generator varies": (generator("import os; return [list(os.urandom(8))] * 2"), "generate", "other inputs each"),
    "checker raises": (checker("return missing"), "missing", "NameError"),
    "checker's tuple": (checker("return actual == expected, 'No.'"), "checker", "returned a tuple"),
    "starter's import": (
        MSE.replace("starter: |", "starter: |\n  import numpy") + "packages: []",
        "starter",
        "forbids",
    ),
    "parameters swapped": (MSE.replace("mse(y, predicted)", "mse(predicted, y)"), "solution", "another order"),
    "defaults differ": (
        MSE.replace("]) ->", "], k=1) ->").replace("mse(y, predicted)", "mse(y, predicted, k=2)"),
        "solution",
        "`k` defaults to 1 in the starter, but to 2",
    ),
    "script borrows an import": (
        MSE.replace("solution: |", "solution: |\n  import math") + "  - {script: 'mse([math.pi], [0])'}",
        "{script",
        "uses `math`, which only the solution defines",
    ),
    "script prints": (MSE + "  - {script: 'print(mse([1], [0]))'}", "{script", "no value to compare"),
    "maths": (saying("One.\n\n$\\nonsense$"), "nonsense", "does not render"),
    "maths in a hint": (MSE + "hints:\n  - Fine.\n  - $\\frac{1}$", "frac", "does not render"),
    "link": (saying("One.\n[a](/problems/svm-hinge-los)"), "[a]", "Did you mean `svm-hinge-loss`?"),
    "image": (saying("![a](plot.png)"), "![a]", "No such file"),
    "remote image": (saying("![a](https://example.org/a.png)"), "![a]", "no images from other sites"),
    "lesson": (MSE + "lesson: gradient-decent", "lesson", "Did you mean `gradient-descent`?"),
}


@pytest.mark.parametrize(("text", "at", "says"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_reported_once_with_its_line_and_mend(judge, text, at, says):
    (error,) = errors_of(judge, text)
    assert says in str(error)
    assert (error.file, error.line) == ("sample.yaml", line_of(text, at))
    assert error.mend


def test_a_checker_must_accept_the_solution_and_refuse_the_starter(judge):
    assert "Too far" in errors_of(judge, checker("return 'Too far'"))[0].message
    assert "starter already passes" in errors_of(judge, checker("return True"))[0].message


def test_a_checker_that_a_wrong_answer_can_crash_is_a_warning(judge):
    text = checker("assert abs(actual - expected) < 1e-6; return True")
    (warning,) = check_text(judge, text, "mse").diagnostics
    assert (warning.severity, warning.line) == ("warning", line_of(text, "assert"))
    assert "judge_error" in warning.message


def test_an_argument_spelt_as_in_python_is_a_warning():
    text = MSE + "  - {args: [[1], 'None']}\n  - {args: [[1], None]}"
    (warning,) = check_text(None, text, "mse").diagnostics
    assert (warning.severity, warning.line) == ("warning", line_of(text, " None]"))
    assert "Write null" in warning.mend


@pytest.mark.parametrize(("parameter", "args"), [("\u00b5", "args: {\u00b5: 1}, "), ("", "")])
def test_a_micro_sign_names_a_parameter_and_no_parameters_need_no_args(judge, parameter, args):
    code = f"starter: 'def f({parameter}): ...'\nsolution: 'def f({parameter}): return 1'"
    assert errors_of(judge, f"title: T\nstatement: S\n{code}\nexamples: [{{{args}expected: 1}}]") == []


def test_one_run_finds_every_fault(judge):
    text = mistakes("[absent, x]", '["(a - b)", "(b - a)"]').replace("4.5", "4").replace("...", BODY)
    text += "colour: red\nhints: [$\\nonsense$]\n" + block("generate", "def generate(:")
    checked = check_text(judge, text, "mse")
    places = ("starter", "expected: 4", "Number 0", "Number 1", "colour", "hints", "def generate")
    assert [error.line for error in checked.errors] == [line_of(text, place) for place in places]
    assert checked.problem is None


def test_an_uncaught_mistake_comes_with_a_case_that_catches_it(judge):
    text = mistakes('["(a - b) ** 2", "(a - b) ** 2 * (abs(a - b) != 2)"]')
    (error,) = errors_of(judge, text)
    assert errors_of(judge, text.replace("tests:", "tests:\n" + error.mend.splitlines()[-1])) == []


def test_a_track_names_real_problems_once(judge, tmp_path):
    path = tmp_path / "track.yaml"
    path.write_text("title: T\nsummary: S\nposition: 1\nproblems:\n- mse\n- msee\n- mse\n")
    unknown, twice = check_file(judge, path, Known(["mse"]))
    assert (unknown.line, unknown.mend, twice.line) == (6, "Did you mean `mse`?", 7)
