"""Proves a problem's cases: no small change to the solution should pass them."""

import ast
import random
from collections.abc import Iterator
from contextlib import suppress

from mljudge.authoring.mutants import Mutant, entry_function, mutants_of
from mljudge.authoring.witnesses import Bench
from mljudge.content.yaml_reader import Document
from mljudge.content.yaml_writer import flow_case
from mljudge.domain.errors import Diagnostic
from mljudge.domain.problem import Case, Problem

MAX_MUTANTS = 150
_LEAST_MUTANTS = 12
_BUDGET_S = 3.0  # were every mutant to run every case; few get past the first two
_MAX_SOLUTION_CHARACTERS = 20_000


def add_case(case: Case) -> str:
    return f"Add this to `tests`:\n  {flow_case(case)}"


def mutation_faults(document: Document, problem: Problem, bench: Bench) -> Iterator[Diagnostic]:
    mutants = None
    if len(problem.solution) <= _MAX_SOLUTION_CHARACTERS:
        with suppress(RecursionError):
            mutants = _affordable(mutants_of(problem, list(bench.written.cases)), bench)
    if mutants is None:
        message = "The solution is too long or too deeply nested to mutate, so its cases are not proved."
        yield document.diagnostic(("solution",), message, "Simplify it.", severity="warning")
        return
    yield from _unused_parameters(document, problem)
    witnesses: list[tuple[Case, list[Mutant]]] = []
    unexplained: dict[int, list[Mutant]] = {}
    for mutant in mutants:
        # Generated cases change with every edit of the generator. That a parameter matters at all is written down.
        if not bench.passes(mutant.code, bench.written if mutant.parameter else bench.judged):
            continue
        earlier = bench.differs(mutant.code, bench.alone([case for case, _ in witnesses])) if witnesses else None
        if earlier:
            next(group for case, group in witnesses if case is earlier).append(mutant)
        elif witness := bench.witness(mutant.code, mutant.parameter):
            witnesses.append((witness, [mutant]))
        else:
            unexplained.setdefault(mutant.line, []).append(mutant)
    for case, (first, *others) in witnesses:
        cases = "written case" if first.parameter else "case"
        more = f" So do {len(others)} more that the same case would catch." if len(others) > 1 else ""
        more = f" So does one that {others[0].change}." if len(others) == 1 else more
        message = f"A wrong solution that {first.change} passes every {cases}.{more}"
        yield document.diagnostic(("solution",), message, add_case(case), inner=first.line)
    for line, group in unexplained.items():
        changes = ", or ".join(mutant.change for mutant in group)
        message = f"No case notices a solution that {changes}, and no input was found on which it differs."
        mend = "If that is wrong, add a case that shows it."
        yield document.diagnostic(("solution",), message, mend, inner=line, severity="warning")


def _affordable(mutants: list[Mutant], bench: Bench) -> list[Mutant]:
    """Of a long or slow solution a sample, the same each time, which keeps every ignored parameter."""
    count = max(_LEAST_MUTANTS, min(MAX_MUTANTS, int(_BUDGET_S / max(bench.cost_s, 1e-6))))
    others = [index for index, mutant in enumerate(mutants) if not mutant.parameter]
    chosen = set(random.Random(0).sample(others, min(count, len(others))))
    return [mutant for index, mutant in enumerate(mutants) if mutant.parameter or index in chosen]


def _unused_parameters(document: Document, problem: Problem) -> Iterator[Diagnostic]:
    function = entry_function(problem, ast.parse(problem.solution))
    if function is None:
        return
    used = {node.id for node in ast.walk(function) if isinstance(node, ast.Name)}
    arguments = function.args.posonlyargs + function.args.args + function.args.kwonlyargs
    for argument in arguments[problem.signature.is_class :]:
        if argument.arg not in used:
            message = f"The solution never uses its parameter `{argument.arg}`."
            mend = "Use it, or take it out of the problem."
            yield document.diagnostic(("solution",), message, mend, inner=argument.lineno, severity="warning")
