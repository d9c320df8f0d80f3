"""`mljudge restore`: a backup, into an empty database of either kind."""

import sys
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)


@app.command()
def restore(
    file: Annotated[typer.FileBinaryRead, typer.Argument(help="What `backup` wrote, or - for standard input.")],
) -> None:
    """Fill an empty database, SQLite or PostgreSQL, from a backup of either."""
    from mljudge.services import backups
    from mljudge.services.site import open_site

    with open_site() as site:
        counts = backups.restore(site, file)
    print(f"Restored into {site.db.name} ({backups.summary(counts)}).", file=sys.stderr)
