"""Whether a value is the expected one and, if not, where it first differs."""

import cmath
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, repeat, takewhile
from typing import Any, NamedTuple

from mljudge.domain.problem import Comparison
from mljudge.judge.display import show
from mljudge.judge.unordered import Pairing
from mljudge_sandbox import Opaque

_SEQUENCE = (list, tuple)
_SET = (set, frozenset)
_NUMBER = (int, float, complex)
_BRIEF = 60
_NEAR = 1e-2
_ITERABLE = re.compile(r"generator|map|filter|zip|range|deque|reversed|enumerate|accumulate|chain|dict_\w+|\w+iterator")


class Difference(NamedTuple):
    """`describe` is lazy, as most differences are only counted."""

    describe: Callable[[], str]
    path: tuple[Any, ...] = ()


def difference(actual: Any, expected: Any, rules: Comparison) -> str | None:
    found = _first_difference(actual, expected, rules)
    if not found:
        return None
    place = "".join(f"[{show(step, _BRIEF)}]" for step in found.path)
    sentence = found.describe()
    return f"At `{place}`: {sentence}" if place else sentence[0].upper() + sentence[1:]


def matches(actual: Any, expected: Any, rules: Comparison) -> bool:
    return _first_difference(actual, expected, rules) is None


def same_form(actual: Any, expected: Any) -> bool:
    """The same shapes, keys and kinds of finite value, whatever the values are."""
    if isinstance(expected, _SEQUENCE):
        return isinstance(actual, _SEQUENCE) and len(actual) == len(expected) and all(map(same_form, actual, expected))
    if isinstance(expected, dict):
        keyed_alike = isinstance(actual, dict) and actual.keys() == expected.keys()
        return keyed_alike and all(same_form(actual[key], value) for key, value in expected.items())
    if type(actual) is float and not cmath.isfinite(actual):
        return type(expected) is float and not cmath.isfinite(expected)
    return type(actual) is type(expected) or (type(actual) is int and type(expected) is float)


def in_form_of(actual: Any, expected: Any) -> Any:
    """With a list where `expected` has a list and a tuple where it has a tuple, so that a checker can use `==`."""
    if isinstance(actual, dict) and isinstance(expected, dict):
        return {key: in_form_of(value, expected.get(key)) for key, value in actual.items()}
    if not (isinstance(actual, _SEQUENCE) and isinstance(expected, _SEQUENCE)):
        return actual
    if not expected or {list, tuple, dict}.isdisjoint(map(type, actual)):
        return type(expected)(actual)
    return type(expected)(map(in_form_of, actual, chain(expected, repeat(expected[-1]))))


def _first_difference(actual: Any, expected: Any, rules: Comparison) -> Difference | None:
    found = _differ(actual, expected, rules)
    if found is None or rules.up_to is None:
        return found
    if rules.up_to == "sign":
        return _differ_up_to_sign(actual, expected, rules)
    if not (isinstance(expected, _SEQUENCE) and isinstance(actual, _SEQUENCE + _SET) and len(actual) == len(expected)):
        return found
    if rules.up_to == "order":
        return _differ_unordered(actual, expected, rules)
    return found if isinstance(actual, _SET) else _differ_up_to_labels(actual, expected)


def _differ(actual: Any, expected: Any, rules: Comparison) -> Difference | None:
    if isinstance(expected, _NUMBER) and isinstance(actual, _NUMBER):
        return None if _close(actual, expected, rules) else Difference(lambda: _numbers(actual, expected))
    if actual == expected and not isinstance(actual, Opaque):
        return None
    if isinstance(expected, _SEQUENCE) and isinstance(actual, _SEQUENCE):
        return _differ_in_sequence(actual, expected, rules)
    if isinstance(expected, dict) and isinstance(actual, dict):
        return _differ_in_dict(actual, expected, rules)
    if isinstance(expected, _SET) and isinstance(actual, _SET):
        if len(actual) != len(expected):
            return Difference(lambda: f"expected a set of {len(expected)} items, but got {len(actual)}.")
        return _differ_unordered(actual, expected, rules)
    if isinstance(expected, str) and isinstance(actual, str):
        return Difference(lambda: _texts(actual, expected))
    if type(actual) is type(expected):
        return Difference(lambda: f"expected `{show(expected, _BRIEF)}`, but got `{show(actual, _BRIEF)}`.")
    return Difference(lambda: f"expected {_kind(expected)}, but got {_kind(actual)}.{_advice(actual, expected)}")


