"""What judging found. Values appear as Python text, cut to a readable length, so a report is always valid JSON."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from functools import lru_cache
from itertools import count
from typing import Any

MAX_SOURCE_BYTES = 256 * 1024


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    WRONG_ANSWER = "wrong_answer"
    RUNTIME_ERROR = "runtime_error"
    SYNTAX_ERROR = "syntax_error"
    TIME_LIMIT = "time_limit"
    MEMORY_LIMIT = "memory_limit"
    OUTPUT_LIMIT = "output_limit"
    JUDGE_ERROR = "judge_error"


@dataclass(frozen=True, slots=True)
class CaseResult:
    """Of a hidden case only `name` and `verdict` are set."""

    name: str
    verdict: Verdict | None  # None: not reached, or a learner's own input with nothing to compare against
    hidden: bool = False
    input: str | None = None
    expected: str | None = None
    got: str | None = None
    message: str | None = None
    output: str | None = None  # what was printed; ends with a notice if it was cut
    traceback: str | None = None  # the learner's own lines only


def hidden_cases(verdicts: Iterable[Verdict | None]) -> list[CaseResult]:
    return list(map(_hidden_case, count(1), verdicts))


@lru_cache(maxsize=4096)
def _hidden_case(number: int, verdict: Verdict | None) -> CaseResult:
    return CaseResult(f"Hidden case {number}", verdict, hidden=True)


@dataclass(frozen=True, slots=True)
class Counterexample:
    input: str  # `name = value` lines, or a script: the text that a custom run takes
    args: dict[str, Any] | None  # the same input for REST callers; None for a script or a value that JSON lacks
    expected: str
    got: str
    message: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Report:
    """All of it is safe to show to the learner, except `behaviour`."""

    verdict: Verdict
    message: str
    passed: int = 0
    total: int = 0
    cases: list[CaseResult] = field(default_factory=list)
    line: int | None = None  # of the error, for the editor to mark
    plain_python: bool = False  # accepted where no third-party package exists
    numpy_line: int | None = None  # the line that needed NumPy
    bonus_note: str | None = None  # why an accepted solution missed the bonus
    mistake: str | None = None
    counterexample: Counterexample | None = None
    cpu_ms: float | None = None  # of the examples alone, as is memory_mb
    memory_mb: float | None = None
    behaviour: str | None = None  # a digest that wrong submissions with the same outputs share; for staff


@dataclass(frozen=True, slots=True)
class Feedback:
    """What a report may reveal. Graded work can switch each off."""

    hidden_errors: bool = True  # the exception's name and line for the first failing hidden case
    counterexample: bool = True
    solution_value: bool = True  # on the learner's own input


ALL_FEEDBACK = Feedback()


@dataclass(frozen=True, slots=True)
class CellResult:
    """A run of free-standing code, such as a lesson's cell. `accepted` means that it ran to its end."""

    verdict: Verdict
    output: str = ""
    message: str | None = None
    traceback: str | None = None
    line: int | None = None
    cpu_ms: float | None = None
