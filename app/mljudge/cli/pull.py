"""`mljudge pull`: a problem as a Python file, to solve in one's own editor."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from mljudge.cli.remote import remembered
from mljudge.cli.worksheets import checked_slug, worksheet
from mljudge.domain.errors import Conflict

app = typer.Typer(add_completion=False)


@app.command()
def pull(
    slug: Annotated[str, typer.Argument(help="The problem's slug, or the address of its page.")],
    out: Annotated[Path | None, typer.Option(help="The file or folder to write to. Default: SLUG.py.")] = None,
    starter: Annotated[bool, typer.Option("--starter", help="Begin from the starter, not from your draft.")] = False,
) -> None:
    """Write a problem's statement, its examples and your draft to a new file. It never overwrites one."""
    slug = checked_slug(slug.rstrip("/").rpartition("/problems/")[2])
    remote = remembered()
    problem = remote.call("GET", f"/problems/{slug}")
    code = problem["starter"] if starter else remote.call("GET", f"/problems/{slug}/draft")["code"]
    text = worksheet(problem, code, remote.url)
    path = out if out and not out.is_dir() else (out or Path()) / f"{slug}.py"
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise Conflict(f"{path} is already there, and is left as it is. Name another file with --out.") from None
    print(f"Wrote {path}. When it is ready: mljudge submit {shlex.quote(str(path))}")
