"""Small changes to a solution, each of the kind that a learner makes by accident."""

import ast
import copy
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from mljudge.domain.problem import Case, Problem

_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Div,),
    ast.Div: (ast.Mult, ast.FloorDiv),
    ast.FloorDiv: (ast.Div,),
    ast.Mod: (ast.FloorDiv,),
    ast.Pow: (ast.Mult,),
    ast.BitAnd: (ast.BitOr,),
    ast.BitOr: (ast.BitAnd,),
    ast.Lt: (ast.LtE, ast.Gt),
    ast.LtE: (ast.Lt, ast.GtE),
    ast.Gt: (ast.GtE, ast.Lt),
    ast.GtE: (ast.Gt, ast.LtE),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
}
_PAIRS = [("min", "max"), ("minimum", "maximum"), ("argmin", "argmax"), ("any", "all"), ("floor", "ceil")]
_OPPOSITE = dict(_PAIRS) | {b: a for a, b in _PAIRS} | {"mean": "sum", "log": "log2", "log2": "log"}
_DROPPABLE = {"abs", "fabs", "sqrt", "exp", "log", "log2", "tanh", "sorted", "reversed", "set", "round", "clip"}
_CLAMPS = {"min", "max", "minimum", "maximum"}
# Smaller constants are tolerances and larger ones cap loops: a neighbouring value is as right as they are.
_MEANINGFUL = (1e-3, 101)
_SCALAR = (int, float, str, type(None))
_BRIEF = 60
_MAX_LITERAL = 10_000


@dataclass(frozen=True, slots=True)
class Mutant:
    code: str
    line: int
    change: str  # completes "A solution that …"
    parameter: str | None = None  # the one that it ignores, wholly or in part


def mutants_of(problem: Problem, written: list[Case]) -> list[Mutant]:
    """`written` are the author's cases with their expected values. The solution must parse."""
    tree = ast.parse(problem.solution)
    found = [*_whole_function(problem, tree, written), *_spliced(problem.solution, tree)]
    return list({mutant.code: mutant for mutant in found}.values())


def entry_function(problem: Problem, tree: ast.Module) -> ast.FunctionDef | None:
    """The function that takes a case's arguments: for a class, its `__init__`."""
    body = tree.body
    for name in (problem.signature.name, "__init__"):
        node = next((n for n in reversed(body) if getattr(n, "name", None) == name), None)
        if not isinstance(node, ast.ClassDef):
            break
        body = node.body
    return node if isinstance(node, ast.FunctionDef) else None


def _whole_function(problem: Problem, tree: ast.Module, written: list[Case]) -> Iterator[Mutant]:
    function = entry_function(problem, tree)
    if function is None:
        return

    def starting_with(statement: str, change: str, parameter: str | None = None) -> Mutant:
        function.body.insert(0, ast.parse(statement).body[0])
        code = f"{ast.unparse(tree)}\nfrom math import inf, nan"  # which the repr of a value may name
        del function.body[0]
        return Mutant(code, function.lineno, change, parameter)

    answered = [case for case in written if case.args is not None and not case.raises]
    calls = [problem.signature.named(case.args or {}) for case in answered]
    for name, own_name, default in _parameters(problem, function):
        given = [call[name] for call in calls if name in call]
        if not all(isinstance(value, _SCALAR) for value in given):
            continue
        values = Counter(filter(None, map(_literal, given)))
        if default:
            values[default] += len(written) - len(given)
        for value, _ in values.most_common(2):
            yield starting_with(f"{own_name} = {value}", f"ignores `{name}` and always uses {_brief(value)}", name)
        switch = re.search(rf"\b{name}: (int|bool|Literal)\b", problem.signature.text) or bool in map(type, given)
        if set(given) == {0, 1} and not switch:
            yield starting_with(f"{own_name} = int({own_name} != 0)", f"asks only whether `{name}` is 0", name)
    if answered and not problem.signature.is_class and (answer := _literal(answered[0].expected)):
        yield starting_with(f"return {answer}", f"always returns `{_brief(answer)}`")


def _literal(value: Any) -> str | None:
    with suppress(ValueError):  # an integer too long to print
        return text if len(text := repr(value)) <= _MAX_LITERAL else None
    return None


def _parameters(problem: Problem, function: ast.FunctionDef) -> Iterator[tuple[str, str, str | None]]:
    """Each parameter's name in the starter and in the solution, and its default."""
    arguments = function.args
    leading = [a.arg for a in arguments.posonlyargs + arguments.args][problem.signature.is_class :]
    defaults: dict[str, ast.expr | None] = dict(zip(reversed(leading), reversed(arguments.defaults), strict=False))
    defaults |= {a.arg: default for a, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)}
    for index, parameter in enumerate(problem.signature.parameters):
        by_position = parameter.required and not parameter.keyword_only and index < len(leading)
        own_name = leading[index] if by_position else parameter.name
        if own_name in leading or own_name in defaults:
            default = defaults.get(own_name)
            yield parameter.name, own_name, ast.unparse(default) if default else None


