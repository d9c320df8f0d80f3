"""A problem and its cases, as the judge sees them."""

from dataclasses import dataclass
from enum import Enum
from typing import Any, Literal

from mljudge.domain.signature import Args, Signature

Difficulty = Literal["easy", "medium", "hard"]
UpTo = Literal["order", "sign", "labels"]


class Unstated(Enum):
    """Marks a case whose author left `expected` out, since None is a value that a case may expect."""

    UNSTATED = "unstated"


UNSTATED = Unstated.UNSTATED


@dataclass(frozen=True, slots=True)
class Case:
    """One input, either `args` or a `script`, and what it should give."""

    args: Args | None = None
    script: str | None = None
    expected: Any = UNSTATED
    raises: str | None = None
    name: str | None = None
    explanation: str | None = None


@dataclass(frozen=True, slots=True)
class Comparison:
    rtol: float = 1e-6
    atol: float = 1e-9
    up_to: UpTo | None = None
    checker: str | None = None


@dataclass(frozen=True, slots=True)
class Limits:
    """CPU time for all cases together, and memory beyond the interpreter's own."""

    seconds: float = 2.0
    memory_mb: int = 256


@dataclass(frozen=True, slots=True)
class Mistake:
    """A whole wrong solution, and the sentence for a learner whose code behaves like it."""

    says: str
    code: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Problem:
    slug: str
    version: str  # a hash of the content: what is derived from a problem is cached under it
    title: str
    statement: str
    starter: str
    solution: str
    signature: Signature
    examples: tuple[Case, ...]
    tests: tuple[Case, ...] = ()
    difficulty: Difficulty = "medium"
    points: int = 50
    bonus: int = 0
    topic: str | None = None
    minutes: str | None = None
    lesson: str | None = None
    constraints: tuple[str, ...] = ()
    hints: tuple[str, ...] = ()
    packages: tuple[str, ...] = ("numpy",)
    limits: Limits = Limits()
    compare: Comparison = Comparison()
    numpy_solution: str | None = None
    generate: str | None = None
    mistakes: tuple[Mistake, ...] = ()
