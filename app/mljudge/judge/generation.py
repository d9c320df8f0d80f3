"""Cases that an author did not write out: inputs from the generator, and expected values from the solution."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from mljudge.domain.errors import BrokenProblem, InvalidInput
from mljudge.domain.problem import Case, Problem
from mljudge.judge.execution import calls_for, execute, failure_detail, run_tool
from mljudge_sandbox import Call, Opaque, Outcome, Raised, Returned, Sandbox

_DRIVER = """
def _generate(seed, size):
    import random
    random.seed(seed)
    return generate(random.Random(seed), size)
"""


def broken(key: str, outcome: Outcome) -> BrokenProblem:
    kind, detail, line = failure_detail(outcome)
    return BrokenProblem(f"This problem's {key.replace('generate', 'generator')} failed ({kind}).", key, detail, line)


def is_plain(value: Any) -> bool:
    if isinstance(value, dict):
        return is_plain(list(value.items()))
    if isinstance(value, list | tuple | set | frozenset):
        return set(map(type, value)) <= {int, float, str} or all(map(is_plain, value))
    return not isinstance(value, Opaque)


def generate_cases(sandbox: Sandbox, problem: Problem, sizes: Sequence[int], seed: object) -> list[Case]:
    if not problem.generate:
        return []
    calls = [Call.entry([f"{seed}/{index}", size]) for index, size in enumerate(sizes)]
    cases = []
    for outcome in run_tool(sandbox, problem, f"{problem.generate}\n{_DRIVER}", "_generate", calls):
        if not isinstance(outcome, Returned) or not is_plain(outcome.value):
            raise broken("generate", outcome)
        try:
            cases.append(_as_case(problem, outcome.value))
        except InvalidInput as error:
            raise BrokenProblem("This problem's generator gave unusable arguments.", "generate", str(error)) from error
    return cases


def _as_case(problem: Problem, value: Any) -> Case:
    if isinstance(value, str):
        return Case(script=value)
    if not isinstance(value, dict | list | tuple):
        raise InvalidInput("generate should return a dict or a list of arguments, or a script.")
    args = list(value) if isinstance(value, tuple) else value
    problem.signature.named(args)
    return Case(args=args)


def answered(problem: Problem, case: Case, outcome: Outcome) -> Case | None:
    """The case with the solution's outcome as its answer. An exception counts if a written case expects it too."""
    if isinstance(outcome, Returned) and is_plain(outcome.value):
        return replace(case, expected=outcome.value)
    if not isinstance(outcome, Raised):
        return None
    declared = {other.raises.rpartition(".")[2] for other in problem.examples + problem.tests if other.raises}
    return next((replace(case, raises=kind) for kind in outcome.kinds if kind in declared), None)


def solve(sandbox: Sandbox, problem: Problem, cases: Sequence[Case]) -> list[Case]:
    """The cases with the solution's answers, less those on which it gives none."""
    outcomes = execute(sandbox, problem, problem.solution, calls_for(problem, cases)).outcomes if cases else []
    solved = (answered(problem, case, outcome) for case, outcome in zip(cases, outcomes, strict=False))
    return [case for case in solved if case]
