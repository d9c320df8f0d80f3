"""The models behind the widgets that scikit-learn fits. Each is fitted once, in the sandbox, and then kept."""

import asyncio
import hashlib
from typing import Any

from sqlalchemy import select

from mljudge.db.engine import upsert
from mljudge.db.tables.lessons import widget_fits
from mljudge.domain.errors import NotFound
from mljudge.domain.lesson import Lesson
from mljudge.domain.user import User
from mljudge.judge.lessons import fit, fitting_code
from mljudge.services import runs
from mljudge.services.site import Site


async def figures(site: Site, user: User | None, lesson: Lesson, number: int, address: str) -> dict[str, Any]:
    widget = dict(enumerate(lesson.widgets, 1)).get(number)
    if not widget or not widget.options.fitted:
        raise NotFound(f"This lesson has no widget {number} with fitted models.")
    digest = hashlib.sha256(fitting_code(widget).encode()).hexdigest()
    if kept := await asyncio.to_thread(_kept, site, digest):
        return kept
    fitted = await runs.in_turn(site, user, address, lambda judge: fit(judge, widget))
    await asyncio.to_thread(_keep, site, digest, fitted)
    return fitted


def _kept(site: Site, digest: str) -> dict[str, Any] | None:
    with site.db.read() as conn:
        return conn.scalars(select(widget_fits.c.figures).where(widget_fits.c.digest == digest)).first()


def _keep(site: Site, digest: str, fitted: dict[str, Any]) -> None:
    with site.db.write() as tx:
        tx.execute(upsert(tx, widget_fits).values(digest=digest, figures=fitted).on_conflict_do_nothing())
