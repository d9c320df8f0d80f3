"""Values and inputs as the Python text that a learner reads, and back."""

import ast
import json
import math
from collections.abc import Iterator
from typing import Any

from mljudge.content.literals import read_literal
from mljudge.domain.errors import InvalidInput, TooLarge
from mljudge.domain.problem import Case, Problem

MAX_SHOWN = 4000
MAX_INPUT_CHARACTERS = 64 * 1024
_MAX_SHOWN_INT_BITS = 10_000  # Python refuses to print integers much longer than this
_BRACKETS: dict[type, tuple[str, str]] = {list: ("[", "]"), tuple: ("(", ")"), frozenset: ("frozenset({", "})")}


def show(value: Any, width: int = MAX_SHOWN) -> str:
    """Like repr, but its cost is bounded by `width` and not by the value."""
    if type(value) is float:
        return repr(value)
    pieces, length = [], 0
    for piece in _pieces(value, width):
        pieces.append(piece)
        length += len(piece)
        if length > width:
            return "".join(pieces)[:width] + " …"
    return "".join(pieces)


def _pieces(value: Any, width: int) -> Iterator[str]:
    if isinstance(value, str | bytes):
        yield repr(value[: width + 1])
    elif isinstance(value, int) and value.bit_length() > _MAX_SHOWN_INT_BITS:
        yield f"<an integer of about {int(value.bit_length() * math.log10(2))} digits>"
    elif not isinstance(value, list | tuple | set | frozenset | dict) or not value or _is_short_vector(value):
        yield repr(value)
    else:
        opening, closing = _BRACKETS.get(type(value), ("{", "}"))
        for index, item in enumerate(value):
            yield ", " if index else opening
            yield from _pieces(item, width)
            if isinstance(value, dict):
                yield ": "
                yield from _pieces(value[item], width)
        yield ",)" if closing == ")" and len(value) == 1 else closing


def _is_short_vector(value: Any) -> bool:
    return isinstance(value, list) and len(value) <= 64 and set(map(type, value)) == {float}


def show_input(problem: Problem, case: Case) -> str:
    if case.args is None:
        return (case.script or "").strip()
    return "\n".join(f"{name} = {show(value)}" for name, value in problem.signature.named(case.args).items())


def show_expected(case: Case) -> str:
    return f"raises {case.raises}" if case.raises else show(case.expected)


def json_args(problem: Problem, case: Case) -> dict[str, Any] | None:
    """The case's arguments, if they come through JSON unchanged."""
    if case.args is None:
        return None
    args = problem.signature.named(case.args)
    try:
        return args if json.loads(json.dumps(args, allow_nan=False)) == args else None
    except (TypeError, ValueError):
        return None


def parse_input(problem: Problem, text: str) -> Case:
    """The reverse of `show_input`. Where a problem is tested by scripts, any other text is a script."""
    if len(text) > MAX_INPUT_CHARACTERS:
        raise TooLarge(f"The input is longer than {MAX_INPUT_CHARACTERS:,} characters.")
    try:
        args = _assignments(text)
    except InvalidInput:
        if any(case.script for case in problem.examples + problem.tests):
            return Case(script=text)
        raise
    return Case(args=problem.signature.named(args))


def _assignments(text: str) -> dict[str, Any]:
    try:
        statements = ast.parse(text.strip()).body
    except SyntaxError as error:
        raise InvalidInput(f"Line {error.lineno or 1} of the input is not valid Python: {error.msg}.") from error
    except (ValueError, MemoryError, RecursionError) as error:
        raise InvalidInput("The input is nested too deeply, or holds a character that Python cannot read.") from error
    args = {}
    for statement in statements:
        match statement:
            case ast.Assign(targets=[ast.Name(id=name)], value=value):
                try:
                    args[name] = read_literal(value)
                except ValueError as error:
                    raise InvalidInput(f"Give {name} as a plain value, such as 2.5 or [[1, 2], [3, 4]].") from error
            case _:
                raise InvalidInput(f"Line {statement.lineno} of the input should read `name = value`.")
    return args
