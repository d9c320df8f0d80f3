"""`mljudge import`: the user's own copy of another collection becomes problem files."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from mljudge.authoring.importers import deep_ml, humaneval, mbpp
from mljudge.authoring.importers.draft import one_line
from mljudge.authoring.importers.proving import import_task, with_distinct_slugs
from mljudge.authoring.parallel import on_every_core

app = typer.Typer(add_completion=False)


class Collection(StrEnum):
    HUMANEVAL = "humaneval"
    MBPP = "mbpp"
    DEEP_ML = "deep-ml"


_READERS = {Collection.HUMANEVAL: humaneval.tasks, Collection.MBPP: mbpp.tasks, Collection.DEEP_ML: deep_ml.tasks}


@app.command()
def import_(
    collection: Annotated[Collection, typer.Argument(case_sensitive=False, help="The format of SOURCE.")],
    source: Annotated[Path, typer.Argument(help="Your copy: a file, or for Deep-ML a folder.")],
    out: Annotated[Path, typer.Option(file_okay=False, help="The folder to write to.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the files that are already there.")] = False,
) -> None:
    """Write a YAML file for each problem whose solution passes, and list the rest. Exits with 1 if none does."""
    every = with_distinct_slugs(_READERS[collection](source))
    if collection == Collection.DEEP_ML:
        print(deep_ml.LICENCE)
    out.mkdir(parents=True, exist_ok=True)
    tasks = [task for task in every if force or not (out / f"{task.slug}.yaml").exists()]
    notes, refusals = [], []
    with (
        on_every_core(import_task, tasks) as results,
        typer.progressbar(
            results, len(tasks), "Importing", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as progress,
    ):
        for task, result in zip(tasks, progress, strict=True):
            notes += [f"Note on {task.name}: {note}" for note in result.notes]
            if result.yaml:
                draft = out / f".{task.slug}.part"  # an interrupted import leaves no half of a problem
                draft.write_text(result.yaml, encoding="utf-8")
                draft.replace(out / f"{task.slug}.yaml")
            else:
                refusals.append(f"Set aside {task.name}: {result.cause}")
    for line in notes + refusals:
        print(one_line(line))
    if kept := len(every) - len(tasks):
        print(f"Kept {kept} that {out} already has. --force replaces them.")
    print(f"Imported {len(tasks) - len(refusals)} of {len(tasks)} into {out}; {len(refusals)} set aside.")
    raise typer.Exit(1 if len(refusals) == len(every) else 0)
