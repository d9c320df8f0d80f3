"""What a database's errors mean to the person who is waiting."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools.func import ttl_cache
from sqlalchemy import exc

from mljudge.domain.errors import Conflict, InvalidInput, Unavailable

log = logging.getLogger(__name__)

_DISK_FULL = ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "53100")  # SQLite's names, then PostgreSQL's number
_NO_SUCH_PARENT = ("SQLITE_CONSTRAINT_FOREIGNKEY", "23503")


@contextmanager
def explained() -> Iterator[None]:
    """Leaves alone what is a fault in our own code. Prepared statements raise the driver's own errors."""
    try:
        yield
    except (exc.OperationalError, exc.TimeoutError, sqlite3.OperationalError) as error:
        raise unavailable(getattr(error, "orig", error)) from error
    except (exc.IntegrityError, sqlite3.IntegrityError) as error:
        if _code(getattr(error, "orig", error)) not in _NO_SUCH_PARENT:
            raise
        raise Conflict("What this belongs to has just been deleted, or you have signed in elsewhere.") from error
    except (exc.DataError, sqlite3.DataError, OverflowError) as error:
        raise InvalidInput("A number is too large to store, or some text holds a NUL character.") from error


def unavailable(cause: BaseException) -> Unavailable:
    """The driver's own words may name hosts and paths, so they go to the log alone."""
    _log_failure(str(cause))
    if _code(cause) in _DISK_FULL:
        return Unavailable("The server's disk is full, so this was not saved. Try again shortly.", 30)
    return Unavailable("The database is not answering. Try again shortly.")


@ttl_cache(ttl=10)
def _log_failure(cause: str) -> None:
    """Once in a while, and not for every request of an outage."""
    log.error("The database failed: %s", cause)


def _code(cause: BaseException | None) -> str | None:
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
