"""`mljudge serve`: the site, with a judge inside it."""

import gc
import logging
import sys
from typing import Annotated

import typer

app = typer.Typer(add_completion=False)
log = logging.getLogger(__name__)


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on. 0.0.0.0 is every one.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free port.")] = 8000,
    worker: Annotated[bool, typer.Option(help="With PostgreSQL, --no-worker leaves submissions to workers.")] = True,
) -> None:
    """Migrate the database, publish the problem files, then serve and judge until stopped."""
    gc.disable()  # what start-up makes is kept for good, so looking through it for garbage is wasted time
    from mljudge.cli.process import run_as_service
    from mljudge.domain.errors import InvalidInput
    from mljudge.services.monitoring import reporting
    from mljudge.services.site import open_site
    from mljudge.settings import load_settings
    from mljudge.web.server import create_server, listen
    from mljudge.worker import working
    from mljudge.worker.watcher import publishing_files

    settings = load_settings()
    run_as_service(settings)
    with listen(host, port) as socket:
        url = f"http://{f'[{host}]' if ':' in host else host}:{socket.getsockname()[1]}"
        with open_site(settings.listening_at(url)) as site:
            if not (worker or site.db.is_postgres):
                raise InvalidInput("--no-worker needs PostgreSQL: with SQLite, only the server can judge.")
            with (
                reporting(site, serves=True, judges=worker),
                working(site, take_submissions=worker),
                publishing_files(site),
            ):
                server = create_server(site)
                gc.freeze()
                gc.set_threshold(20_000)  # requests leave few cycles
                gc.enable()
                sys.setswitchinterval(0.001)  # how long a request may wait, each time, for a thread that is computing
                log.info("ML Judge is ready at %s", url)
                server.run([socket])
