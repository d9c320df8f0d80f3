"""A script is statements, then the expression whose value is the result."""

import ast
from types import CodeType

_NAME = "<script>"


def compile_script(text: str) -> tuple[CodeType, CodeType]:
    tree = ast.parse(text, _NAME)
    last = tree.body[-1] if tree.body else None
    if isinstance(last, ast.Expr):
        tree.body.pop()
    result = ast.Expression(last.value) if isinstance(last, ast.Expr) else "None"
    return compile(tree, _NAME, "exec", dont_inherit=True), compile(result, _NAME, "eval", dont_inherit=True)
