"""What the long-running commands share."""

import logging
import signal
import sys


def run_as_service() -> None:
    """Logs to stderr, and turns SIGTERM and Ctrl-C into an orderly exit, so that work in hand is drained."""
    logging.basicConfig(level=logging.WARNING, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("mljudge").setLevel(logging.INFO)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: sys.exit(0))
