"""Proves a lesson: its cells run, its missions can be done, its maths renders and its links lead somewhere."""

from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from mljudge.authoring.prose import Known, prose_faults, unknown_slug
from mljudge.content.lessons import parse_lesson, placed_blocks
from mljudge.content.yaml_reader import Document, read_yaml
from mljudge.content.yaml_values import KeyPath
from mljudge.domain.errors import Diagnostic, InvalidContent, Unavailable
from mljudge.domain.lesson import Cell, Lesson, Mission, ProblemLink, Widget
from mljudge.domain.report import CellResult, Verdict
from mljudge.judge import Judge
from mljudge.judge.lessons import fit, run_cell

_MARKDOWN_KEYS = {"text", "question", "right", "wrong", "why", "explanation", "mission", "recap"}


def check_lesson(judge: Judge, path: Path, known: Known) -> list[Diagnostic]:
    try:
        document = read_yaml(path)
        lesson = parse_lesson(document, path)
    except InvalidContent as error:
        return list(error.diagnostics)
    faults = [*_link_faults(document, lesson, known), *_code_faults(judge, document, lesson)]
    for place, text in _markdown_in(lesson.file, ()):
        faults += prose_faults(document, place, text, known, path.parent)
    return sorted(faults, key=lambda fault: fault.line or 0)


def _markdown_in(value: object, place: KeyPath) -> Iterator[tuple[KeyPath, str]]:
    if isinstance(value, str) and place[-1] in _MARKDOWN_KEYS:
        yield place, value
    elif isinstance(value, BaseModel | tuple):
        for key, inner in enumerate(value) if isinstance(value, tuple) else value:
            yield from _markdown_in(inner, (*place, key))


def _link_faults(document: Document, lesson: Lesson, known: Known) -> Iterator[Diagnostic]:
    for index, slug in enumerate(lesson.file.related):
        if fault := unknown_slug("lesson", slug, known.lessons):
            yield document.diagnostic(("related", index), *fault)
    for place, block in placed_blocks(lesson):
        if isinstance(block, ProblemLink) and (fault := unknown_slug("problem", block.problem, known.problems)):
            yield document.diagnostic(place, *fault)


def _code_faults(judge: Judge, document: Document, lesson: Lesson) -> Iterator[Diagnostic]:
    runs: dict[Cell, CellResult] = {}
    for place, block in placed_blocks(lesson):
        if isinstance(block, Cell):
            runs[block] = run_cell(judge, block, block.cell)
            yield from _cell_faults(document, place, block, runs[block])
        elif isinstance(block, Mission) and isinstance(cell := lesson.watched[block], Cell):
            if runs[cell].verdict == Verdict.ACCEPTED and (fault := _mission_fault(judge, block, cell, runs[cell])):
                yield document.diagnostic((*place, "replace" if block.replace else "prints"), *fault)
        elif isinstance(block, Widget) and block.options.fitted:
            try:
                fit(judge, block)
            except Unavailable as error:
                yield document.diagnostic(place, str(error))


def _cell_faults(document: Document, place: KeyPath, cell: Cell, run: CellResult) -> Iterator[Diagnostic]:
    if run.verdict != Verdict.ACCEPTED:
        yield document.diagnostic((*place, "cell"), f"The cell `{cell.id}` does not run. {run.message}", inner=run.line)
    elif (run.cpu_ms or 0) / 1000 > cell.limits.seconds / 2:
        message = (
            f"The cell `{cell.id}` uses over half of its {cell.limits.seconds:g} s, so a slower machine may fail it."
        )
        yield document.diagnostic(place, message, "Raise `limits: {seconds: ...}`.", severity="warning")


def _mission_fault(judge: Judge, mission: Mission, cell: Cell, as_written: CellResult) -> tuple[str, str] | None:
    run = as_written
    if mission.replace:
        old, new = mission.replace
        if old not in cell.cell:
            return f"The cell above does not contain `{old}`.", "Copy the text to replace from the cell."
        if mission.is_met_by(as_written):
            return f"The cell prints `{mission.prints}` before any edit.", "Ask for what only the edited cell prints."
        run = run_cell(judge, cell, cell.cell.replace(old, new))
    if mission.is_met_by(run):
        return None
    saw = run.message or f"It ends with `{run.output.strip()[-200:]}`."
    if mission.replace:
        return f"After this edit, the cell does not print `{mission.prints}`. {saw}", "Correct one or the other."
    return f"The cell does not print `{mission.prints}`. {saw}", "Add `replace: [old, new]`, the edit that makes it."
