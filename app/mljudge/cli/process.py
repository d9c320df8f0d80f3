"""What the long-running commands share."""

import signal
import sys

from mljudge.cli.logs import start_logging
from mljudge.settings import Settings


def run_as_service(settings: Settings) -> None:
    """Logs to stderr, and turns SIGTERM and Ctrl-C into an orderly exit, so that work in hand is drained."""
    start_logging(settings)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: sys.exit(0))
