from datetime import UTC, datetime
from time import time


def now() -> datetime:
    """The one source of the time of day, so that a test can set it."""
    return datetime.fromtimestamp(time(), UTC)
