"""Takes stored submissions to a verdict, and recovers those that a crash left."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from mljudge.judge import Judge, open_judge
from mljudge.services.site import Site
from mljudge.worker.local import LocalWorker
from mljudge.worker.postman import mailing
from mljudge.worker.regrader import regrading


@contextmanager
def working(site: Site, judge: Judge | None = None, take_submissions: bool = True) -> Iterator[None]:
    """Gives the site a judge. On the way out it drains: work that is in hand is finished."""
    with ExitStack() as stack:
        if judge is None:
            judge = stack.enter_context(open_judge(_private_folders(site), warm=["numpy"]))
        worker: LocalWorker
        if site.db.is_postgres:
            from mljudge.worker.shared import SharedWorker  # procrastinate is slow to import

            worker = SharedWorker(site, judge, take_submissions)
        else:
            worker = LocalWorker(site, judge)
        site.attached_worker = worker
        stack.callback(setattr, site, "attached_worker", None)
        stack.callback(worker.stop)
        worker.start()
        if take_submissions or not site.db.is_postgres:
            stack.enter_context(regrading(site))
        if site.settings.smtp_url:
            stack.enter_context(mailing(site))
        yield


def _private_folders(site: Site) -> list[Path]:
    settings = site.settings
    database = None if site.db.is_postgres else Path(site.db.url.database or "")
    return [path for path in (settings.data, settings.problems, settings.lessons, database) if path]
