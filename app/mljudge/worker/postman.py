"""Sends the one-time links that were still to be mailed when the site last stopped."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from mljudge.services.background import in_background
from mljudge.services.courses import mailings
from mljudge.services.site import Site


@contextmanager
def mailing(site: Site) -> Iterator[None]:
    with in_background("postman", partial(mailings.resume, site)):
        yield
