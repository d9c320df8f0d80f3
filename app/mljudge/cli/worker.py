"""`mljudge worker`: a judge with no site."""

import logging
import signal

import typer

app = typer.Typer(add_completion=False)
log = logging.getLogger(__name__)


@app.command()
def worker() -> None:
    """Judge submissions from the PostgreSQL database in MLJUDGE_DATABASE_URL, until stopped."""
    from mljudge.cli.process import run_as_service
    from mljudge.domain.errors import InvalidInput
    from mljudge.services.site import open_site
    from mljudge.worker import working

    run_as_service()
    with open_site() as site:
        if not site.db.is_postgres:
            raise InvalidInput("Set MLJUDGE_DATABASE_URL to PostgreSQL. With SQLite, `mljudge serve` does the judging.")
        with working(site):
            log.info("The worker is ready.")
            while True:
                signal.pause()
