"""Takes a submission in, and waits for its verdict.

The row is the truth. It is committed before it is acknowledged or judged, and `scoring` finishes it with one write.
"""

import asyncio
import secrets
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime

from sqlalchemy import Connection, bindparam, func, select

from mljudge.db.engine import lock
from mljudge.db.tables.submissions import submissions
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, TooManyRequests, Unavailable
from mljudge.domain.report import Feedback
from mljudge.domain.user import User
from mljudge.services import access, history, quotas
from mljudge.services.code import check_size
from mljudge.services.history import Submission
from mljudge.services.jobs import Job, turn_of
from mljudge.services.site import Site

_INSERT = submissions.insert()
_WAITING = select(func.count(), func.count().filter(submissions.c.turn == bindparam("turn"))).where(
    submissions.c.turn.is_not(None)
)


async def submit(
    site: Site, user: User, slug: str, code: str, *, address: str, wait_s: float = 10, key: str | None = None
) -> Submission:
    """A second call with the same idempotency `key` gets the first one's submission."""
    received_at, deadline = now(), asyncio.get_running_loop().time() + wait_s
    new_id = _new_id(received_at)
    with site.waiters.watch(new_id) as woken:
        submission_id = await asyncio.to_thread(accept, site, user, slug, code, address, received_at, key, new_id)
        if submission_id == new_id:  # there is nothing to read until it has been judged
            await _until(woken, deadline)
    return await wait(site, user, submission_id, deadline - asyncio.get_running_loop().time())


async def wait(site: Site, user: User, submission_id: str, wait_s: float) -> Submission:
    """The submission once it is done, or as it stands after `wait_s`."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + wait_s
    with site.waiters.watch(submission_id) as woken:
        while True:
            submission = await site.db.look_up(lambda conn: history.read(site, conn, user, submission_id))
            if submission.status == "done" or loop.time() >= deadline:
                return submission
            await _until(woken, deadline)


async def _until(woken: asyncio.Event, deadline: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            await woken.wait()
    woken.clear()


def accept(
    site: Site, user: User, slug: str, code: str, address: str, received_at: datetime, key: str | None, new_id: str = ""
) -> str:
    """Stores the submission and hands it to the worker. Returns its id."""
    check_size(code)
    permit = access.permit(site, user, slug)
    turn = turn_of(user, address)
    with site.db.write() as tx:
        lock(tx, f"user {user.id}")
        if key and (earlier := _sent_before(tx, user, slug, code, key)):
            return earlier
        _check_limits(site, tx, user, address, turn)
        permit = access.admit(tx, user, permit, received_at)
        job = Job(new_id or _new_id(received_at), turn, permit.problem.version, code, permit.feedback)
        row = {
            "id": job.id,
            "user_id": user.id,
            "problem": slug,
            "version": job.version,
            "created_at": received_at,
            "status": "queued",
            "turn": turn,
            "idempotency_key": key or None,
            "shows_mistake": permit.mistakes,
            "code": code,
        }
        tx.execute(_INSERT, row if permit.feedback == Feedback() else row | {"feedback": asdict(permit.feedback)})
        site.worker.storing(tx, job)
    site.worker.stored(job)
    return job.id


def _new_id(received_at: datetime) -> str:
    """Starts with the time, so that new rows go to the end of the index."""
    return f"{int(received_at.timestamp() * 1000):012x}{secrets.token_hex(10)}"


def _sent_before(tx: Connection, user: User, slug: str, code: str, key: str) -> str | None:
    query = select(*submissions.c["id", "problem", "code"])
    row = tx.execute(query.where(submissions.c.user_id == user.id, submissions.c.idempotency_key == key)).first()
    if row and (row.problem, row.code) != (slug, code):
        raise Conflict("That Idempotency-Key was used for a different submission.")
    return row.id if row else None


def _check_limits(site: Site, tx: Connection, user: User, address: str, turn: str) -> None:
    per_minute = site.settings.submissions_per_minute
    quotas.spend_each_minute(tx, "submissions", user, address, per_minute)
    waiting, theirs = tx.execute(_WAITING, {"turn": turn}).one()
    if per_minute and theirs >= per_minute:
        raise TooManyRequests(f"{theirs} of your submissions are waiting. Try again when they have been judged.", 10)
    if waiting >= site.settings.queue_limit:
        raise Unavailable("The judge's queue is full, so this was not submitted. Try again shortly.", 10)