def _spliced(source: str, tree: ast.Module) -> Iterator[Mutant]:
    data = source.encode()  # the parser counts columns in bytes
    starts = [0, *accumulate(map(len, data.splitlines(keepends=True)))]
    for node in _mutable(tree):
        start = starts[node.lineno - 1] + node.col_offset
        end = starts[(node.end_lineno or 0) - 1] + (node.end_col_offset or 0)
        old = _brief(data[start:end].decode())
        for replacement in _replacements(node):
            new = ast.unparse(replacement)
            text = f"({new})" if isinstance(node, ast.expr) else new
            change = f"leaves out `{old}`" if new == "pass" else f"has `{_brief(new)}` for `{old}`"
            yield Mutant((data[:start] + text.encode() + data[end:]).decode(), node.lineno, change)


def _mutable(tree: ast.Module) -> Iterator[ast.expr | ast.stmt]:
    """The nodes that bear on the answer: not messages, types or the author's own checks."""
    pending: list[ast.AST] = [tree]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Raise | ast.Assert | ast.JoinedStr | ast.arg | ast.pattern):
            continue
        if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
            continue
        if isinstance(node, ast.expr | ast.stmt):
            yield node
        types = (getattr(node, "returns", None), getattr(node, "annotation", None))
        pending += reversed([child for child in ast.iter_child_nodes(node) if child not in types])


def _with(node: ast.AST, **fields: Any) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _has_arbitrary_constant(node: ast.AST) -> bool:
    values = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant))
    return any(isinstance(v, int | float) and v and not _MEANINGFUL[0] <= v < _MEANINGFUL[1] for v in values)


def _replacements(node: ast.AST) -> Iterator[ast.AST]:
    match node:
        case ast.BinOp(left, op, right):
            yield from (_with(node, op=other()) for other in _OPERATORS.get(type(op), ()))
            yield left
            if isinstance(op, ast.Add | ast.Mult):
                yield right
        case ast.AugAssign(op=op):
            yield from (_with(node, op=other()) for other in _OPERATORS.get(type(op), ())[:1])
            yield ast.Pass()
        case ast.Compare(ops=ops):
            for i, comparison in enumerate(ops):
                # Against a tolerance, `<` and `<=` are equally right.
                for other in _OPERATORS[type(comparison)][-1 if _has_arbitrary_constant(node) else 0 :]:
                    yield _with(node, ops=[*ops[:i], other(), *ops[i + 1 :]])
        case ast.BoolOp(op, values):
            yield _with(node, op=ast.Or() if isinstance(op, ast.And) else ast.And())
            yield from values
        case ast.UnaryOp(ast.USub() | ast.Not(), operand):
            yield operand
        case ast.IfExp(_, body, orelse):
            yield from (body, orelse)
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value) | float(value)) if not _has_arbitrary_constant(node):
            yield ast.Constant(value * 2 if 0 < value < 1 else value + 1)
            if value >= 1:
                yield ast.Constant(value - 1)
        case ast.Call():
            yield from _changed_calls(node)
        case ast.Expr(ast.Call(func)) if ast.unparse(func) != "print":
            yield ast.Pass()
        case ast.Break() | ast.Continue():
            yield ast.Pass()


def _changed_calls(call: ast.Call) -> Iterator[ast.AST]:
    function, arguments = call.func, call.args
    name = getattr(function, "id", None) or getattr(function, "attr", "")
    if name in _OPPOSITE:
        yield _with(call, func=_with(function, id=_OPPOSITE[name], attr=_OPPOSITE[name]))
    if any(isinstance(argument, ast.Starred) for argument in arguments):
        return
    if name in _DROPPABLE:
        yield from arguments[:1]
    elif name in _CLAMPS and len(arguments) == 2:
        yield from arguments
    elif name == "len":
        yield ast.BinOp(call, ast.Sub(), ast.Constant(1))
    elif name == "range" and arguments and not _has_arbitrary_constant(call):
        stop = min(len(arguments), 2) - 1
        shorter = ast.BinOp(arguments[stop], ast.Sub(), ast.Constant(1))
        yield _with(call, args=[*arguments[:stop], shorter, *arguments[stop + 1 :]])
        if not stop:
            yield _with(call, args=[ast.Constant(1), *arguments])


def _brief(code: str) -> str:
    code = " ".join(code.split())
    return code if len(code) <= _BRIEF else f"{code[: _BRIEF // 2]} … {code[-_BRIEF // 2 :]}"
