"""Reads what a problem calls out of its author's code, which is parsed here but never run."""

import ast
import re

from mljudge.domain.signature import Parameter, Signature

_DEFINITION = re.compile(r"^(?:def|class)[ \t]+(\w+)", re.MULTILINE)


def parse_code(code: str) -> ast.Module:
    """Raises SyntaxError, whatever the cause."""
    try:
        return ast.parse(code)
    except (ValueError, RecursionError, MemoryError) as error:
        raise SyntaxError("the code is too deeply nested, or holds a character that Python cannot read") from error


def find_signature(starter: str, solution: str, entry: str | None) -> Signature | None:
    """The starter's. One that does not parse, say for want of a body, still names the solution's function."""
    try:
        tree = parse_code(starter)
    except SyntaxError as fault:
        entry = entry or next(reversed(_DEFINITION.findall(starter)), None)
        try:
            tree = parse_code(solution)
        except SyntaxError:
            raise fault from None
    for node in reversed(tree.body):
        if isinstance(node, ast.FunctionDef | ast.ClassDef) and entry in (None, node.name):
            try:
                return _of_class(node) if isinstance(node, ast.ClassDef) else _of_function(node)
            except RecursionError as error:
                raise SyntaxError("the signature is too deeply nested") from error
    return None


def _of_function(node: ast.FunctionDef) -> Signature:
    returns = f" -> {ast.unparse(node.returns)}" if node.returns else ""
    text = f"{node.name}({_spelled(node.args)}){returns}"
    return Signature(node.name, _parameters(node.args), text, variadic=bool(node.args.vararg or node.args.kwarg))


def _of_class(node: ast.ClassDef) -> Signature:
    for member in node.body:
        if isinstance(member, ast.FunctionDef) and member.name == "__init__":
            arguments = member.args
            del (arguments.posonlyargs or arguments.args)[:1]
            text, variadic = f"{node.name}({_spelled(arguments)})", bool(arguments.vararg or arguments.kwarg)
            return Signature(node.name, _parameters(arguments), text, is_class=True, variadic=variadic)
    return Signature(node.name, text=f"{node.name}()", is_class=True, variadic=True)


def _spelled(arguments: ast.arguments) -> str:
    """With the spaces that PEP 8 puts round a typed parameter's default."""
    return re.sub(r"(: [^=]+)=", r"\1 = ", ast.unparse(arguments))


def _parameters(arguments: ast.arguments) -> tuple[Parameter, ...]:
    leading = arguments.posonlyargs + arguments.args
    required = len(leading) - len(arguments.defaults)
    return (
        *(Parameter(a.arg, i < required, positional_only=a in arguments.posonlyargs) for i, a in enumerate(leading)),
        *(
            Parameter(a.arg, default is None, keyword_only=True)
            for a, default in zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)
        ),
    )
