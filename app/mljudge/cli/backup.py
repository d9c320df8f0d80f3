"""`mljudge backup`: the whole database, in one file."""

import sys
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)


@app.command()
def backup(file: Annotated[Path, typer.Argument(help="The file to write, or - for standard output.")]) -> None:
    """Write the whole database, as it is at one instant, to one file. The site can go on serving."""
    from mljudge.services import backups
    from mljudge.services.site import open_site

    is_stdout = file == Path("-")
    if is_stdout and sys.stdout.isatty():
        raise typer.BadParameter("A backup is not text. Send standard output to a file or a pipe.")
    with open_site() as site:
        backups.check_in_use(site)
        counts = backups.write(site, sys.stdout.buffer) if is_stdout else backups.save(site, file)
    sys.stdout.flush()
    print(f"Backed up {site.db.name} ({backups.summary(counts)}).", file=sys.stderr)
