"""`mljudge worker`: a judge with no site."""

import logging
import signal
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)
log = logging.getLogger(__name__)


@app.command()
def worker(
    check: Annotated[
        bool, typer.Option("--check", help="Only ask whether one runs on this host: exit 0 or 1.")
    ] = False,
) -> None:
    """Judge submissions from the PostgreSQL database in MLJUDGE_DATABASE_URL, until stopped."""
    from mljudge.cli.process import run_as_service
    from mljudge.domain.errors import InvalidInput
    from mljudge.services.monitoring import has_worker_here, reporting
    from mljudge.services.site import open_site
    from mljudge.settings import load_settings

    settings = load_settings()
    run_as_service(settings)
    with open_site(settings) as site:
        if check:
            raise typer.Exit(0 if has_worker_here(site) else 1)
        if not site.db.is_postgres:
            raise InvalidInput("Set MLJUDGE_DATABASE_URL to PostgreSQL. With SQLite, `mljudge serve` does the judging.")
        from mljudge.worker import working

        with reporting(site, serves=False, judges=True), working(site):
            log.info("The worker is ready.")
            while True:
                signal.pause()