def _close(actual: complex, expected: complex, rules: Comparison) -> bool:
    if actual == expected:
        return True
    if isinstance(expected, int):
        whole = isinstance(actual, int) or (isinstance(actual, float) and actual.is_integer())
        if whole or isinstance(expected, bool):
            return False
    try:
        if not (cmath.isfinite(expected) and cmath.isfinite(actual)):
            return cmath.isnan(expected) and cmath.isnan(actual)
        return abs(actual - expected) <= rules.atol + rules.rtol * abs(expected)
    except OverflowError:  # an integer beyond the range of floats
        return False


def _numbers(actual: complex, expected: complex) -> str:
    sentence = f"expected `{show(expected, _BRIEF)}`, but got `{show(actual, _BRIEF)}`."
    if isinstance(actual, float) and cmath.isnan(actual):
        return f"{sentence} NaN comes from steps such as 0 / 0, inf - inf, or the logarithm of a negative number."
    if isinstance(actual, float) and (type(expected) is float or (type(expected) is int and not actual.is_integer())):
        rounded = any(actual == round(expected, digits) for digits in range(2, 10)) and actual != 0
        if rounded or _close(actual, expected, Comparison(rtol=_NEAR, atol=0)):
            return f"{sentence} That is close, but outside the tolerance: do not round, and check any small constants."
    return sentence


def _texts(actual: str, expected: str) -> str:
    """Long texts are quoted from where they part, or both quotations could be the same."""
    alike = sum(takewhile(bool, map(str.__eq__, actual, expected)))
    start = alike if alike > _BRIEF // 2 else 0
    place = f"from index {start} on, " if start else ""
    return f"{place}expected `{show(expected[start:], _BRIEF)}`, but got `{show(actual[start:], _BRIEF)}`."


def _differ_in_sequence(actual: Sequence[Any], expected: Sequence[Any], rules: Comparison) -> Difference | None:
    if len(actual) != len(expected):
        return _shapes_differ(actual, expected)
    # Vectors whose distance is within the least of their tolerances need no loop. NaN and infinities never are.
    are_floats = {*map(type, actual), *map(type, expected)} == {float}
    if are_floats and math.dist(actual, expected) < rules.atol + rules.rtol * min(map(abs, expected)):
        return None
    for index, (mine, theirs) in enumerate(zip(actual, expected, strict=True)):
        if found := _differ(mine, theirs, rules):
            if not found.path and (isinstance(mine, _SEQUENCE) or isinstance(theirs, _SEQUENCE)):
                shapes = _shape(actual), _shape(expected)
                if all(shapes) and shapes[0] != shapes[1]:
                    return _shapes_differ(actual, expected)
            return Difference(found.describe, (index, *found.path))
    return None


def _shapes_differ(actual: Sequence[Any], expected: Sequence[Any]) -> Difference:
    def describe() -> str:
        mine, theirs = _shape(actual), _shape(expected)
        if mine and theirs:
            return f"expected shape `{theirs}`, but got shape `{mine}`."
        return f"expected {len(expected)} items, but got {len(actual)}."

    return Difference(describe)


def _shape(value: Any) -> tuple[int, ...] | None:
    """As NumPy would give it; None if the value is ragged."""
    if not isinstance(value, _SEQUENCE):
        return ()
    if {list, tuple}.isdisjoint(map(type, value)):
        return (len(value),)
    inner, *others = set(map(_shape, value))
    return None if others or inner is None else (len(value), *inner)


