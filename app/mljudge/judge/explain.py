"""Failures in words that a beginner understands."""

import builtins
import re
from collections.abc import Sequence

from mljudge.domain.imports import split_lines
from mljudge.domain.problem import Limits
from mljudge.domain.report import Verdict
from mljudge_sandbox import Raised, Stop, Stopped

_STOPS = {
    Stop.TIME: (
        Verdict.TIME_LIMIT,
        "Your code ran past the limit of {seconds:g} s of CPU time. Look for a loop that never ends, or repeated work.",
    ),
    Stop.SLEEP: (
        Verdict.TIME_LIMIT,
        "Your code spent too long waiting instead of computing. Remove any `sleep`, or whatever else it waits for.",
    ),
    Stop.MEMORY: (
        Verdict.MEMORY_LIMIT,
        "Your code asked for more than the limit of {memory_mb} MB of memory. Look for a list or array that is far "
        "larger than you meant, or that grows without end.",
    ),
    Stop.OUTPUT: (
        Verdict.OUTPUT_LIMIT,
        "Your code printed more than 4 MB in one case. Look for a `print` inside a loop that never ends.",
    ),
    Stop.RESULT: (Verdict.OUTPUT_LIMIT, "Your code returned a value far larger than the expected one."),
    Stop.NESTING: (
        Verdict.WRONG_ANSWER,
        "Your code returned a value that contains itself, or is nested more than 100 levels deep.",
    ),
    Stop.EXIT: (
        Verdict.RUNTIME_ERROR,
        "Your code exited Python before it gave an answer. Use `return` to hand back the result.",
    ),
    Stop.CRASH: (
        Verdict.RUNTIME_ERROR,
        "Your code crashed the Python interpreter. Very deep recursion, or `ctypes`, can do that.",
    ),
    Stop.GARBLED: (
        Verdict.RUNTIME_ERROR,
        "Your code wrote to the channel that carries results to the judge. Use `return` to hand back the result.",
    ),
}
_CONFINED = "Code here cannot use files, the network, threads or other processes."
_ADVICE = {
    "RecursionError": "A function keeps calling itself: check that it reaches its base case.",
    "EOFError": "There is no keyboard input here: the data comes in through the function's arguments.",
    "SystemExit": "Do not exit: use `return` to hand back the result.",
    "PermissionError": _CONFINED,
    "FileNotFoundError": _CONFINED,
}
_KEEP_SIGNATURE = "Keep the starter's parameters, and the names and defaults of the optional ones."
_WRONG_ARGUMENTS = re.compile(r"\(\) (?:takes|missing|got) ")
_LIST_AS_ARRAY = re.compile(
    r"^'list' object has no attribute '(?:T|shape|ndim|size|dot|sum|mean|std|min|max|reshape|astype|flatten|tolist)'"
    r"|^unsupported operand type\(s\) for [-/@*].*'list'"
    r"|^can't multiply sequence by non-int of type 'list'"
    r"|^list indices must be integers or slices, not tuple"
)
_MISSING_MODULE = re.compile(r"No module named '(\w+)'")
_MAX_QUOTED_LINE = 200


def verdict_of_failure(outcome: Raised | Stopped) -> Verdict:
    if isinstance(outcome, Stopped):
        return _STOPS[outcome.reason][0]
    return Verdict.SYNTAX_ERROR if outcome.is_syntax else Verdict.RUNTIME_ERROR


def explain_failure(outcome: Raised | Stopped, limits: Limits, packages: Sequence[str]) -> str:
    if isinstance(outcome, Stopped):
        return _STOPS[outcome.reason][1].format(seconds=limits.seconds, memory_mb=limits.memory_mb)
    where = f" on line {outcome.line}" if outcome.line else ""
    text = printable(outcome.message).strip().partition("\n")[0][:300].rstrip(".")
    if outcome.is_syntax:
        return f"Python could not read your code{where}: {text}."
    if outcome.name == "ModuleNotFoundError" and (missing := _MISSING_MODULE.match(text)):
        offer = "NumPy, SciPy and scikit-learn" if "scikit-learn" in packages else "NumPy" if packages else None
        rest = f", and {offer}" if offer else " only"
        return f"`{missing[1]}`, imported{where}, is not available here. You can use Python's standard library{rest}."
    advice = _advice(outcome, text, packages)
    return f"`{printable(outcome.name)}`{where}{': ' if text else ''}{text}. {advice}".strip()


def _advice(outcome: Raised, text: str, packages: Sequence[str]) -> str:
    if text == "can't start new thread":
        return _CONFINED
    if _is_refused_call(outcome):
        return _KEEP_SIGNATURE
    if _LIST_AS_ARRAY.search(text):
        mend = "Convert it with `np.array(...)`, or loop over its items." if packages else "Loop over its items."
        return f"That is a plain list, not a NumPy array. {mend}"
    if packages and text == "name 'np' is not defined":
        return "Add `import numpy as np` at the top."
    return _ADVICE.get(outcome.name, "")


def _is_refused_call(outcome: Raised) -> bool:
    """The call failed before it reached a line of the code."""
    return outcome.name == "TypeError" and not outcome.places and bool(_WRONG_ARGUMENTS.search(outcome.message))


def hidden_error_note(outcome: Raised, source: str) -> str:
    """All that a hidden case may say of an exception. The child chose both parts, so both are checked here."""
    kind = getattr(builtins, outcome.name, None)
    name = f"`{outcome.name}`" if isinstance(kind, type) and issubclass(kind, BaseException) else "an exception"
    line = valid_line(outcome, source)
    advice = f" {_KEEP_SIGNATURE}" if _is_refused_call(outcome) else ""
    return f"Your code raised {name}{f' on line {line}' if line else ''}.{advice}"


def valid_line(outcome: Raised, source: str) -> int | None:
    return outcome.line if outcome.line and 0 < outcome.line <= len(split_lines(source)) else None


def format_traceback(outcome: Raised, source: str) -> str:
    lines = split_lines(source)
    parts = []
    for place in outcome.places:
        if not 0 < place.line <= len(lines):
            continue
        text = lines[place.line - 1]
        within = f", in {place.function}" if place.function not in ("", "<module>") else ""
        parts.append(f"Line {place.line}{within}\n    {text.strip()[:_MAX_QUOTED_LINE]}")
        if 0 < (column := outcome.column - len(text) + len(text.lstrip())) <= _MAX_QUOTED_LINE:
            parts.append("^".rjust(column + 4))
        if place.repeats > 1:
            parts.append(f"    [{place.repeats - 1:,} more times]")
    return printable("\n".join([*parts, f"{outcome.name}: {outcome.message}".removesuffix(": ")]))


def format_output(start: bytes, length: int) -> str:
    text = printable(start.decode(errors="replace"))
    return text if length <= len(start) else f"{text}\n[Output cut: only the first {len(start) // 1024} kB are shown.]"


def printable(text: str) -> str:
    """Without NULs and lone surrogates, which databases and UTF-8 refuse."""
    return text.encode(errors="backslashreplace").decode().replace("\0", "\\x00")
