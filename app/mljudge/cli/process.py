"""What the long-running commands share."""

import resource
import signal
import sys

from mljudge.cli.logs import start_logging
from mljudge.settings import Settings


def run_as_service(settings: Settings) -> None:
    """Logs to stderr, and turns SIGTERM and Ctrl-C into an orderly exit, so that work in hand is drained."""
    start_logging(settings)
    allow_many_connections()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: sys.exit(0))


def allow_many_connections() -> None:
    """The usual soft limit of 1,024 open files is less than one class's browsers keep open."""
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
