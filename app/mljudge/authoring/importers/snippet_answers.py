"""Takes the answers out of a snippet that holds them, since a case's script runs beside the learner's code."""

import ast
from collections.abc import Iterable
from typing import NamedTuple

from mljudge.authoring.importers import names
from mljudge.authoring.importers.comparisons import Equality, conjuncts, equality, is_equality, loosest
from mljudge.authoring.importers.draft import SetAside
from mljudge.authoring.scopes import used_names
from mljudge.domain.problem import Comparison


class Split(NamedTuple):
    """The snippet twice: where it compared a result with an answer, one prints the result and the other the answer."""

    observing: ast.Module
    answering: ast.Module
    compare: Comparison


def split_answers(tree: ast.Module, solution_names: Iterable[str], what: str) -> Split | None:
    """None if it holds no answer. Raises SetAside for an assertion that is not an equality."""
    tested = _dependents(tree, set(solution_names))
    found: list[Equality] = []

    def side(condition: ast.expr, which: str) -> ast.expr | None:
        match condition:
            case ast.Call(ast.Name("isinstance")):  # its truth is a value, and it holds no answer
                return condition
        if not (equal := equality(condition, lambda node: names.mentions(node, tested))):
            return None
        found.append(equal)
        chosen: ast.expr = getattr(equal, which)
        return chosen

    def printed(conditions: list[ast.expr], which: str) -> ast.stmt:
        sides = [side(condition, which) for condition in conditions]
        if None in sides:
            text = ast.unparse(conditions[sides.index(None)])
            raise SetAside(f"{what} asserts `{text}`, which cannot be compared outside the sandbox.")
        return ast.Expr(ast.Call(ast.Name("print", ast.Load()), [each for each in sides if each], []))

    def variant(which: str) -> ast.Module:
        def rule(node: ast.AST) -> ast.AST | None:
            match node:
                case ast.Assert(condition):
                    return printed(conjuncts(condition), which)
                case ast.Expr(ast.Call(function) as call) if ".testing.assert" in ast.unparse(function):
                    return printed([call], which)
                case ast.Call(ast.Name("print"), arguments):
                    return ast.Call(
                        ast.Name("print", ast.Load()), [side(each, which) or each for each in arguments], []
                    )
            return None

        return names.rewritten(tree, rule)

    observing, answering = _pruned(variant("observed"), tested), variant("answer")
    return Split(observing, answering, loosest(found)) if found or len(observing.body) < len(tree.body) else None


def compares(script: str, solution_names: Iterable[str]) -> bool:
    """Whether it still holds a result up against something, which the learner's code could then see."""
    tree = ast.parse(script)
    tested = _dependents(tree, set(solution_names))
    return any(
        names.mentions(node, tested) and (isinstance(node, ast.Compare) or is_equality(node))
        for node in ast.walk(tree)
        if isinstance(node, ast.expr)
    )


def _dependents(tree: ast.Module, tested: set[str]) -> set[str]:
    """The names whose values come, at any remove, from the code under test."""
    while True:
        before = len(tested)
        for node in ast.walk(tree):
            if isinstance(node, ast.stmt) and not isinstance(node, ast.Assert) and names.mentions(node, tested):
                inner = [n for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
                simple = isinstance(node, ast.Assign | ast.AugAssign | ast.AnnAssign | ast.For)
                tested |= {n.id for n in inner} if simple else {node.name} if hasattr(node, "name") else set()
        if len(tested) == before:
            return tested


def _pruned(tree: ast.Module, tested: set[str]) -> ast.Module:
    """Without the constants that nothing reads, such as `expected = np.array(...)`."""
    read = used_names(ast.unparse(tree))

    def is_idle(statement: ast.stmt) -> bool:
        match statement:
            case ast.Assign([ast.Name(name)], value) if name not in read and name not in tested:
                return all(ast.unparse(n.func) == "np.array" for n in ast.walk(value) if isinstance(n, ast.Call))
        return False

    return ast.Module([statement for statement in tree.body if not is_idle(statement)], [])
