"""Recognises the conditions that say "this value is that one", however they are spelled."""

import ast
from collections.abc import Callable, Iterable
from typing import NamedTuple

from mljudge.domain.problem import Comparison

_ROUNDING = {"rtol": 1e-9, "atol": 0.0}
_NUMPY = {"rtol": 1e-5, "atol": 1e-8}
_EXACT = {"rtol": 0.0, "atol": 0.0}
_FUNCTIONS = {
    **dict.fromkeys(("math.isclose", "isclose"), _ROUNDING),
    **dict.fromkeys(("np.isclose", "np.allclose"), _NUMPY),
    **dict.fromkeys(("np.array_equal", "np.testing.assert_array_equal", "np.testing.assert_equal"), _EXACT),
    "np.testing.assert_allclose": {"rtol": 1e-7, "atol": 0.0},
}
_KEYWORDS = {"rel_tol": "rtol", "abs_tol": "atol", "rtol": "rtol", "atol": "atol"}
_ABSOLUTE = ("abs", "fabs", "math.fabs", "np.abs")


class Equality(NamedTuple):
    observed: ast.expr  # involves the code under test
    answer: ast.expr  # does not
    rtol: float = 0.0
    atol: float = 0.0


def equality(condition: ast.expr, is_tested: Callable[[ast.expr], bool]) -> Equality | None:
    found = _sides(condition)
    if found is None or is_tested(found.observed) == is_tested(found.answer):
        return None
    return found if is_tested(found.observed) else found._replace(observed=found.answer, answer=found.observed)


def is_equality(condition: ast.expr) -> bool:
    return _sides(condition) is not None


def _sides(condition: ast.expr) -> Equality | None:
    match condition:
        case ast.Compare(left, [ast.Eq()], [right]) | ast.Compare(left, [ast.Is()], [ast.Constant() as right]):
            return Equality(left, right)
        case ast.Compare(
            ast.Call(function, [ast.BinOp(left, ast.Sub(), right)]),
            [ast.Lt() | ast.LtE()],
            [ast.Constant(int(bound) | float(bound))],
        ) if ast.unparse(function) in _ABSOLUTE:
            return Equality(left, right, atol=bound)
        case ast.Call(function, [left, right], keywords) if defaults := _FUNCTIONS.get(ast.unparse(function)):
            tolerances = dict(defaults)
            for keyword in keywords:
                match keyword:
                    case ast.keyword(str(name), ast.Constant(int(bound) | float(bound))) if name in _KEYWORDS:
                        tolerances[_KEYWORDS[name]] = bound
                    case _:
                        return None
            return Equality(left, right, **tolerances)
    return None


def conjuncts(condition: ast.expr) -> list[ast.expr]:
    if isinstance(condition, ast.BoolOp) and isinstance(condition.op, ast.And):
        return [part for value in condition.values for part in conjuncts(value)]
    return [condition]


def loosest(tolerances: Iterable[Equality | Comparison]) -> Comparison:
    """A problem has one tolerance, which must let through all that each of its tests did."""
    every = [Comparison(), *tolerances]
    return Comparison(max(each.rtol for each in every), max(each.atol for each in every))
