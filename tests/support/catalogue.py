"""Runs the bundled solutions in this process, to set them beside NumPy, SciPy and scikit-learn."""

import copy
import functools
import random

import numpy as np

from mljudge.content import bundled
from mljudge.content.problems import load_problem

SIZES = (2, 3, 4, 5, 6, 8, 10, 12)


@functools.cache
def problem(slug):
    return load_problem(next(bundled.PROBLEMS.rglob(f"{slug}.yaml")))


def _defined(code, name):
    namespace = {"__name__": __name__}
    exec(code, namespace)
    return namespace[name]


def solution(slug):
    """The problem's function or class."""
    return _defined(problem(slug).solution, problem(slug).signature.name)


def inputs(slug):
    """Seeded inputs from the problem's own generator."""
    generate = _defined(problem(slug).generate, "generate")
    return [generate(random.Random(seed), size) for seed, size in enumerate(SIZES * 2)]


def assert_close(actual, expected, rtol=1e-6, atol=1e-9):
    if isinstance(expected, dict):
        assert actual.keys() == expected.keys()
        actual, expected = tuple(actual[key] for key in expected), tuple(expected.values())
    if isinstance(expected, tuple):
        for a, e in zip(actual, expected, strict=True):
            assert_close(a, e, rtol, atol)
    else:
        assert np.shape(actual) == np.shape(expected)
        np.testing.assert_allclose(actual, expected, rtol=rtol, atol=atol)


def assert_agrees(slug, authority, **tolerance):
    """The solution equals `authority(**args)` on every generated input. Several results come as a tuple or a dict."""
    solve = solution(slug)
    for args in inputs(slug):
        assert_close(solve(**copy.deepcopy(args)), authority(**args), **tolerance)


def finite_differences(function, at, step=1e-6):
    """The gradient of a scalar function of one array."""
    at = np.array(at, dtype=float)
    gradient = np.zeros_like(at)
    for index in np.ndindex(at.shape):
        nudge = np.zeros_like(at)
        nudge[index] = step
        gradient[index] = (function(at + nudge) - function(at - nudge)) / (2 * step)
    return gradient
