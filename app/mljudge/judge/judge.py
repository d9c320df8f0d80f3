"""The judge's front door: one method for each thing that a learner can ask."""

import logging
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from typing import TypeVar

from cachetools import LRUCache, cached

from mljudge.content import bundled
from mljudge.domain.errors import BrokenProblem, TooLarge, Unavailable
from mljudge.domain.imports import required_packages
from mljudge.domain.problem import UNSTATED, Case, Limits, Problem
from mljudge.domain.report import ALL_FEEDBACK, MAX_SOURCE_BYTES, CellResult, Feedback, Report, Verdict
from mljudge.judge import explain
from mljudge.judge.diagnosis import find_counterexample, named_mistake
from mljudge.judge.display import show_expected, show_input
from mljudge.judge.execution import (
    Execution,
    calls_for,
    execute,
    failure_detail,
    job_for,
    next_runtime,
    perform,
    run_to_completion,
    runtime_for,
)
from mljudge.judge.generation import is_plain
from mljudge.judge.grading import PASSED, Grade, behaviour, failures, grade
from mljudge.judge.reporting import build_report, shown_case, with_bonus_note
from mljudge.judge.suite import Suite, result_allowance
from mljudge_sandbox import Call, Job, Raised, Returned, Sandbox, SandboxError
from mljudge_sandbox.probe import probe

log = logging.getLogger(__name__)
T = TypeVar("T")

_ATTEMPTS = 5  # more than the spare children, which may all have been killed at once
_CACHE_BYTES = 1 << 30
_SUITE_OVERHEAD_BYTES = 1 << 18
_DEFAULT_LIMITS = Limits()
_OUR_FAULT = "This is not your fault, and it costs you nothing."


@contextmanager
def open_judge(private: Iterable[str | os.PathLike[str]] = (), warm: Iterable[str] = ()) -> Iterator["Judge"]:
    """Raises Unavailable, with the mend, unless every protection is seen to hold.

    The `warm` runtimes start loading now, so that the first code to need one does not wait.
    """
    with ExitStack() as stack:
        try:
            sandbox = stack.enter_context(Sandbox([bundled.PROBLEMS, bundled.LESSONS, *private]))
            for runtime in warm:
                sandbox.template(runtime)
            failed = [finding for finding in probe(sandbox) if not finding.held]
        except SandboxError as error:
            raise Unavailable(str(error)) from error
        if failed:
            faults = " ".join(f"{finding.protection}: does not hold. {finding.mend}" for finding in failed)
            raise Unavailable(f"The sandbox is not safe on this machine. {faults}")
        yield Judge(sandbox)


