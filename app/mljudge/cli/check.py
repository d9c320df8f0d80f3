"""`mljudge check`: proves problems, lessons and tracks."""

import io
import json
import os
import sys
from dataclasses import asdict
from itertools import chain
from pathlib import Path
from typing import Annotated

import typer

from mljudge.authoring.batch import checking, gather
from mljudge.content import bundled
from mljudge.domain.errors import Diagnostic

app = typer.Typer(add_completion=False)


@app.command()
def check(
    paths: Annotated[list[Path] | None, typer.Argument(help="Files or folders. Default: the bundled ones.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Count warnings without showing them.")] = False,
) -> None:
    """Prove problems, lessons and tracks. Exits with 1 if there is an error."""
    further = (os.environ.get(name) for name in ("MLJUDGE_PROBLEMS", "MLJUDGE_LESSONS"))
    problems, lessons = (Path(folder).expanduser() if folder else None for folder in further)
    batch = gather(paths or [bundled.PROBLEMS, bundled.LESSONS, bundled.TRACKS], problems, lessons)
    faults = list(batch.clashes)
    with (
        checking(batch) as results,
        typer.progressbar(
            results, len(batch.files), "Checking", show_pos=True, file=sys.stderr, hidden=not sys.stderr.isatty()
        ) as progress,
    ):
        faults += chain.from_iterable(progress)
    errors = [fault for fault in faults if fault.severity == "error"]
    warnings = [fault for fault in faults if fault.severity == "warning"]
    counts = {"files": len(batch.files), "errors": len(errors), "warnings": len(warnings)}
    if as_json:
        print(json.dumps({"ok": not errors, **counts, "diagnostics": list(map(asdict, errors + warnings))}, indent=2))
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # a fault may quote what the locale cannot spell
        for fault in errors if quiet else warnings + errors:  # errors last, where the eye is
            typer.echo(_styled(fault))
        files, failed, warned = (f"{n} {noun.removesuffix('s' * (n == 1))}" for noun, n in counts.items())
        typer.secho(f"Checked {files}: {failed}, {warned}.", fg="red" if errors else "green")
    raise typer.Exit(1 if errors else 0)


def _styled(fault: Diagnostic) -> str:
    place = typer.style(f"{fault.file}:{fault.line or 1}:", bold=True)
    severity = typer.style(f"{fault.severity}:", fg="red" if fault.severity == "error" else "yellow")
    mend = f"\n    {fault.mend}" if fault.mend else ""  # a case to paste keeps the indent that it needs in the file
    return f"{place} {severity} {fault.message}{mend}"
