"""Runs source on a problem's calls, in the smallest runtime that serves."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from mljudge.domain.errors import InvalidInput
from mljudge.domain.imports import PACKAGE_OF_MODULE, required_packages
from mljudge.domain.problem import Case, Limits, Problem
from mljudge_sandbox import Call, Job, Outcome, Raised, Returned, Sandbox

RUNTIMES = ("plain", "numpy", "scikit-learn")  # each holds the packages of those before it
AUTHOR_RESULT_BYTES = 256 << 20


@dataclass(slots=True)
class Execution:
    runtime: str
    outcomes: list[Outcome] = field(default_factory=list)  # shorter than the calls if the child was stopped
    outputs: list[tuple[bytes, int]] = field(default_factory=list)  # of each shown call: its start, and its length
    wanted: dict[str, int] = field(default_factory=dict)  # what the shown calls failed to import, and on which line
    tried_packages: frozenset[str] = frozenset()  # by any call
    cpu_ms: float = 0.0  # of the shown calls if there are any, as is memory_mb
    memory_mb: float = 0.0


def calls_for(problem: Problem, cases: Iterable[Case]) -> list[Call]:
    try:
        return [
            Call.script(case.script or "") if case.args is None else Call.entry(*problem.signature.bind(case.args))
            for case in cases
        ]
    except ValueError as error:
        raise InvalidInput("An argument is nested too deeply, or is not plain data.") from error


def runtime_for(needed: Iterable[str], allowed: Iterable[str]) -> str:
    ceiling = max(map(RUNTIMES.index, allowed), default=0)
    return RUNTIMES[max((rank for rank in map(RUNTIMES.index, needed) if rank <= ceiling), default=0)]


def job_for(source: str, entry: str | None, limits: Limits, result_bytes: int = AUTHOR_RESULT_BYTES) -> Job:
    return Job(source, entry, cpu_s=limits.seconds, memory_mb=limits.memory_mb, result_bytes=result_bytes)


def perform(sandbox: Sandbox, runtime: str, job: Job, shown: Sequence[Call], hidden: Sequence[Call] = ()) -> Execution:
    """All that may be shown is gathered before the first hidden input is sent."""
    execution = Execution(runtime)
    with sandbox.start(runtime, job) as child:
        for call in shown:
            if not child.ended:
                execution.outcomes += child.run([call])
                execution.outputs.append((child.output, child.output_bytes))
        if shown:
            execution.wanted = dict(child.wanted)
            execution.cpu_ms, execution.memory_mb = child.cpu_ms, child.memory_mb()
        execution.outcomes += child.run(hidden)
        if not shown:
            execution.cpu_ms, execution.memory_mb = child.cpu_ms, child.memory_mb()
        execution.tried_packages = frozenset(PACKAGE_OF_MODULE[m] for m in child.wanted if m in PACKAGE_OF_MODULE)
    return execution


def next_runtime(execution: Execution, allowed: Iterable[str]) -> str | None:
    """Where to run again, if the code reached for a package that is allowed but was not there."""
    larger = runtime_for(execution.tried_packages, allowed)
    return larger if RUNTIMES.index(larger) > RUNTIMES.index(execution.runtime) else None


def run_to_completion(
    sandbox: Sandbox, job: Job, allowed: Sequence[str], shown: Sequence[Call], hidden: Sequence[Call] = ()
) -> Execution:
    """For code with no expected values at hand: it moves up a runtime when it wanted a package and a call failed."""
    runtime = runtime_for(required_packages(job.source), allowed)
    while True:
        execution = perform(sandbox, runtime, job, shown, hidden)
        larger = next_runtime(execution, allowed)
        if not larger or all(isinstance(outcome, Returned) for outcome in execution.outcomes):
            return execution
        runtime = larger


def execute(
    sandbox: Sandbox, problem: Problem, source: str, calls: Sequence[Call], limits: Limits | None = None
) -> Execution:
    """Runs an author's version of the solution, which may use NumPy even where learners may not."""
    job = job_for(source, problem.signature.name, limits or problem.limits)
    return run_to_completion(sandbox, job, ("numpy", *problem.packages), (), calls)


def run_tool(sandbox: Sandbox, problem: Problem, source: str, entry: str, calls: Sequence[Call]) -> list[Outcome]:
    """Runs an author's generator or checker, with room to spare: its cost is not the learner's."""
    limits = Limits(max(problem.limits.seconds * 2, 5), max(problem.limits.memory_mb * 2, 512))
    return run_to_completion(sandbox, job_for(source, entry, limits), ("numpy", *problem.packages), (), calls).outcomes


def failure_detail(outcome: Outcome) -> tuple[str, str, int | None]:
    """Of an author's code: the kind of failure, which anyone may see, then its text and line, which are private."""
    if isinstance(outcome, Raised):
        return outcome.name, f"{outcome.name}: {outcome.message}", outcome.line
    kind = (
        "a value that is not plain data" if isinstance(outcome, Returned) else f"stopped: {outcome.reason.name.lower()}"
    )
    return kind, kind, None