def _differ_in_dict(actual: dict[Any, Any], expected: dict[Any, Any], rules: Comparison) -> Difference | None:
    if missing := [key for key in expected if key not in actual]:
        return Difference(lambda: f"the key `{show(missing[0], _BRIEF)}` is missing.")
    if extra := [key for key in actual if key not in expected]:
        return Difference(lambda: f"the key `{show(extra[0], _BRIEF)}` should not be there.")
    for key, value in expected.items():
        if found := _differ(actual[key], value, rules):
            return Difference(found.describe, (key, *found.path))
    return None


def _kind(value: Any) -> str:
    if isinstance(value, _SEQUENCE):
        shape = _shape(value)
        return f"a list of shape `{shape}`" if shape else f"a list of {len(value)} items"
    if isinstance(value, Opaque):
        return f"a `{value.type_name}` object"
    if value is None or isinstance(value, bool):
        return f"`{value}`"
    noun = "number" if isinstance(value, _NUMBER) else "string" if isinstance(value, str) else type(value).__name__
    return f"the {noun} `{show(value, _BRIEF)}`"


def _advice(actual: Any, expected: Any) -> str:
    if isinstance(actual, Opaque) and _ITERABLE.fullmatch(actual.type_name) and isinstance(expected, _SEQUENCE + _SET):
        return f" Wrap it in `{'set' if isinstance(expected, _SET) else 'list'}(...)`."
    return ""


def _differ_up_to_sign(actual: Any, expected: Any, rules: Comparison) -> Difference | None:
    """A vector may be flipped as a whole. In anything larger, each vector flips by itself, and lone numbers do not."""

    def aligned(mine: Any, theirs: Any) -> Any:
        if isinstance(mine, dict) and isinstance(theirs, dict):
            return {key: aligned(value, theirs.get(key)) for key, value in mine.items()}
        if not (isinstance(mine, _SEQUENCE) and isinstance(theirs, _SEQUENCE) and len(mine) == len(theirs)):
            return mine
        if not all(isinstance(item, _NUMBER) for item in mine):
            return list(map(aligned, mine, theirs))
        flipped = [-item for item in mine]
        return mine if _differ(flipped, theirs, rules) else flipped

    if isinstance(actual, _NUMBER) and not _differ(-actual, expected, rules):
        return None
    return _differ(aligned(actual, expected), expected, rules)


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, _SEQUENCE):
        for item in value:
            yield from _leaves(item)
    else:
        yield value


def _differ_up_to_labels(actual: Sequence[Any], expected: Sequence[Any]) -> Difference | None:
    mine, theirs = list(_leaves(actual)), list(_leaves(expected))
    if _shape(actual) != _shape(expected) or len(mine) != len(theirs):
        return _shapes_differ(actual, expected)
    if odd := [label for label in mine if not isinstance(label, int | float | str | None) or label != label]:
        return Difference(lambda: f"a label should be a number or a string, but one is {_kind(odd[0])}.")
    if any(isinstance(label, dict | set) for label in theirs):
        return _differ(actual, expected, Comparison())
    first_mine: dict[Any, int] = {}
    first_theirs: dict[Any, int] = {}
    for index, (my_label, their_label) in enumerate(zip(mine, theirs, strict=True)):
        my_first = first_mine.setdefault(my_label, index)
        their_first = first_theirs.setdefault(their_label, index)
        if my_first != their_first:
            break
    else:
        return None
    other, need = (their_first, "the same label") if their_first < index else (my_first, "different labels")
    return Difference(lambda: f"items {other} and {index} should have {need}. The labels' names do not matter.")


def _differ_unordered(actual: Iterable[Any], expected: Iterable[Any], rules: Comparison) -> Difference | None:
    pairing = Pairing(actual, expected, rules, lambda mine, theirs: not _differ(mine, theirs, rules))
    missing = list(islice(pairing.missing(), 1))
    if not missing:
        return None
    return Difference(lambda: f"`{show(missing[0], _BRIEF)}` is missing. The order does not matter.")
