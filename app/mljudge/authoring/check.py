"""`check`: every fault of a problem, a lesson or a track."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from mljudge.authoring.proofs import Proof
from mljudge.authoring.prose import Known, prose_faults, unknown_slug
from mljudge.content.files import slug_of
from mljudge.content.problem_file import MAX_PROSE_CHARACTERS
from mljudge.content.problems import examine_problem
from mljudge.content.tracks import parse_track
from mljudge.content.yaml_reader import Document, parse_yaml, read_yaml
from mljudge.content.yaml_values import KeyPath
from mljudge.domain.errors import Diagnostic, InvalidContent
from mljudge.domain.problem import Problem
from mljudge.judge import Judge

_YAML_FOR = {"None": "null", "inf": ".inf", "-inf": "-.inf", "nan": ".nan"}


@dataclass(frozen=True, slots=True)
class Checked:
    problem: Problem | None  # None unless the file is well formed
    diagnostics: list[Diagnostic]
    sound: bool = False  # it has no error, unless that is a gap in its cases which a mutant found

    @property
    def errors(self) -> list[Diagnostic]:
        return [diagnostic for diagnostic in self.diagnostics if diagnostic.severity == "error"]


def check_text(
    judge: Judge | None, text: str, slug: str, file: str = "", known: Known | None = None, mutate: bool = True
) -> Checked:
    """With no judge, it finds only the faults that show without running any code."""
    try:
        document = parse_yaml(text, file)
    except InvalidContent as error:
        return Checked(None, list(error.diagnostics))
    return _check_problem(judge, document, slug, known or Known.bundled([slug]), mutate)


def check_file(judge: Judge, path: Path, known: Known) -> list[Diagnostic]:
    try:
        document = read_yaml(path)
        keys = document.data if isinstance(document.data, dict) else {}
        if "sections" in keys:
            from mljudge.authoring.lessons import check_lesson  # slow to import, and most runs have no lesson

            return check_lesson(judge, path, known)
        if "problems" in keys and "starter" not in keys:
            return list(_track_faults(document, slug_of(path), known))
    except InvalidContent as error:
        return list(error.diagnostics)
    return _check_problem(judge, document, slug_of(path), known, mutate=True).diagnostics


def _check_problem(judge: Judge | None, document: Document, slug: str, known: Known, mutate: bool) -> Checked:
    problem, malformed = examine_problem(document, slug)
    faults = [*malformed, *_text_faults(document, known), *_python_spellings(document)]
    gaps: list[Diagnostic] = []
    if problem and judge:
        proof = Proof(judge.sandbox, document, problem)
        proof.run(mutate)
        faults, gaps = faults + proof.faults, proof.gaps
    ordered = sorted(faults + gaps, key=lambda fault: (fault.severity != "error", fault.line or 0))
    return Checked(None if malformed else problem, ordered, all(fault.severity != "error" for fault in faults))


def _text_faults(document: Document, known: Known) -> Iterator[Diagnostic]:
    """Read from the document itself, so that they are found even where the problem is malformed."""
    if not isinstance(data := document.data, dict):
        return
    texts: list[tuple[KeyPath, object]] = [(("statement",), data.get("statement"))]
    lists = {"constraints": None, "hints": None, "examples": "explanation", "mistakes": "says"}
    for key, inner in lists.items():
        items = data.get(key)
        for index, item in enumerate(items if isinstance(items, list) else [items]):
            texts.append(((key, index, inner), item.get(inner)) if isinstance(item, dict) else ((key, index), item))
    for path, text in texts:
        if isinstance(text, str) and len(text) <= MAX_PROSE_CHARACTERS:
            yield from prose_faults(document, path, text, known)
    if isinstance(lesson := data.get("lesson"), str) and (fault := unknown_slug("lesson", lesson, known.lessons)):
        yield document.diagnostic(("lesson",), *fault)


def _python_spellings(document: Document) -> Iterator[Diagnostic]:
    """The solution would answer for the text, so nothing else need fail."""
    for path, place in document.places.items():
        if path[2:3] == ("args",) and (meant := _YAML_FOR.get(place.spelling or "")):
            message = f"`{place.spelling}` is text in YAML, so this argument is the string '{place.spelling}'."
            yield document.diagnostic(path, message, f"Write {meant}, or put the text in quotes.", severity="warning")


def _track_faults(document: Document, slug: str, known: Known) -> Iterator[Diagnostic]:
    problems = parse_track(document, slug).problems
    for index, name in enumerate(problems):
        if fault := unknown_slug("problem", name, known.problems):
            yield document.diagnostic(("problems", index), *fault)
        elif name in problems[:index]:
            yield document.diagnostic(("problems", index), f"`{name}` is in this track twice.", "Remove one.")
