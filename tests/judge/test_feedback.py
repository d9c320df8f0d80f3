import pytest
from hypothesis import given
from hypothesis import strategies as st

from mljudge.domain.errors import InvalidInput
from mljudge.domain.problem import Case, Comparison, Mistake
from mljudge.domain.report import Feedback
from mljudge.domain.signature import Parameter, Signature
from mljudge.judge.display import parse_input, show_input
from tests.support.problems import RIGHT, doubling

NO_BIAS = """
import numpy as np
def svm_hinge_loss(rows, labels, w, b, C=1):
    return np.dot(w, w) / 2 + C * np.clip(1 - np.array(rows).dot(w) * labels, 0, None).mean()
"""


def test_the_hinge_loss_accepts_both_model_solutions(judge, hinge):
    plain, with_numpy = judge.submit(hinge, hinge.solution), judge.submit(hinge, hinge.numpy_solution)
    assert (plain.verdict, plain.plain_python, with_numpy.verdict, with_numpy.plain_python) == (
        *("accepted", True),
        *("accepted", False),
    )
    assert plain.passed == plain.total >= 12


def test_the_hinge_loss_rejects_and_names_each_listed_mistake(judge, hinge):
    assert len(hinge.mistakes) >= 6
    for mistake in hinge.mistakes:
        report = judge.submit(hinge, mistake.code)
        assert (report.verdict, report.mistake) == ("wrong_answer", mistake.says)


def test_the_hinge_loss_rejects_another_default_for_c(judge, hinge):
    assert judge.submit(hinge, hinge.solution.replace("C=1.0", "C=2.0")).verdict == "wrong_answer"


def test_a_mistake_is_matched_on_behaviour_however_it_is_written(judge, hinge):
    report = judge.submit(hinge, NO_BIAS)
    assert "left the bias out" in report.mistake
    assert report.behaviour == judge.submit(hinge, hinge.mistakes[0].code).behaviour
    unlisted = judge.submit(hinge, NO_BIAS.replace("/ 2", "/ 3"))
    assert (unlisted.mistake, unlisted.behaviour == report.behaviour) == (None, False)


def test_a_mistake_is_named_whichever_right_answers_come_with_it(judge):
    problem = doubling(
        compare=Comparison(checker="def check(args, actual, expected): return abs(actual) == expected"),
        mistakes=(Mistake("You capped it.", "def f(x): return min(2 * x, 100)"),),
    )
    assert judge.submit(problem, "def f(x): return -2 * x if x < 50 else 100").mistake == "You capped it."


def test_the_counterexample_is_small_true_and_not_a_hidden_case(judge, hinge):
    found = judge.submit(hinge, NO_BIAS).counterexample
    assert len(found.args["X"]) == 1
    assert found.input not in [show_input(hinge, case) for case in judge.suite(hinge).cases]
    (case,) = judge.run_custom(hinge, NO_BIAS, parse_input(hinge, found.input)).cases
    assert (case.verdict, case.expected, case.got) == ("wrong_answer", found.expected, found.got)


def test_the_counterexample_may_be_an_input_that_should_raise(judge):
    problem = doubling(
        solution="def f(x): return 2 * bytes([x])[0]",
        tests=(Case([-1], raises="ValueError"),),
        generate="def generate(rng, size): return [rng.randint(-99, 99)]",
    )
    assert judge.submit(problem, RIGHT).counterexample.expected == "raises ValueError"


def test_a_generated_input_that_is_also_a_hidden_case_is_never_shown(judge):
    problem = doubling(generate="def generate(rng, size): return [31337]")
    report = judge.submit(problem, "def f(x): return 2 * x % 100")
    assert (report.verdict, report.counterexample) == ("wrong_answer", None)


def test_graded_work_can_switch_each_kind_of_feedback_off(judge):
    problem = doubling(generate="def generate(rng, size): return [rng.randint(10, 999)]")
    source, silent = "def f(x): return [0, 2, 4][x]", Feedback(False, False, False)
    assert judge.submit(problem, source).message.endswith("Your code raised `IndexError` on line 1.")
    report = judge.submit(problem, source, silent)
    assert (report.message, report.line, report.counterexample) == (
        "The examples pass, but hidden case 1 fails.",
        None,
        None,
    )
    (case,) = judge.run_custom(problem, RIGHT, Case([21]), silent).cases
    assert (case.got, case.expected, case.verdict) == ("42", None, None)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("def f(x): return [x] - [x]", "a plain list, not a NumPy array"),
        ("def f(x): return [x].shape", "a plain list, not a NumPy array"),
        ("def f(x): return np.abs(x)", "Add `import numpy as np`"),
        ("def f(): return 0", "Keep the starter's parameters"),
    ],
)
def test_a_beginners_slip_gets_advice(judge, source, advice):
    assert advice in judge.submit(doubling(), source).message


def test_a_default_that_only_a_hidden_case_relies_on_is_pointed_at(judge):
    signature = Signature("f", (Parameter("x", required=False),))
    problem = doubling(signature=signature, tests=(Case([], expected=0),))
    assert judge.submit(problem, RIGHT).message.endswith("names and defaults of the optional ones.")


def test_a_misspelt_input_is_not_taken_for_a_script():
    problem = doubling(tests=(Case(script="f(1)"),))
    assert parse_input(problem, "y = 1\nf(y)").script
    with pytest.raises(InvalidInput, match="no parameter 'y'"):
        parse_input(problem, "y = 1")


def test_a_learners_script_never_meets_the_solution(judge):
    (case,) = judge.run_custom(doubling(), "f = lambda x: 0", Case(script="f(21)")).cases
    assert (case.got, case.expected) == ("0", None)


@given(
    st.recursive(
        st.floats(allow_nan=False) | st.integers() | st.text(max_size=5) | st.none(),
        lambda inner: (
            st.lists(inner)
            | st.tuples(inner)
            | st.dictionaries(st.integers(), inner)
            | st.sets(st.integers() | st.frozensets(st.integers(), max_size=2))
        ),
        max_leaves=8,
    )
)
def test_a_shown_input_reads_back(value):
    problem = doubling()
    assert parse_input(problem, show_input(problem, Case([value]))).args == {"x": value}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = [1,", "not valid Python"),
        ("x = f(1)", "plain value"),
        ("y = 1", "no parameter 'y'"),
        ("", "needs a value"),
    ],
)
def test_a_faulty_input_names_the_cause(text, cause):
    with pytest.raises(InvalidInput, match=cause):
        parse_input(doubling(), text)
