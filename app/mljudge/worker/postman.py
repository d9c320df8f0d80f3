"""Sends the one-time links that were still to be mailed when the site last stopped."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from mljudge.services.courses import mailings
from mljudge.services.site import Site


@contextmanager
def mailing(site: Site) -> Iterator[None]:
    stopping = threading.Event()
    thread = threading.Thread(target=mailings.resume, args=(site, stopping), name="postman", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join()
