"""A learner sees the starter, not the solution. These faults would fail right code, or would test nothing."""

import ast
import builtins
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from mljudge.authoring.mutants import entry_function
from mljudge.authoring.scopes import bound_names, free_names
from mljudge.content.literals import read_literal
from mljudge.content.signatures import parse_code
from mljudge.domain.problem import Case, Problem

Fault = tuple[str, str]  # a message and its mend


def signature_faults(problem: Problem) -> Iterator[Fault]:
    starter, solution = (entry_function(problem, parse_code(code)) for code in (problem.starter, problem.solution))
    if starter is None or solution is None:
        return
    shown, used = ([a.arg for a in f.args.posonlyargs + f.args.args] for f in (starter, solution))
    if shown != used and sorted(shown) == sorted(used):
        yield "The solution has the starter's parameters in another order.", f"Write them as ({', '.join(shown)})."
    defaults = _defaults(solution.args)
    for name, default in _defaults(starter.args).items():
        if name in defaults and repr(default) != repr(defaults[name]) and default != defaults[name]:
            message = f"`{name}` defaults to {default!r} in the starter, but to {defaults[name]!r} in the solution."
            yield message, "Give both the same default."


def _defaults(arguments: ast.arguments) -> dict[str, Any]:
    """Those that are literals. None is left out, as it often stands for a default that the body supplies."""
    leading = zip(reversed(arguments.posonlyargs + arguments.args), reversed(arguments.defaults), strict=False)
    found = {}
    for argument, default in (*leading, *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)):
        with suppress(ValueError):
            if default and (value := read_literal(default)) is not None:
                found[argument.arg] = value
    return found


def script_faults(problem: Problem, cases: Sequence[Case]) -> Iterator[tuple[int, Fault]]:
    """Each distinct fault once, with the index of the first case that has it."""
    found: dict[Fault, int] = {}
    with suppress(SyntaxError):  # running the code reports that
        private = bound_names(problem.solution) - bound_names(problem.starter) - set(dir(builtins))
        for index, case in enumerate(cases):
            for fault in _script_faults(case, private):
                found.setdefault(fault, index)
    return ((index, fault) for fault, index in found.items())


def _script_faults(case: Case, private: set[str]) -> Iterator[Fault]:
    if case.script is None:
        return
    for name in sorted(private and free_names(case.script) & private):
        yield (
            f"A script uses `{name}`, which only the solution defines, so a learner's right code would fail.",
            "Import or define it in the script, or put it in the starter.",
        )
    if case.expected is None and not _tests_something(parse_code(case.script)):
        yield "A script has no value to compare.", "End it with the expression itself, with no `print` and no `=`."


def _tests_something(script: ast.Module) -> bool:
    match script.body[-1:]:
        case [ast.Expr(ast.Call(ast.Name("print")))] | [ast.Assign()] | []:
            return any(isinstance(node, ast.Assert | ast.Raise) for node in ast.walk(script))
    return True
