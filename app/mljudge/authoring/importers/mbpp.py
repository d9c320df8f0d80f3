"""MBPP, whole or sanitized: a sentence, a solution, and assertions. It has no starter, and does not name the entry."""

import ast
from collections import Counter
from pathlib import Path

from pydantic import AliasChoices, Field

from mljudge.authoring.importers import names
from mljudge.authoring.importers.assertions import convert_assertions
from mljudge.authoring.importers.draft import Draft, SetAside, Task
from mljudge.authoring.importers.markup import escaped, title_of
from mljudge.authoring.importers.records import Numbered, Text, read_tasks
from mljudge.authoring.importers.reference import Reference
from mljudge.authoring.importers.starters import names_in_scripts, stub
from mljudge.authoring.scopes import free_names
from mljudge_sandbox import Sandbox


class Entry(Numbered):
    text: Text = Field(validation_alias=AliasChoices("text", "prompt"))
    code: Text
    test_list: list[Text]
    test_setup_code: Text | None = None
    test_imports: list[Text] | None = None
    challenge_test_list: list[Text] | None = None


def tasks(source: Path) -> list[Task]:
    return read_tasks(source, "MBPP", Entry, convert)


def convert(entry: Entry, sandbox: Sandbox) -> Draft:
    names.parse(entry.code, "The reference solution")
    setup = names.join(*entry.test_imports or [], entry.test_setup_code or "")
    assertions = [line.strip() for line in entry.test_list + (entry.challenge_test_list or [])]
    test = names.parse(names.join(setup, *assertions), "The test")
    solution = names.with_imports(entry.code, setup)
    function = _entry(solution, test)
    cases, compare = convert_assertions(Reference(sandbox, solution, function.name), test, function.name)
    hollow = stub(function)
    # What the tests build their inputs from, such as a tree's node, is given.
    given = names.definitions(solution, names_in_scripts(cases) | free_names(hollow), without=[function.name])
    return Draft(
        credit=f"Imported from MBPP task {entry.task_id}, by Google Research, under CC BY 4.0.",
        title=title_of(function.name),
        topic="MBPP",
        difficulty="easy",
        statement=escaped(entry.text.strip()),
        starter=names.join(given, hollow),
        entry=function.name,
        solution=solution,
        cases=cases,
        compare=compare,
    )


def _entry(solution: str, test: ast.Module) -> ast.FunctionDef:
    """The solution's function that most assertions call outermost."""
    functions = {name: node for name, node in names.defined(solution).items() if isinstance(node, ast.FunctionDef)}
    votes: Counter[str] = Counter()
    for statement in test.body:
        called = [ast.unparse(node.func) for node in ast.walk(statement) if isinstance(node, ast.Call)]
        if isinstance(statement, ast.Assert):
            votes.update([name for name in called if name in functions][:1])
    if not votes:
        raise SetAside("No assertion calls a function of the reference solution.")
    return functions[votes.most_common(1)[0][0]]
