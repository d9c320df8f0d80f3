"""Everything that is derived from one version of a problem. Each part is worked out once."""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

from mljudge.domain.problem import UNSTATED, Case, Problem
from mljudge.judge.display import show_expected, show_input
from mljudge.judge.execution import calls_for, execute
from mljudge.judge.generation import answered, broken, generate_cases, solve
from mljudge.judge.grading import failures, grade
from mljudge_sandbox import Call, Outcome, Sandbox

GENERATED_SIZES = (2, 3, 4, 5, 6, 8, 10, 12)
POOL_SIZES = (1,) * 10 + (2,) * 12 + (3,) * 10 + (4, 4, 4, 4, 5, 5, 6, 8)
_SPARE_RESULT_BYTES = 1 << 20
_RESULT_HEADROOM = 8  # a right answer in a roomier form, such as floats for booleans

T = TypeVar("T")


class Suite:
    def __init__(self, sandbox: Sandbox, problem: Problem) -> None:
        """Raises BrokenProblem if the generator or the solution fails."""
        self._sandbox = sandbox
        self._lock = threading.Lock()
        self._derived: dict[str, Any] = {}
        self.problem = problem
        self.written = len(problem.examples) + len(problem.tests)
        self.cases, self.calls = self._complete()
        self.example_texts = [(show_input(problem, c), show_expected(c)) for c in self.cases[: len(problem.examples)]]
        self.result_bytes = result_allowance(self.cases)
        self.size_bytes = sum(len(call.frame) for call in self.calls) + self.result_bytes - _SPARE_RESULT_BYTES

    def _complete(self) -> tuple[tuple[Case, ...], list[Call]]:
        problem = self.problem
        cases = [*problem.examples, *problem.tests, *generate_cases(self._sandbox, problem, GENERATED_SIZES, "hidden")]
        calls = calls_for(problem, cases)
        unstated = [index for index, case in enumerate(cases) if case.expected is UNSTATED and not case.raises]
        wanted = [calls[index] for index in unstated]
        outcomes = execute(self._sandbox, problem, problem.solution, wanted).outcomes if wanted else []
        for index, outcome in zip(unstated, outcomes, strict=False):
            case = answered(problem, cases[index], outcome)
            if case is None or (case.raises and index < self.written):  # a written case must say that it raises
                error = broken("solution", outcome)
                error.detail += f", on {self.label(index)}: {show_input(problem, cases[index])[:400]}"
                raise error
            cases[index] = case
        return tuple(cases), calls

    def label(self, index: int) -> str:
        """Names a case for its author."""
        examples = len(self.problem.examples)
        if index < examples:
            return f"example {index + 1}"
        return f"test {index - examples + 1}" if index < self.written else "a generated case"

    def _once(self, name: str, derive: Callable[[], T]) -> T:
        with self._lock:
            if name not in self._derived:
                self._derived[name] = derive()
            value: T = self._derived[name]
            return value

    @property
    def mistake_outcomes(self) -> list[list[Outcome]]:
        problem = self.problem
        return self._once(
            "mistakes", lambda: [execute(self._sandbox, problem, m.code, self.calls).outcomes for m in problem.mistakes]
        )

    @property
    def mistake_failures(self) -> list[list[Outcome]]:
        runs = self.mistake_outcomes
        return self._once("mistake_failures", lambda: list(map(self._failures, runs)))

    def _failures(self, outcomes: list[Outcome]) -> list[Outcome]:
        grades = grade(self._sandbox, self.problem, self.cases, outcomes)
        return failures(outcomes, (result.verdict for result in grades))

    @property
    def pool(self) -> list[Case]:
        """Small inputs that may be shown, smallest first. None is a hidden case or is derived from one."""
        return self._once("pool", self._fill_pool)

    @property
    def pool_calls(self) -> list[Call]:
        pool = self.pool
        return self._once("pool_calls", lambda: calls_for(self.problem, pool))

    def _fill_pool(self) -> list[Case]:
        problem = self.problem
        taken = list(map(self._identity, self.cases))
        fresh = {}
        for case in generate_cases(self._sandbox, problem, POOL_SIZES, "shown"):
            if self._identity(case) not in taken:
                fresh[show_input(problem, case)] = case
        return solve(self._sandbox, problem, [fresh[text] for text in sorted(fresh, key=len)])

    def _identity(self, case: Case) -> object:
        return (case.script or "").strip() if case.args is None else self.problem.signature.named(case.args)


def result_allowance(cases: tuple[Case, ...] | list[Case]) -> int:
    """How many bytes of values a learner's code may return for these cases."""
    expected = [case.expected for case in cases if case.expected is not UNSTATED]
    return _SPARE_RESULT_BYTES + _RESULT_HEADROOM * len(Call.entry(expected).frame)
