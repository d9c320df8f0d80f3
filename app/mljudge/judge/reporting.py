"""Turns grades into the report that a learner reads. What a hidden case may reveal is decided here, and only here.

The verdict is that of the first case that fails, examples first. A limit or a crash leaves the later cases unreached.
"""

from collections.abc import Sequence
from dataclasses import replace

from mljudge.domain.imports import PACKAGE_OF_MODULE, first_import_line, split_lines
from mljudge.domain.problem import Problem
from mljudge.domain.report import CaseResult, Feedback, Report, Verdict, hidden_cases
from mljudge.judge.display import show
from mljudge.judge.execution import Execution
from mljudge.judge.explain import format_output, format_traceback, hidden_error_note, printable, valid_line
from mljudge.judge.grading import Grade
from mljudge_sandbox import Raised, Returned, Stopped

_NO_RETURN = "Your function returned `None`. Does it end with a `return`?"
_PRINTED = "Your function printed something but returned `None`. Use `return`, not `print`, to give the answer."


def shown_case(
    name: str, texts: tuple[str, str | None], source: str, execution: Execution, index: int, grade: Grade | None
) -> CaseResult:
    """`texts` are the input and the expected value. With no grade, there was nothing to compare against."""
    if index >= len(execution.outcomes):
        return CaseResult(name, None, input=texts[0], expected=texts[1])
    outcome = execution.outcomes[index]
    output = format_output(*execution.outputs[index])
    message = grade.message if grade else None
    got = traceback = None
    if isinstance(outcome, Returned):
        got = show(outcome.value)
        if outcome.value is None and message and not (texts[1] or "").startswith("raises "):
            message = _PRINTED if output else _NO_RETURN
    elif isinstance(outcome, Raised):
        got = f"raises {outcome.name}"
        traceback = format_traceback(outcome, source) if message else None
    return CaseResult(
        name,
        grade.verdict if grade else None,
        input=texts[0],
        expected=texts[1],
        got=got and printable(got),
        message=message and printable(message),
        output=output,
        traceback=traceback,
    )


def build_report(
    source: str,
    execution: Execution,
    grades: Sequence[Grade],
    shown: list[CaseResult],
    total: int,
    feedback: Feedback,
) -> Report:
    verdicts = [grade.verdict for grade in grades]
    padded = [*verdicts, *[None] * (total - len(verdicts))]
    hidden = hidden_cases(padded[len(shown) :])
    passed = verdicts.count(Verdict.ACCEPTED)
    report = Report(
        verdict=Verdict.ACCEPTED,
        message=f"All {total} {'cases' if hidden else 'examples'} pass." if total > 1 else "It passes.",
        passed=passed,
        total=total,
        cases=shown + hidden,
        cpu_ms=round(execution.cpu_ms, 2),
        memory_mb=round(execution.memory_mb, 1),
        plain_python=passed == total and execution.runtime == "plain",
    )
    if passed == total:
        return report

    index = next(index for index, verdict in enumerate(verdicts) if verdict != Verdict.ACCEPTED)
    outcome, case = execution.outcomes[index], report.cases[index]
    message = case.message or ""
    line = valid_line(outcome, source) if isinstance(outcome, Raised) else None
    if case.hidden:
        if isinstance(outcome, Raised) and feedback.hidden_errors:
            message = hidden_error_note(outcome, source)
        elif isinstance(outcome, Stopped) and feedback.hidden_errors:
            message = grades[index].message or ""  # one of our own fixed sentences
        else:
            message, line = "", None
        message = f"The examples pass, but {case.name.lower()} fails. {message}".strip()
    elif case.verdict == Verdict.WRONG_ANSWER and len(shown) > 1:
        message = f"Example {index + 1}: {message}"
    return replace(report, verdict=verdicts[index], message=message, line=line)


def with_bonus_note(report: Report, problem: Problem, source: str, wanted: dict[str, int]) -> Report:
    """`wanted` comes from the examples alone: a line number out of a hidden case could carry its input."""
    lines = range(1, len(split_lines(source)) + 1)
    tried = [line for module, line in wanted.items() if module in PACKAGE_OF_MODULE and line in lines]
    line = tried[0] if tried else first_import_line(source)
    note = f"{f'Line {line}' if line else 'Your code'} needs NumPy. "
    note += f"A solution in plain Python earns {problem.bonus} bonus points, now or later."
    return replace(report, numpy_line=line, bonus_note=note if problem.bonus else None)
