"""What every service is given."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from mljudge.db.engine import Database
from mljudge.db.migrate import migrate
from mljudge.domain.errors import Unavailable
from mljudge.services.jobs import Worker
from mljudge.services.saves import Saves
from mljudge.services.tally import Tally
from mljudge.services.waiters import Waiters
from mljudge.settings import Settings, load_settings

if TYPE_CHECKING:
    from mljudge.judge import Judge


@dataclass(eq=False)
class Site:
    settings: Settings
    db: Database
    waiters: Waiters = field(default_factory=Waiters)
    tally: Tally = field(default_factory=Tally)
    regrade_due: threading.Event = field(default_factory=threading.Event)  # wakes this process's regrader
    saves: Saves = field(default_factory=Saves)
    attached_worker: Worker | None = None  # while `mljudge.worker.working` is open

    @property
    def worker(self) -> Worker:
        if self.attached_worker is None:
            raise Unavailable("The judge is not running.")
        return self.attached_worker

    @property
    def judge(self) -> "Judge":
        return self.worker.judge


@contextmanager
def open_site(settings: Settings | None = None) -> Iterator[Site]:
    """Migrates the database. The settings come from the environment unless they are given."""
    settings = settings or load_settings()
    with closing(Database(settings)) as db:
        migrate(db)
        yield Site(settings, db)