class Judge:
    """Blocking, and safe to share between threads. Our own faults come back as the verdict `judge_error`."""

    def __init__(self, sandbox: Sandbox) -> None:
        self.sandbox = sandbox
        suites: LRUCache[str, Suite] = LRUCache(
            _CACHE_BYTES, lambda suite: min(suite.size_bytes + _SUITE_OVERHEAD_BYTES, _CACHE_BYTES // 2)
        )
        once = cached(suites, key=lambda problem: problem.version, condition=threading.Condition())
        self._suite = once(lambda problem: Suite(sandbox, problem))

    def suite(self, problem: Problem) -> Suite:
        """Raises BrokenProblem."""
        return self._suite(problem)

    def submit(self, problem: Problem, source: str, feedback: Feedback = ALL_FEEDBACK) -> Report:
        return _guarded(source, lambda: self._submit(problem, source, feedback), _error_report)

    def run(self, problem: Problem, source: str) -> Report:
        """The examples only."""
        count = len(problem.examples)
        return _guarded(source, lambda: self._judge(self.suite(problem), source, count)[0], _error_report)

    def run_custom(self, problem: Problem, source: str, case: Case, feedback: Feedback = ALL_FEEDBACK) -> Report:
        """The learner's own input, beside the solution's value. A learner's script never meets the solution."""
        return _guarded(source, lambda: self._run_custom(problem, source, case, feedback), _error_report)

    def run_cell(
        self, source: str, packages: Sequence[str] = ("numpy",), limits: Limits = _DEFAULT_LIMITS
    ) -> CellResult:
        return _guarded(
            source,
            lambda: self._run_cell(source, packages, limits),
            lambda message: CellResult(Verdict.JUDGE_ERROR, message=message),
        )

    def _submit(self, problem: Problem, source: str, feedback: Feedback) -> Report:
        suite = self.suite(problem)
        report, execution, job = self._judge(suite, source, len(suite.cases), feedback)
        if report.verdict not in (Verdict.WRONG_ANSWER, Verdict.RUNTIME_ERROR):
            return report
        failed = failures(execution.outcomes, (case.verdict for case in report.cases))
        examples_pass = all(case.verdict == Verdict.ACCEPTED for case in report.cases if not case.hidden)
        mistake = counterexample = None
        try:
            mistake = named_mistake(suite, failed)
            if feedback.counterexample and examples_pass:
                counterexample = find_counterexample(self.sandbox, suite, execution.runtime, job)
        except BrokenProblem as error:  # the verdict stands without them
            log.warning("No diagnosis for %s: %s", problem.slug, error)
        return replace(report, mistake=mistake, counterexample=counterexample, behaviour=behaviour(failed))

    def _judge(
        self, suite: Suite, source: str, count: int, feedback: Feedback = ALL_FEEDBACK
    ) -> tuple[Report, Execution, Job]:
        """Judges the suite's first `count` cases, in plain Python if the code can pass there."""
        problem, examples = suite.problem, len(suite.problem.examples)
        job = job_for(source, problem.signature.name, problem.limits, suite.result_bytes)
        runtime: str | None = runtime_for(required_packages(source), problem.packages)
        wanted: dict[str, int] = {}
        while runtime:
            execution = perform(self.sandbox, runtime, job, suite.calls[:examples], suite.calls[examples:count])
            grades = grade(self.sandbox, problem, suite.cases, execution.outcomes, shown=examples)
            wanted = execution.wanted | wanted
            runtime = None if grades.count(PASSED) == count else next_runtime(execution, problem.packages)
        shown = [
            shown_case(case.name or f"Example {i + 1}", texts, source, execution, i, grades[min(i, len(grades) - 1)])
            for i, (case, texts) in enumerate(zip(problem.examples, suite.example_texts, strict=True))
        ]
        report = build_report(source, execution, grades, shown, count, feedback)
        if report.verdict == Verdict.ACCEPTED and not report.plain_python:
            report = with_bonus_note(report, problem, source, wanted)
        return report, execution, job

    def _run_custom(self, problem: Problem, source: str, case: Case, feedback: Feedback) -> Report:
        calls = calls_for(problem, [case])
        expected = None
        if case.args is not None and feedback.solution_value:
            (model,) = execute(self.sandbox, problem, problem.solution, calls).outcomes
            if isinstance(model, Returned) and is_plain(model.value):
                case = replace(case, expected=model.value)
            elif isinstance(model, Raised):
                case = replace(case, raises=model.name)
            comparable = case.raises or case.expected is not UNSTATED
            expected = show_expected(case) if comparable else f"none ({failure_detail(model)[0]})"
        job = job_for(source, problem.signature.name, problem.limits, result_allowance([case]))
        execution = run_to_completion(self.sandbox, job, problem.packages, calls)
        (outcome,) = execution.outcomes
        result: Grade | None = None
        if case.raises or case.expected is not UNSTATED or not isinstance(outcome, Returned):
            with suppress(BrokenProblem):  # the checker was not written for an input outside the constraints
                (result,) = grade(self.sandbox, problem, [case], [outcome])
        shown = shown_case("Your input", (show_input(problem, case), expected), source, execution, 0, result)
        report = build_report(source, execution, [result or PASSED], [shown], 1, feedback)
        if report.verdict != Verdict.ACCEPTED:
            return report
        return replace(
            report, message="It agrees with the model solution." if result else "It ran.", plain_python=False
        )

    def _run_cell(self, source: str, packages: Sequence[str], limits: Limits) -> CellResult:
        job = replace(job_for(source, None, limits, result_allowance([])), module_name="__main__")
        execution = run_to_completion(self.sandbox, job, packages, [Call.script("")])
        (outcome,) = execution.outcomes
        cell = CellResult(Verdict.ACCEPTED, explain.format_output(*execution.outputs[0]), cpu_ms=execution.cpu_ms)
        if isinstance(outcome, Returned):
            return cell
        if isinstance(outcome, Raised):
            traceback, line = explain.format_traceback(outcome, source), explain.valid_line(outcome, source)
            cell = replace(cell, traceback=traceback, line=line)
        message = explain.explain_failure(outcome, limits, packages)
        return replace(cell, verdict=explain.verdict_of_failure(outcome), message=message)


def _error_report(message: str) -> Report:
    return Report(verdict=Verdict.JUDGE_ERROR, message=message)


def _guarded(source: str, work: Callable[[], T], on_fault: Callable[[str], T]) -> T:
    if len(source.encode(errors="replace")) > MAX_SOURCE_BYTES:
        raise TooLarge(f"The code is larger than {MAX_SOURCE_BYTES // 1024} kB.")
    for _ in range(_ATTEMPTS):
        try:
            return work()
        except BrokenProblem as error:
            log.error("%s `mljudge check` gives the details.", error)
            return on_fault(f"{error} {_OUR_FAULT} Please tell the problem's author.")
        except SandboxError as error:
            log.warning("The sandbox failed: %s", error)
    return on_fault(f"The judge could not run your code. {_OUR_FAULT} Please try again.")
