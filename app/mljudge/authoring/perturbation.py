"""New inputs made by changing an author's own cases.

Only the author knows which inputs are legal, so a change keeps every property that all of their cases share: labels
stay labels, positive stays positive, and probabilities still add up to one.
"""

import ast
import math
import random
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from mljudge.domain.problem import Case, Problem

_MAX_NUMBERS = 400  # in an argument; a larger one makes a case that nobody would paste
_MAX_SEEDS = 20
_TRIES = 12
_MAX_LABELS = 3


def perturbed(problem: Problem, cases: Sequence[Case], only: str | None = None) -> list[Case]:
    """`only` names the one parameter to change."""
    rng = random.Random(0)
    cases = [case for case in cases if not case.raises]
    calls = [problem.signature.named(case.args) for case in cases if case.args is not None]
    small = [call for call in calls if len(_numbers(list(call.values()))) <= _MAX_NUMBERS][:_MAX_SEEDS]
    found = []
    for parameter in problem.signature.parameters:
        name = parameter.name
        if only not in (None, name) or not (seen := [call[name] for call in calls if name in call]):
            continue
        vary = _Variation(seen, rng)
        for call in small:
            if name in call:
                found += [Case(args=call | {name: value}) for value in vary(call[name])]
                if not parameter.required:
                    found.append(Case(args={key: value for key, value in call.items() if key != name}))
    if only is None:
        for script in [case.script for case in cases if case.script][:_MAX_SEEDS]:
            found += [Case(script=text) for text in _changed_scripts(script, rng)]
    return found


def _is_number(value: Any) -> bool:
    return type(value) in (int, float) and abs(value) < 1e300


def _numbers(value: Any) -> list[Any]:
    if isinstance(value, list | tuple):
        return [number for item in value for number in _numbers(item)]
    return [value] if _is_number(value) else []


def _rows(value: Any) -> list[Any]:
    """The innermost lists, if they hold only numbers."""
    if not isinstance(value, list | tuple):
        return []
    return [value] if all(map(_is_number, value)) else [row for item in value for row in _rows(item)]


def _symmetric(value: Any) -> bool:
    rows = _rows(value)
    return list(map(tuple, rows)) == list(zip(*rows, strict=False))


_PROPERTIES: tuple[Callable[[Any], bool], ...] = (
    lambda value: all(x >= 0 for x in _numbers(value)),
    lambda value: all(x > 0 for x in _numbers(value)),
    lambda value: all(math.isclose(sum(row), 1) for row in _rows(value) if row),
    lambda value: all(a <= b for row in _rows(value) for a, b in pairwise(row)),
    lambda value: all(sorted(row) == list(range(len(row))) for row in _rows(value)),
    _symmetric,
)


class _Variation:
    """Other values for one parameter, in keeping with those that it has in the author's cases."""

    def __init__(self, seen: list[Any], rng: random.Random) -> None:
        self._rng = rng
        self._scalars = list(dict.fromkeys(value for value in seen if isinstance(value, int | float | str)))
        self._numbers = sorted(set(_numbers(seen)))
        self._kept = [holds for holds in _PROPERTIES if all(map(holds, seen))]
        if self._numbers and self._numbers[0] >= 0 and self._numbers[-1] <= 1 and set(self._numbers) - {0, 1}:
            self._kept.append(lambda value: all(x < 1 or x in self._numbers for x in _numbers(value)))

    def __call__(self, value: Any) -> list[Any]:
        return [new for new in self._candidates(value) if new != value and all(holds(new) for holds in self._kept)]

    def _candidates(self, value: Any) -> Iterator[Any]:
        if isinstance(value, bool):
            yield not value
        elif isinstance(value, str):
            yield from self._scalars[:_TRIES]
        elif _is_number(value):
            # 0 and 1 hide too much: a term vanishes with one, and a factor with the other.
            yield from (2 if value == 0 else value + 1, value + 1, value - 1, value * 2, *self._scalars[:3])
            if isinstance(value, float):
                yield value / 2
        elif _numbers(value):
            yield from (self._redrawn(value, share) for share in (0.3, 0.6, 1) for _ in range(_TRIES // 3))

    def _redrawn(self, value: Any, share: float) -> Any:
        if isinstance(value, list | tuple):
            return type(value)(self._redrawn(item, share) for item in value)
        if not _is_number(value) or self._rng.random() > share:
            return value
        labels = len(self._numbers) <= _MAX_LABELS and set(self._numbers) <= {-1, 0, 1, 2}
        nudged = value + self._rng.choice((-1, 1))
        inside = self._numbers[0] <= nudged <= self._numbers[-1]
        return nudged if inside and not labels and self._rng.random() < 0.5 else self._rng.choice(self._numbers)


def _changed_scripts(script: str, rng: random.Random) -> Iterator[str]:
    with suppress(SyntaxError, ValueError, RecursionError):
        tree = ast.parse(script)
        numbers: list[Any] = [n for n in ast.walk(tree) if isinstance(n, ast.Constant) and _is_number(n.value)]
        for node in rng.sample(numbers, min(len(numbers), _TRIES)):
            value = node.value
            node.value = value + 1 if isinstance(value, int) else value / 2
            yield ast.unparse(tree)
            node.value = value
