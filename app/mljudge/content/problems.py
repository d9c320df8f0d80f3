"""A problem file becomes a Problem. None of the author's code is run."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from mljudge.content.files import SLUG_RULE, is_slug, slug_of
from mljudge.content.problem_file import CaseEntry, MistakeEntry, ProblemFile
from mljudge.content.signatures import find_signature
from mljudge.content.validation import salvage
from mljudge.content.yaml_reader import Document, parse_yaml, read_text
from mljudge.domain.errors import Diagnostic, InvalidContent, InvalidInput
from mljudge.domain.imports import first_import_line
from mljudge.domain.problem import UNSTATED, Case, Comparison, Limits, Mistake, Problem
from mljudge.domain.report import MAX_SOURCE_BYTES
from mljudge.domain.signature import Signature

POINTS = {"easy": 25, "medium": 50, "hard": 100}
DEFAULT_BONUS = 10
_NOT_JUDGED_BY = ("difficulty", "points", "bonus", "topic", "minutes", "lesson", "constraints", "hints", "mistakes")


def load_problem(path: Path | str) -> Problem:
    """Raises InvalidContent."""
    path = Path(path)
    return parse_problem(read_text(path), slug_of(path), str(path))


def parse_problem(text: str, slug: str, file: str = "") -> Problem:
    """Raises InvalidContent."""
    problem, faults = examine_problem(parse_yaml(text, file), slug)
    if problem is None or faults:
        raise InvalidContent(faults)
    return problem


def examine_problem(document: Document, slug: str) -> tuple[Problem | None, list[Diagnostic]]:
    """Every fault of form, and the problem too if it can still be run, so that its other faults can be found."""
    entry, faults = salvage(document, ProblemFile, _NOT_JUDGED_BY)
    if not is_slug(slug):
        faults.append(document.diagnostic((), f"`{slug[:100]}` cannot be a slug.", SLUG_RULE))
    if entry is None:
        return None, faults
    mistakes = []
    for index, mistake in enumerate(entry.mistakes):
        try:
            mistakes.append(Mistake(mistake.says, _mistaken_code(mistake, entry.solution)))
        except InvalidInput as error:
            faults.append(document.diagnostic(("mistakes", index), *error.args))
    try:
        signature = _signature(document, entry)
    except InvalidContent as error:
        return None, [*faults, *error.diagnostics]
    if unusable := list(_case_faults(document, entry, signature)):
        return None, faults + unusable
    version = hashlib.blake2b(f"{slug}\n{document.text}".encode(), digest_size=16).hexdigest()
    return _problem(entry, slug, version, signature, mistakes), faults


def _problem(entry: ProblemFile, slug: str, version: str, signature: Signature, mistakes: list[Mistake]) -> Problem:
    bonus = DEFAULT_BONUS if entry.packages and first_import_line(entry.solution) is None else 0
    return Problem(
        slug=slug,
        version=version,
        title=entry.title,
        statement=entry.statement,
        starter=entry.starter,
        solution=entry.solution,
        signature=signature,
        examples=tuple(map(_case, entry.examples)),
        tests=tuple(map(_case, entry.tests)),
        difficulty=entry.difficulty,
        points=POINTS[entry.difficulty] if entry.points is None else entry.points,
        bonus=bonus if entry.bonus is None else entry.bonus,
        topic=entry.topic,
        minutes=entry.minutes,
        lesson=entry.lesson,
        constraints=tuple(entry.constraints),
        hints=tuple(entry.hints),
        packages=tuple(sorted({"numpy", *entry.packages})) if entry.packages else (),  # scikit-learn brings NumPy
        limits=Limits(**dict(entry.limits)) if entry.limits else Limits(),
        compare=Comparison(**dict(entry.compare)) if entry.compare else Comparison(),
        numpy_solution=entry.numpy_solution,
        generate=entry.generate,
        mistakes=tuple(mistakes),
    )


def _signature(document: Document, entry: ProblemFile) -> Signature:
    try:
        signature = find_signature(entry.starter, entry.solution, entry.entry)
    except SyntaxError as error:
        message = f"The starter is not valid Python: {error.msg}."
        raise InvalidContent([document.diagnostic(("starter",), message, inner=error.lineno)]) from error
    if signature:
        return signature
    wanted = f"`{entry.entry}`" if entry.entry else "a function or a class"
    mend = "Write it as a block, `starter: |`, with a `def` or a `class` at the top level."
    path = ("entry",) if entry.entry else ("starter",)
    raise InvalidContent([document.diagnostic(path, f"The starter does not define {wanted}.", mend)])


def _case(entry: CaseEntry) -> Case:
    expected = entry.expected if "expected" in entry.model_fields_set else UNSTATED
    args = [] if entry.args is None and entry.script is None else entry.args
    return Case(args, entry.script, expected, entry.raises, entry.name, entry.explanation)


def _case_faults(document: Document, entry: ProblemFile, signature: Signature) -> Iterator[Diagnostic]:
    for key, cases in (("examples", entry.examples), ("tests", entry.tests)):
        for index, case in enumerate(cases):
            path = (key, index)
            given = (case.args is not None) + (case.script is not None)
            if given == 2 or (given == 0 and (signature.parameters or signature.variadic or signature.is_class)):
                yield document.diagnostic(path, "A case needs either `args` or a `script`.", "Give exactly one.")
            elif case.args is not None:
                try:
                    signature.named(case.args)
                except InvalidInput as error:
                    yield document.diagnostic((*path, "args"), str(error), "Make `args` fit the starter.")
            if case.raises and "expected" in case.model_fields_set:
                yield document.diagnostic(path, "A case cannot have both `expected` and `raises`.", "Remove one.")


def _mistaken_code(mistake: MistakeEntry, solution: str) -> str:
    """Raises InvalidInput with a message and a mend."""
    if (mistake.code is None) == (mistake.replace is None):
        raise InvalidInput("A mistake needs either `replace` or `code`.", "Give exactly one.")
    code = mistake.code or solution
    for old, new in mistake.replace or ():
        if not old or old not in code:
            raise InvalidInput(f"The solution does not contain `{old[:200]}`.", "Copy the text exactly, spaces too.")
        if len(code) + code.count(old) * (len(new) - len(old)) > MAX_SOURCE_BYTES:
            raise InvalidInput(f"This mistake is longer than {MAX_SOURCE_BYTES // 1024} kB.", "Replace less.")
        code = code.replace(old, new)
    return code
