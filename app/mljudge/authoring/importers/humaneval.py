"""HumanEval: a prompt that ends in a docstring, the body that completes it, and a test that defines `check`."""

import ast
import inspect
from pathlib import Path

from mljudge.authoring.importers import names
from mljudge.authoring.importers.assertions import convert_assertions
from mljudge.authoring.importers.draft import Draft, SetAside, Task
from mljudge.authoring.importers.markup import fenced, title_of
from mljudge.authoring.importers.records import Numbered, Text, read_tasks
from mljudge.authoring.importers.reference import Reference
from mljudge.authoring.importers.starters import mended
from mljudge_sandbox import Sandbox


class Entry(Numbered):
    prompt: Text
    entry_point: str
    canonical_solution: Text
    test: Text


def tasks(source: Path) -> list[Task]:
    return read_tasks(source, "HumanEval", Entry, convert)


def convert(entry: Entry, sandbox: Sandbox) -> Draft:
    solution = entry.prompt + entry.canonical_solution
    names.parse(solution, "The reference solution")
    starter = mended(entry.prompt)
    function = names.defined(starter).get(entry.entry_point) if starter else None
    if not starter or not function:
        raise SetAside(f"The prompt does not define `{entry.entry_point}`.")
    cases, compare = convert_assertions(Reference(sandbox, solution, entry.entry_point), *_unwrapped(entry.test))
    if not starter.rstrip().endswith("..."):
        starter = f"{starter.rstrip()}\n{' ' * function.body[-1].col_offset}..."
    return Draft(
        credit=f"Imported from {entry.task_id}, by OpenAI, under the MIT licence.",
        title=title_of(entry.entry_point),
        topic="HumanEval",
        statement=f"Complete `{entry.entry_point}`.\n\n{_description(function)}",
        starter=starter,
        entry=entry.entry_point,
        solution=solution,
        cases=cases,
        compare=compare,
        examples=2 if len(cases) > 3 else 1,
    )


def _unwrapped(test: str) -> tuple[ast.Module, str]:
    """The test with the body of `check` in place of it, and the name of its parameter."""
    tree = names.parse(test, "The test")
    match names.defined(test).get("check"):
        case ast.FunctionDef(args=ast.arguments(args=[candidate]), body=body):
            around = [s for s in tree.body if getattr(s, "name", None) != "check" and not names.mentions(s, ["check"])]
            return ast.Module(around + body, []), candidate.arg
    raise SetAside("The test does not define `check(candidate)`.")


def _description(function: names.Definition) -> str:
    """Docstrings are laid out as plain text, and an import may come before one."""
    for statement in function.body:
        match statement:
            case ast.Expr(ast.Constant(str(text))):
                return fenced(inspect.cleandoc(text))
    return ""
