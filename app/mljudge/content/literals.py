"""Python literals as people type them, in a problem's `!py` or a learner's own input. They are parsed, never run."""

import ast
from typing import Any


class _PythonData(ast.NodeTransformer):
    """Lets a literal hold the few values that Python has no literal for."""

    def visit_Name(self, node: ast.Name) -> ast.AST:
        return ast.Constant(float(node.id)) if node.id in ("inf", "nan") else node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        match node:
            case ast.Call(ast.Name("float"), [ast.Constant(str(text))], []):
                return ast.Constant(float(text))
            case ast.Call(ast.Name("frozenset"), [] | [_], []):
                items: Any = frozenset(*map(read_literal, node.args))
                return ast.Constant(items)
        return node

    def visit_Constant(self, node: ast.Constant) -> ast.AST:
        if node.value is ...:
            raise ValueError("not data")
        return node


def read_literal(node: ast.expr) -> Any:
    """Raises ValueError if it is not plain data."""
    try:
        return ast.literal_eval(_PythonData().visit(node))
    except (TypeError, OverflowError, RecursionError) as error:
        raise ValueError("not data") from error
