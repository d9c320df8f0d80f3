"""Which names a piece of Python needs, and the statements that give them."""

import ast
import builtins
import re
import sys
from collections.abc import Callable, Collection, Iterable, Iterator
from copy import deepcopy
from typing import TypeVar

from mljudge.authoring.importers.draft import SetAside
from mljudge.authoring.scopes import bound_names, free_names, used_names
from mljudge.content.signatures import parse_code

Node = TypeVar("Node", bound=ast.AST)
Definition = ast.FunctionDef | ast.ClassDef

_FUTURE = re.compile(r"^from __future__ import [\w, ]+\n", re.MULTILINE)
# Collections that run their tests in a shared namespace leave these out.
_CUSTOMARY = {
    "np": "import numpy as np",
    "numpy": "import numpy",
    **{
        name: f"from typing import {name}" for name in ("Any", "Callable", "Dict", "List", "Optional", "Tuple", "Union")
    },
    **{name: f"from collections import {name}" for name in ("Counter", "defaultdict", "deque")},
}


def parse(code: str, what: str) -> ast.Module:
    try:
        return parse_code(code)
    except SyntaxError as error:
        raise SetAside(f"{what} is not valid Python: {error.msg}, on line {error.lineno}.") from error


def defined(code: str) -> dict[str, Definition]:
    """The top-level functions and classes."""
    return {node.name: node for node in parse_code(code).body if isinstance(node, Definition)}


def mentions(node: ast.AST, names: Collection[str]) -> bool:
    return any(isinstance(inner, ast.Name) and inner.id in names for inner in ast.walk(node))


def definitions(source: str, wanted: Iterable[str], without: Collection[str] = ()) -> str:
    """The top-level statements of `source` that make or change the wanted names, and those that they need in turn."""
    statements = parse_code(source).body
    queue, kept = list(set(wanted) - set(without)), set()
    subjects = [set(_subjects(statement)) for statement in statements]
    for name in queue:
        for index, statement in enumerate(statements):
            if name in subjects[index] and index not in kept:
                kept.add(index)
                queue += used_names(ast.unparse(statement)) - {*queue, *without}
    texts = [ast.unparse(statements[index]) for index in sorted(kept)]
    return join(*(t for n, t in enumerate(texts) if not (t.startswith(("import ", "from ")) and t in texts[:n])))


def _subjects(statement: ast.stmt) -> Iterator[str]:
    """`tree.left = 1` and `tree.add(1)` are both about `tree`."""
    yield from bound_names(ast.unparse(statement))
    if isinstance(statement, ast.ImportFrom) and statement.module and statement.names[0].name == "*":
        yield statement.module  # `array`, `datetime` and others hold a thing of their own name
    changed = statement.targets if isinstance(statement, ast.Assign) else []
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        changed = [statement.value.func]
    for node in changed:
        while isinstance(node, ast.Attribute | ast.Subscript):
            node = node.value
            if isinstance(node, ast.Name):
                yield node.id


def with_imports(code: str, *lenders: str, defined: Collection[str] = ()) -> str:
    """Puts in front the imports that it takes for granted: the lenders', or else the customary ones."""
    for lender in lenders:
        imports = [ast.unparse(s) for s in parse_code(lender).body if isinstance(s, ast.Import | ast.ImportFrom)]
        code = join(definitions(join(*imports), free_names(code), defined), code)
    missing = sorted(free_names(code) - {*dir(builtins), *defined})
    known = [name for name in missing if name in _CUSTOMARY or name in sys.stdlib_module_names]
    return join(*(_CUSTOMARY.get(name, f"import {name}") for name in known), code)


def join(*pieces: str) -> str:
    """With blank lines round functions and classes, and any `__future__` import first."""
    text = ""
    for piece in filter(None, (piece.strip("\n") for piece in pieces)):
        apart = piece.startswith(("def ", "class ", "@")) or text.rpartition("\n")[2][:1].isspace()
        text += ("\n\n\n" if apart else "\n") * bool(text) + piece
    return "".join(_FUTURE.findall(text)) + _FUTURE.sub("", text)


def rewritten(tree: Node, rule: Callable[[ast.AST], ast.AST | list[ast.stmt] | None]) -> Node:
    """A copy in which each outermost node is replaced by what `rule` gives for it, unless that is None."""

    class Rewriter(ast.NodeTransformer):
        def visit(self, node: ast.AST) -> ast.AST | list[ast.stmt]:
            replacement = rule(node)
            return self.generic_visit(node) if replacement is None else replacement

    result: Node = Rewriter().visit(deepcopy(tree))  # type: ignore[assignment]
    return ast.fix_missing_locations(result)


def expression(text: str) -> ast.expr:
    return ast.parse(text, mode="eval").body


def substituted(tree: Node, texts: dict[str, str]) -> Node:
    """Each of these names is replaced by an expression."""
    return rewritten(tree, lambda n: expression(texts[n.id]) if isinstance(n, ast.Name) and n.id in texts else None)
