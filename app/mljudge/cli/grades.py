"""`mljudge grades`."""

import codecs
import sys
from pathlib import Path
from typing import Annotated

import typer

from mljudge.services.courses import gradebook, seats
from mljudge.services.courses.gradebook import ExportFormat
from mljudge.services.site import open_site

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None)


@app.callback()
def about() -> None:
    """A course's grades."""


@app.command()
def export(
    slug: str,
    shape: Annotated[ExportFormat, typer.Option("--format", help="Plain CSV, or what Canvas imports.")] = "csv",
    out: Annotated[Path | None, typer.Option(help="Write to this file, and not to stdout.")] = None,
) -> None:
    """Write the gradebook as CSV: a row for each student, and a column for each assignment that has opened."""
    with open_site() as site:
        table = gradebook.export(site, seats.as_operator(site, slug), shape)
    if out:
        out.write_bytes(table)
    else:
        # A byte-order mark helps Excel with a file, and would trip a program that reads a pipe.
        sys.stdout.buffer.write(table.removeprefix(codecs.BOM_UTF8))
