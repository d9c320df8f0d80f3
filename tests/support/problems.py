"""Small problems for tests of the judge itself."""

import uuid

from mljudge.domain.problem import Case, Problem
from mljudge.domain.signature import Parameter, Signature


def doubling(**changes):
    """`f(x)` returns `2 * x`. Its examples have x below 10, and its hidden cases above."""
    fields = {
        "slug": "doubling",
        "version": uuid.uuid4().hex,
        "title": "Doubling",
        "statement": "Double x.",
        "starter": "def f(x): ...",
        "solution": "def f(x): return 2 * x",
        "signature": Signature("f", (Parameter("x"),)),
        "examples": (Case([1], expected=2), Case([2], expected=4)),
        "tests": (Case([31337]), Case([42424])),
        "bonus": 10,
    }
    return Problem(**fields | changes)


def expecting(value, **changes):
    """`f()` should return `value`, in an example and in a hidden case."""
    case = Case([], expected=value)
    return doubling(**{"signature": Signature("f"), "examples": (case,), "tests": (case,)} | changes)


RIGHT = "def f(x): return 2 * x"
