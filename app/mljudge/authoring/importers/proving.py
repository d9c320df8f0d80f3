"""Nothing is imported until the judge has accepted its solution and refused its starter, from the YAML itself."""

import math
import warnings
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from mljudge.authoring.importers.draft import Draft, SetAside, Task, to_yaml
from mljudge.authoring.importers.reference import GENEROUS
from mljudge.authoring.proofs import HEADROOM
from mljudge.content.problems import parse_problem
from mljudge.domain.errors import BrokenProblem, MLJudgeError
from mljudge.domain.problem import Limits
from mljudge.domain.report import Verdict
from mljudge.judge import Judge
from mljudge.judge.display import show_input
from mljudge.judge.execution import execute, failure_detail
from mljudge.judge.grading import PASSED, grade
from mljudge_sandbox import Returned, SandboxError

_MAX_CAUSE = 400
_MAX_SECONDS = 60


@dataclass(frozen=True, slots=True)
class Result:
    """Either the YAML, or the cause for which there is none."""

    yaml: str = ""
    cause: str = ""
    notes: list[str] = field(default_factory=list)


def with_distinct_slugs(tasks: Iterable[Task]) -> list[Task]:
    """An underscore, which no importer puts in a slug, sets off the number of a repeat."""
    seen: Counter[str] = Counter()
    distinct = []
    for task in tasks:
        seen[task.slug] += 1
        distinct.append(task if seen[task.slug] == 1 else replace(task, slug=f"{task.slug}_{seen[task.slug]}"))
    return distinct


def import_task(judge: Judge, task: Task) -> Result:
    try:
        with warnings.catch_warnings(action="ignore"):  # parsing warns of such things as "\d" in a plain string
            draft = task.convert(judge.sandbox)
            return Result(_proved(judge, draft, task.slug), notes=draft.notes)
    except BrokenProblem as error:
        cause = f"{error} {error.detail}"
    except (SyntaxError, RecursionError) as error:  # faults that parsing alone does not find
        cause = f"Its code is not valid Python: {error}"
    except (SetAside, MLJudgeError, SandboxError, ValueError) as error:
        cause = str(error)
    return Result(cause=cause[:_MAX_CAUSE])


def _proved(judge: Judge, draft: Draft, slug: str) -> str:
    _fit_to_solution(judge, draft, slug)
    text = to_yaml(draft)
    problem = parse_problem(text, slug)
    report = judge.submit(problem, problem.solution)
    if report.verdict != Verdict.ACCEPTED:
        raise SetAside(f"The reference solution passed once, and then did not. {report.message}")
    if judge.submit(problem, problem.starter).verdict == Verdict.ACCEPTED:
        raise SetAside("The starter already passes every test.")
    return text


def _fit_to_solution(judge: Judge, draft: Draft, slug: str) -> None:
    """Runs the solution with room to spare, and gives the problem the packages and the limits that it needed."""
    problem = parse_problem(to_yaml(replace(draft, limits=GENEROUS, packages=["scikit-learn"])), slug)
    suite = judge.suite(problem)
    run = execute(judge.sandbox, problem, problem.solution, suite.calls)
    grades = grade(judge.sandbox, problem, suite.cases, run.outcomes)
    for case, outcome, result in zip(suite.cases, run.outcomes, grades, strict=False):
        if result != PASSED:
            fault = result.message if isinstance(outcome, Returned) else failure_detail(outcome)[1]
            raise SetAside(f"The reference solution fails. {fault} The input: {show_input(problem, case)}")
    if run.runtime != "plain":
        draft.packages, draft.bonus = [run.runtime], 0
    draft.limits = Limits(
        min(max(Limits().seconds, math.ceil(HEADROOM * run.cpu_ms / 1000)), _MAX_SECONDS),
        max(Limits().memory_mb, math.ceil(HEADROOM * run.memory_mb)),
    )
