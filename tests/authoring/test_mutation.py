import pytest

from mljudge.authoring.check import check_text
from mljudge.authoring.mutants import mutants_of
from mljudge.authoring.perturbation import perturbed
from mljudge.content.problems import parse_problem
from mljudge.content.yaml_reader import parse_yaml
from tests.support.authoring import WEAK_HINGE, block, errors_of, line_of


def problem_text(solution, cases, more=""):
    starter = solution.strip().splitlines()[0] + " ..."
    code = block("starter", starter) + block("solution", solution)
    return f"title: T\nstatement: S\n{code}{more}examples: [{cases[0]}]\ntests:\n" + "".join(
        f"  - {case}\n" for case in cases[1:]
    )


def pasted(errors):
    return "".join(error.mend.splitlines()[-1] + "\n" for error in errors)


def hinge_generator(bias, C):
    arguments = "[[rng.randint(-3, 3)] for _ in range(size)], [rng.choice([-1, 1]) for _ in range(size)], [1.5]"
    return block("generate", f"def generate(rng, size):\n    return {arguments}, {bias}, {C}")


@pytest.mark.parametrize(
    "generator",
    ["", hinge_generator("0", "rng.randint(0, 1)"), hinge_generator("rng.randint(-2, 2)", "rng.randint(0, 4)")],
    ids=["no generator", "a generator as weak", "a good generator"],
)
def test_a_hinge_loss_with_no_bias_fails_until_the_offered_cases_are_added(judge, generator):
    text = generator + WEAK_HINGE
    errors = errors_of(judge, text, mutate=True)
    assert "ignores `bias`" in errors[0].message
    cases = [case["args"] for case in parse_yaml(pasted(errors)).data]
    assert any(case["bias"] != 0 for case in cases)
    assert any(case["C"] not in (0, 1) for case in cases)
    assert all(set(case["y"]) <= {-1, 1} and case["C"] >= 0 for case in cases)
    assert errors_of(judge, text + pasted(errors), mutate=True) == []


def test_every_kind_of_mutant_is_made():
    solution = "def f(x, k=2):\n    t = 0\n    for i in range(len(x)):\n        if x[i] < k:\n"
    solution += "            t += max(abs(x[i]) + 3, k)\n    return t"
    problem = parse_problem(problem_text(solution, ["{args: [[1]], expected: 4}"]), "f")
    mutants = mutants_of(problem, list(problem.examples))
    assert {
        "has `abs(x[i]) - 3` for `abs(x[i]) + 3`",
        "has `x[i] <= k` for `x[i] < k`",
        "has `4` for `3`",
        "has `abs(x[i])` for `abs(x[i]) + 3`",
        "has `x[i]` for `abs(x[i])`",
        "ignores `k` and always uses 2",
        "has `min(abs(x[i]) + 3, k)` for `max(abs(x[i]) + 3, k)`",
        "has `range(len(x) - 1)` for `range(len(x))`",
        "always returns `4`",
    } <= {mutant.change for mutant in mutants}


def test_a_boundary_that_no_case_touches_is_an_error_at_its_line(judge):
    text = problem_text("def f(x):\n    return x >= 3", ["{args: [1]}", "{args: [2]}", "{args: [4]}"])
    (error,) = errors_of(judge, text, mutate=True)
    assert error.line == line_of(text, "x >= 3")
    assert error.mend.endswith("- {args: {x: 3}, expected: true}")


def test_scripts_get_witnesses_too(judge):
    solution = "class Gate:\n    def opens(self, x):\n        return x >= 3"
    text = problem_text(solution, [f"{{script: Gate().opens({x})}}" for x in (2, 4)])
    assert '{script: "Gate().opens(3)", expected: true}' in pasted(errors_of(judge, text, mutate=True))


def test_a_survivor_with_no_witness_and_an_unused_parameter_are_warnings(judge):
    text = problem_text("def f(x, spare):\n    return x if x > 0 else 0", [f"{{args: [{x}, []]}}" for x in (1, -1, 3)])
    checked = check_text(judge, text, "f")
    unused, survivor = checked.diagnostics
    assert checked.errors == []
    assert "never uses its parameter `spare`" in unused.message
    assert "`x >= 0` for `x > 0`" in survivor.message


def test_endless_mutants_and_rounding_are_not_findings(judge):
    solution = "def f(x):\n    while x >= 8:\n        x -= 8\n    return x / (x + 1e-12 + 1)"
    assert errors_of(judge, problem_text(solution, [f"{{args: [{x}]}}" for x in (1, 7, 8, 21)]), mutate=True) == []


def test_integers_too_long_to_print_and_future_imports(judge):
    solution = "def f(x, k):\n    return x + k"
    text = problem_text(solution, [f"{{args: [0x{'f' * 4000}, 0]}}", "{args: [2, 0]}"])
    text = text.replace("solution: |", "solution: |\n  from __future__ import annotations")
    assert "ignores `k`" in errors_of(judge, text, mutate=True)[0].message


def test_an_answer_that_the_checker_accepts_is_no_witness(judge):
    more = "compare:\n  checker: |\n    def check(args, actual, expected):\n        return actual in args[0]\n"
    text = problem_text("def f(x):\n    return min(x)", ["{args: [[1, 2]]}", "{args: [[5, 3]]}"], more)
    checked = check_text(judge, text, "f")
    assert checked.errors == []
    assert "`max(x)` for `min(x)`" in checked.diagnostics[0].message


def test_perturbed_inputs_keep_what_the_cases_have_in_common():
    cases = ["{args: [[0.5, 0.5], [1, 4, 9], 0.25]}", "{args: [[0.25, 0.75], [2, 3], 0.5]}"]
    problem = parse_problem(problem_text("def f(p, edges, rate):\n    return 0", cases), "f")
    inputs = [case.args for case in perturbed(problem, problem.examples + problem.tests)]
    assert len(inputs) > 10
    assert all(sum(a["p"]) == 1 and a["edges"] == sorted(a["edges"]) and 0 < a["rate"] < 1 for a in inputs)
