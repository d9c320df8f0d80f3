"""Failures that a caller can act on. A learner's wrong code is never one of these: it is a Report."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal


class MLJudgeError(Exception):
    """Its text is a sentence for the user that names the cause."""


class InvalidInput(MLJudgeError):
    pass


class TooLarge(InvalidInput):
    pass


class NotSignedIn(MLJudgeError):
    pass


class Forbidden(MLJudgeError):
    pass


class NotFound(MLJudgeError):
    pass


class Conflict(MLJudgeError):
    pass


class TryLater(MLJudgeError):
    def __init__(self, message: str, retry_after_s: int = 5) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s


class TooManyRequests(TryLater):
    pass


class Unavailable(TryLater):
    pass


class BrokenProblem(MLJudgeError):
    """An author's solution, generator or checker failed.

    The text is safe to show to a learner. `detail` may quote the author's code or a hidden case, so it is not.
    """

    def __init__(self, message: str, key: str, detail: str = "", line: int | None = None) -> None:
        super().__init__(message)
        self.key = key  # the YAML key that holds the code: "solution", "generate" or "checker"
        self.detail = detail
        self.line = line  # within that code


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One fault in a file that someone wrote."""

    message: str
    file: str = ""
    line: int | None = None
    mend: str | None = None
    severity: Literal["error", "warning"] = "error"

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line) if part)
        return " ".join(part for part in (place and f"{place}:", self.message, self.mend) if part)


class InvalidContent(InvalidInput):
    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = tuple(diagnostics)
        super().__init__("\n".join(map(str, self.diagnostics)))
