"""Why a wrong submission is wrong: a known mistake that it behaves like, and a small input that shows it."""

from collections.abc import Sequence
from dataclasses import replace

from mljudge.domain.report import Counterexample, Verdict
from mljudge.judge.display import json_args, show, show_expected, show_input
from mljudge.judge.explain import printable
from mljudge.judge.grading import alike, grade
from mljudge.judge.suite import Suite, result_allowance
from mljudge_sandbox import Job, Outcome, Raised, Returned, Sandbox

_BATCH = 8  # most faults show among the first few inputs
_SEARCH_CPU_S = 0.25


def named_mistake(suite: Suite, failed: Sequence[Outcome]) -> str | None:
    known = zip(suite.problem.mistakes, suite.mistake_failures, strict=True)
    return next((mistake.says for mistake, theirs in known if alike(suite.problem, failed, theirs)), None)


def find_counterexample(sandbox: Sandbox, suite: Suite, runtime: str, job: Job) -> Counterexample | None:
    """In a new child, which has seen no hidden input."""
    problem, pool, calls = suite.problem, suite.pool, suite.pool_calls
    if not pool:
        return None
    job = replace(job, cpu_s=min(job.cpu_s, _SEARCH_CPU_S), result_bytes=max(job.result_bytes, result_allowance(pool)))
    with sandbox.start(runtime, job) as child:
        for batch in (slice(_BATCH), slice(_BATCH, None)):
            outcomes = child.run(calls[batch])
            grades = grade(sandbox, problem, pool[batch], outcomes)
            for case, outcome, result in zip(pool[batch], outcomes, grades, strict=False):
                if result.verdict != Verdict.ACCEPTED and isinstance(outcome, Returned | Raised):
                    got = show(outcome.value) if isinstance(outcome, Returned) else f"raises {outcome.name}"
                    return Counterexample(
                        show_input(problem, case),
                        json_args(problem, case),
                        show_expected(case),
                        printable(got),
                        printable(result.message or ""),
                    )
    return None
