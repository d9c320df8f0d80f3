"""Looks for a witness: a legal input on which some wrong code differs from the solution."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from mljudge.authoring.perturbation import perturbed
from mljudge.domain.errors import BrokenProblem
from mljudge.domain.problem import Case, Limits, Problem
from mljudge.judge.compare import matches
from mljudge.judge.display import show, show_input
from mljudge.judge.execution import calls_for, execute, job_for
from mljudge.judge.generation import generate_cases, solve
from mljudge.judge.grading import PASSED, grade
from mljudge.judge.suite import Suite
from mljudge_sandbox import Call, Outcome, Returned, Sandbox, Stopped

_SIZES = (1,) * 12 + (2,) * 16 + (3,) * 16 + (4,) * 12 + (5, 6, 7, 8) * 4
_MAX_INPUTS = 120
_NOISE = 100  # a witness differs by this many tolerances, so that rounding cannot account for it
_SLOWER = 4  # wrong code that takes this many times as long as the solution is taken to loop for ever
_LEAST_CPU_S = 0.015
_FIRST_CASES = 2  # nearly every mutant fails one of them


class Trial(NamedTuple):
    """Cases with their answers, ready to send."""

    cases: Sequence[Case]
    calls: Sequence[Call]


class Bench:
    """Runs variants of one problem's solution, in the solution's runtime and under a short limit."""

    def __init__(self, sandbox: Sandbox, suite: Suite, runtime: str, cpu_ms: float) -> None:
        self._sandbox = sandbox
        self._suite = suite
        self._runtime = runtime
        self._case_s = cpu_ms / 1000 / len(suite.cases)
        self._problem = problem = suite.problem
        rules = problem.compare
        coarse = replace(rules, rtol=max(min(rules.rtol * _NOISE, 1e-2), rules.rtol), atol=max(rules.atol * 10, 1e-7))
        self._coarse = replace(problem, compare=coarse)
        self.checker_fault: BrokenProblem | None = None  # the first that wrong code has drawn
        self.cost_s = cpu_ms / 1000
        self.written = Trial(suite.cases[: suite.written], suite.calls[: suite.written])
        self.judged = Trial(suite.cases, suite.calls)

    def passes(self, code: str, trial: Trial) -> bool:
        return self._first_failure(code, self._problem, trial) is None

    def witness(self, code: str, parameter: str | None = None) -> Case | None:
        """The smallest that is found. Code that ignores a `parameter` is also tried on new values of it."""
        found = self.differs(code, self._inputs)
        if found is None and parameter and self._problem.generate:
            found = self.differs(code, self._trial(perturbed(self._problem, self._suite.cases, only=parameter)))
        return found

    def differs(self, code: str, trial: Trial) -> Case | None:
        failure = self._first_failure(code, self._coarse, trial)
        return failure[0] if failure and not isinstance(failure[1], Stopped) else None

    def _first_failure(self, code: str, problem: Problem, trial: Trial) -> tuple[Case, Outcome] | None:
        seconds = min(_LEAST_CPU_S + _SLOWER * self._case_s * max(len(trial.cases), len(self._suite.cases)), 60)
        limits = Limits(seconds, problem.limits.memory_mb)
        with self._sandbox.start(
            self._runtime, job_for(code, problem.signature.name, limits, self._suite.result_bytes * 8)
        ) as child:
            for batch in (slice(_FIRST_CASES), slice(_FIRST_CASES, None)):
                pairs = list(zip(trial.cases[batch], child.run(trial.calls[batch]), strict=False))
                if failure := next(iter(self._failures(problem, pairs)), None):
                    return failure
        return None

    def _failures(self, problem: Problem, pairs: list[tuple[Case, Outcome]]) -> list[tuple[Case, Outcome]]:
        """A checker costs a child of its own, so it is asked only about answers that differ from the solution's."""
        doubtful = [
            (case, outcome)
            for case, outcome in pairs
            if case.raises
            or not (isinstance(outcome, Returned) and matches(outcome.value, case.expected, problem.compare))
        ]
        try:
            grades = grade(self._sandbox, problem, [case for case, _ in doubtful], [got for _, got in doubtful])
        except BrokenProblem as error:  # the checker choked on this answer, so it did not accept it
            self.checker_fault = self.checker_fault or error
            return doubtful
        return [pair for pair, result in zip(doubtful, grades, strict=True) if result != PASSED]

    @cached_property
    def _inputs(self) -> Trial:
        problem = self._problem
        if problem.generate:
            return self._trial(generate_cases(self._sandbox, problem, _SIZES, "witness"))
        return self._trial(perturbed(problem, self._suite.cases))

    def _trial(self, inputs: list[Case]) -> Trial:
        """Those inputs on which the answer is beyond doubt, smallest first."""
        problem = self._problem
        texts = {show_input(problem, case): self._by_name(case) for case in inputs}
        affordable = max(len(self._suite.cases), min(_MAX_INPUTS, int(0.25 / max(self._case_s, 1e-6))))
        ordered = sorted(texts, key=len)
        chosen = [texts[text] for text in ordered[:: len(ordered) // affordable + 1]]
        cases = [case for case in solve(self._sandbox, problem, chosen) if not (case.raises or _has_nan(case))]
        if problem.numpy_solution and cases:
            # Where two right solutions disagree, rounding decides the answer or the input is not legal.
            outcomes = execute(self._sandbox, problem, problem.numpy_solution, calls_for(problem, cases)).outcomes
            pairs = list(zip(cases, outcomes, strict=False))
            disputed = {id(case) for case, _ in self._failures(problem, pairs)}
            cases = [case for case, _ in pairs if id(case) not in disputed]
        return Trial(cases, calls_for(problem, cases))

    def _by_name(self, case: Case) -> Case:
        signature = self._problem.signature
        return case if case.args is None or signature.variadic else Case(args=signature.named(case.args))

    def alone(self, cases: Sequence[Case]) -> Trial:
        return Trial(cases, calls_for(self._problem, cases))


def _has_nan(case: Case) -> bool:
    return "nan" in show(case.expected).translate(str.maketrans("[](){},:", " " * 8)).split()
