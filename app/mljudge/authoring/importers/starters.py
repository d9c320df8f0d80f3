"""Starters: made from a solution where a collection has none, and mended where theirs does not parse."""

import ast
import re
from collections.abc import Iterable
from copy import deepcopy

from mljudge.authoring.importers import names
from mljudge.authoring.scopes import free_names
from mljudge.content.signatures import parse_code
from mljudge.domain.problem import Case

_MAX_MENDS = 50
_EMPTY_BLOCK = re.compile(r"expected an indented block after .* on line (\d+)")


def stub(definition: names.Definition) -> str:
    """Its signature and docstring, and those of its public methods, with nothing of how it works."""
    return ast.unparse(_hollowed(deepcopy(definition)))


def _hollowed(node: names.Definition) -> names.Definition:
    kept: list[ast.stmt] = node.body[:1] if ast.get_docstring(node) else []
    methods: list[ast.stmt] = [
        _hollowed(member)
        for member in (node.body if isinstance(node, ast.ClassDef) else [])
        if isinstance(member, ast.FunctionDef) and not re.fullmatch(r"_(?!_).*", member.name)
    ]
    if isinstance(node, ast.FunctionDef):
        node.decorator_list = [each for each in node.decorator_list if isinstance(each, ast.Name)]
    node.body = [*kept, *(methods or [ast.Expr(ast.Constant(...))])]
    return node


def names_in_scripts(cases: Iterable[Case]) -> set[str]:
    """What the cases expect the learner's module, or Python itself, to define."""
    return {name for case in cases if case.script for name in free_names(case.script)}


def mended(starter: str) -> str | None:
    """Mixed tabs and spaces, and blocks with nothing in them, are put right. None if it still does not parse."""
    lines = [re.sub(r"^\s+", lambda indent: indent[0].expandtabs(4), line) for line in starter.split("\n")]
    for _ in range(_MAX_MENDS):
        try:
            parse_code("\n".join(lines))
        except SyntaxError as error:
            if not (empty := _EMPTY_BLOCK.match(error.msg)):
                return None
            header = lines[int(empty[1]) - 1]
            end = (error.lineno or 0) - 1
            if end < int(empty[1]) or not lines[end].partition("#")[0].strip():  # the file ends in the block
                end = len(lines)
            while not lines[end - 1].strip():
                end -= 1
            lines.insert(end, " " * (len(header) - len(header.lstrip()) + 4) + "...")
        else:
            return "\n".join(lines)
    return None
