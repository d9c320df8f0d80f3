"""Outcomes against what the cases expect."""

import hashlib
from collections.abc import Iterable, Sequence
from math import inf
from typing import Any, NamedTuple

from mljudge.domain.errors import BrokenProblem
from mljudge.domain.problem import Case, Comparison, Problem
from mljudge.domain.report import Verdict
from mljudge.judge.compare import difference, in_form_of, matches, same_form
from mljudge.judge.display import show
from mljudge.judge.execution import run_tool
from mljudge.judge.explain import explain_failure, verdict_of_failure
from mljudge.judge.generation import broken, is_plain
from mljudge_sandbox import Call, Outcome, Raised, Returned, Sandbox, Stop, Stopped

_MAX_SENTENCE = 1000
_DRIVER = """
def _check(args, actual, expected):
    result = check(args, actual, expected)
    if isinstance(result, tuple):  # (False, "why") would count as true
        raise TypeError("check returned a tuple; return True, False or a sentence")
    return result if isinstance(result, str) else None if result is None else bool(result)
"""


class Grade(NamedTuple):
    verdict: Verdict
    message: str | None = None


PASSED = Grade(Verdict.ACCEPTED)
_WRONG = Grade(Verdict.WRONG_ANSWER)
_UNCHECKED = Grade(Verdict.WRONG_ANSWER, "Not checked.")  # the checker failed, but an earlier case had decided


def grade(
    sandbox: Sandbox, problem: Problem, cases: Sequence[Case], outcomes: Sequence[Outcome], shown: float = inf
) -> list[Grade]:
    """One for each outcome. Past the first `shown`, a wrong value may go without its sentence.

    Raises BrokenProblem if the checker fails on a well-formed answer that would decide.
    """
    grades = []
    for_checker = {}
    for index, (case, outcome) in enumerate(zip(cases, outcomes, strict=False)):
        if problem.compare.checker and not case.raises and isinstance(outcome, Returned) and is_plain(outcome.value):
            for_checker[index] = (case, outcome.value)
            grades.append(_UNCHECKED)
        elif index >= shown and not case.raises and isinstance(outcome, Returned):
            grades.append(PASSED if matches(outcome.value, case.expected, problem.compare) else _WRONG)
        else:
            grades.append(_grade_one(problem, case, outcome))
    replies = _ask_checker(sandbox, problem, list(for_checker.values()))
    for (index, (case, actual)), reply in zip(for_checker.items(), replies, strict=False):
        try:
            grades[index] = _read_checker(problem, case, actual, reply)
        except BrokenProblem:
            if grades[:index].count(PASSED) == index:
                raise
    return grades


def _grade_one(problem: Problem, case: Case, outcome: Outcome) -> Grade:
    if isinstance(outcome, Returned):
        if case.raises:
            return Grade(Verdict.WRONG_ANSWER, f"This input should raise `{case.raises}`, but your code returned.")
        message = difference(outcome.value, case.expected, problem.compare)
        return Grade(Verdict.WRONG_ANSWER, message) if message else PASSED
    if case.raises and isinstance(outcome, Raised) and outcome.kinds:
        if case.raises.rpartition(".")[2] in outcome.kinds:
            return PASSED
        return Grade(Verdict.RUNTIME_ERROR, f"This input should raise `{case.raises}`, not `{outcome.name}`.")
    return Grade(verdict_of_failure(outcome), explain_failure(outcome, problem.limits, problem.packages))


def _checker_args(problem: Problem, case: Case) -> Any:
    """By name, unless the author writes arguments as lists."""
    if case.args is None:
        return {"script": case.script}
    named = problem.signature.named(case.args)
    return list(named.values()) if isinstance(problem.examples[0].args, list) else named


def _ask_checker(sandbox: Sandbox, problem: Problem, answers: list[tuple[Case, Any]]) -> list[Outcome]:
    if not answers:
        return []
    calls = [
        Call.entry([_checker_args(problem, case), in_form_of(actual, case.expected), case.expected])
        for case, actual in answers
    ]
    return run_tool(sandbox, problem, f"{problem.compare.checker}\n{_DRIVER}", "_check", calls)


def _read_checker(problem: Problem, case: Case, actual: Any, reply: Outcome) -> Grade:
    if isinstance(reply, Returned) and reply.value is not None:
        if reply.value is True:
            return PASSED
        sentence = reply.value[:_MAX_SENTENCE] if isinstance(reply.value, str) else None
        return Grade(Verdict.WRONG_ANSWER, sentence or "That is not a valid answer for this input.")
    # A checker cannot be expected to survive every malformed answer, and such an answer is wrong in any case.
    if not same_form(actual, case.expected) and (message := difference(actual, case.expected, problem.compare)):
        return Grade(Verdict.WRONG_ANSWER, message)
    if isinstance(reply, Returned):
        reply = Raised("TypeError", "check returned None; return True, False or a sentence")
    raise broken("checker", reply)


def failures(outcomes: Sequence[Outcome], verdicts: Iterable[Verdict | None]) -> list[Outcome]:
    """With every right answer made the same, since a case may have several, and they tell nothing of a mistake."""
    right = Returned(Verdict.ACCEPTED)
    return [right if v == Verdict.ACCEPTED else outcome for outcome, v in zip(outcomes, verdicts, strict=False)]


def alike(problem: Problem, first: Sequence[Outcome], second: Sequence[Outcome]) -> bool:
    """Whether two pieces of code behaved the same on every call."""
    return len(first) == len(second) and all(_same(a, b, problem.compare) for a, b in zip(first, second, strict=True))


def _same(first: Outcome, second: Outcome, rules: Comparison) -> bool:
    if isinstance(first, Returned) and isinstance(second, Returned):
        return matches(first.value, second.value, rules)
    if isinstance(first, Raised) and isinstance(second, Raised):
        return first.name == second.name
    return first == second and first != Stopped(Stop.GARBLED)


def behaviour(outcomes: Sequence[Outcome]) -> str:
    """A digest that is the same for code with the same outputs, to five significant digits."""
    digest = hashlib.blake2b(digest_size=8)
    for outcome in outcomes:
        if isinstance(outcome, Returned):
            text = _blurred(outcome.value)
        else:
            text = outcome.name if isinstance(outcome, Raised) else outcome.reason.name
        digest.update(text.encode(errors="replace") + b"\0")
    return digest.hexdigest()


def _blurred(value: Any) -> str:
    if isinstance(value, float) or (isinstance(value, int) and abs(value) < 1e300):
        return f"{value:.5g}" if not abs(value) < 1e-9 else "0"
    if isinstance(value, list | tuple):
        return f"[{len(value)}:{','.join(map(_blurred, value[:32]))}]"
    if isinstance(value, dict):
        return _blurred(sorted(map(_blurred, value.items())))
    return _blurred(sorted(map(_blurred, value))) if isinstance(value, set | frozenset) else show(value, 400)
