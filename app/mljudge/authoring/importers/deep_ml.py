"""Deep-ML: a folder for each question, whose tests are snippets that print."""

import functools
import re
from pathlib import Path
from typing import Any

from pydantic import AliasChoices, Field

from mljudge.authoring.importers import names
from mljudge.authoring.importers.comparisons import loosest
from mljudge.authoring.importers.draft import Draft, SetAside, Task
from mljudge.authoring.importers.markup import fenced, title_of, with_dollar_maths
from mljudge.authoring.importers.records import Record, Text, parse_json, read_source, slug
from mljudge.authoring.importers.reference import Reference
from mljudge.authoring.importers.snippets import convert_snippet, dedented
from mljudge.authoring.importers.starters import mended, stub
from mljudge.authoring.scopes import bound_names, free_names
from mljudge.content.problems import POINTS
from mljudge.domain.errors import InvalidInput
from mljudge_sandbox import Sandbox

LICENCE = "Deep-ML's licence allows educational use only. Read it before you publish or share these problems."
_OWN_IMPORT = re.compile(r"^from solution import [\w, *]+$", re.MULTILINE)  # a script has those names already


class Meta(Record):
    title: str | None = None
    difficulty: str | None = None
    category: str | None = None


class Test(Record):
    test: Text = Field(validation_alias=AliasChoices("test", "input"))
    expected_output: Any = Field(validation_alias=AliasChoices("expected_output", "output"))


def tasks(source: Path) -> list[Task]:
    """`source` is the repository, its `questions` folder, or one question. Ids repeat, so folders name the problems."""
    root = source / "questions" if (source / "questions").is_dir() else source
    folders = [root] if _is_question(root) else [f for f in root.glob("[!_.]*") if _is_question(f)]
    if not folders:
        raise InvalidInput(f"{source} holds no Deep-ML questions. Give the folder that has questions/<id>_<slug>/.")
    folders = sorted((folder.absolute() for folder in folders), key=_number_and_name)
    return [Task(folder.name, slug("deep-ml", folder.name), functools.partial(convert, folder)) for folder in folders]


def _is_question(folder: Path) -> bool:
    return any((folder / name).is_file() for name in ("meta.json", "tests.json", "solution.py"))


def _number_and_name(folder: Path) -> tuple[int, str]:
    number = folder.name.partition("_")[0]
    return int(number) if number.isdecimal() else 0, folder.name


def convert(folder: Path, sandbox: Sandbox) -> Draft:
    notes: list[str] = []
    tests = parse_json(read_source(folder / "tests.json"), list[Test], "tests.json")
    if not tests:
        raise SetAside("tests.json holds no tests.")
    starter = mended(_optional(folder / "starter_code.py"))
    if starter is None:
        notes.append("The starter did not parse, so it was made from the solution's signatures.")
        starter = ""
    codes = [_OWN_IMPORT.sub("", dedented(test.test)) for test in tests]
    for number, code in enumerate(codes, 1):
        names.parse(code, f"Test {number}")
    used = {name for code in codes for name in free_names(code)}
    solution = _whole_solution(read_source(folder / "solution.py"), starter, used)
    codes = [names.with_imports(code, solution, defined=names.defined(solution)) for code in codes]
    starter, entry = _starter_and_entry(starter, solution, used, notes)
    reference = Reference(sandbox, solution, entry, starter)
    snippets = [
        convert_snippet(reference, code, str(test.expected_output), f"Test {number}")
        for number, (code, test) in enumerate(zip(codes, tests, strict=True), 1)
    ]
    meta = parse_json(_optional(folder / "meta.json") or "{}", Meta, "meta.json")
    difficulty = (meta.difficulty or "").strip().lower()
    return Draft(
        credit=f"Imported from Deep-ML, {folder.name}. {LICENCE}",
        title=meta.title or title_of(entry),
        topic=meta.category or "Deep-ML",
        difficulty=difficulty if difficulty in POINTS else "medium",
        statement=_statement(folder, notes),
        packages=["numpy"],
        starter=starter,
        entry=entry,
        solution=solution,
        cases=[snippet.case for snippet in snippets],
        compare=loosest(snippet.compare for snippet in snippets),
        notes=notes + [snippet.note for snippet in snippets if snippet.note],
    )


def _optional(path: Path) -> str:
    return read_source(path) if path.is_file() else ""


def _whole_solution(solution: str, starter: str, used: set[str]) -> str:
    """Some take for granted what their starter gives: imports, a base class, a seed."""
    solution = mended(solution) or solution
    names.parse(solution, "The reference solution")
    given = names.definitions(starter, free_names(solution) | used, without=bound_names(solution))
    return names.with_imports(names.join(given, solution))


def _starter_and_entry(starter: str, solution: str, used: set[str], notes: list[str]) -> tuple[str, str]:
    """The starter gains a stub of whatever the tests call and it lacks."""
    called = {name: node for name, node in names.defined(solution).items() if name in used}
    if not called:
        raise SetAside("The tests call nothing that the reference solution defines.")
    declared = names.defined(starter)
    entry = next((name for name in reversed(declared) if name in called), list(called)[-1])
    if lacking := [name for name in called if name not in declared]:
        if declared:
            notes.append(f"The tests call {', '.join(lacking)}, which the starter lacked.")
        stubs = names.join(*(stub(called[name]) for name in lacking))
        bases = [node for name, node in names.defined(solution).items() if name in free_names(stubs) - {*declared}]
        starter = names.join(starter, *map(stub, bases), stubs)
    return names.with_imports(starter, solution), entry


def _statement(folder: Path, notes: list[str]) -> str:
    sections = [_optional(folder / "description.md")]
    try:
        example = parse_json(_optional(folder / "example.json") or "{}", dict[str, Any], "example.json")
    except InvalidInput as error:
        example = {}
        notes.append(f"The worked example is left out: {error}")
    if example.get("input") and example.get("output"):
        given, result = fenced(dedented(str(example["input"])), "python"), fenced(str(example["output"]))
        sections += ["## Worked example", given, "gives", result, str(example.get("reasoning") or "")]
    if background := _optional(folder / "learn.md").strip():
        sections += ["---", background]
    sections.append("*From Deep-ML, for educational use only.*")
    return with_dollar_maths("\n\n".join(section.strip() for section in sections if section.strip()))
