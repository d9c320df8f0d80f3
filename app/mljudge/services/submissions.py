"""Takes a submission in, and waits for its verdict.

The row is the truth. It is committed before it is acknowledged or judged, and `scoring` finishes it with one write.
"""

import asyncio
import secrets
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime

from sqlalchemy import Connection, bindparam, func, select

from mljudge.db.engine import lock
from mljudge.db.prepared import Prepared
from mljudge.db.tables.submissions import submissions
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict, TooManyRequests, Unavailable
from mljudge.domain.report import ALL_FEEDBACK
from mljudge.domain.user import User
from mljudge.services import access, history, quotas
from mljudge.services.code import check_size
from mljudge.services.history import Submission
from mljudge.services.jobs import Job, turn_of
from mljudge.services.site import Site

_INSERT = Prepared(submissions.insert())
_WAITING = Prepared(
    select(func.count(), func.count().filter(submissions.c.turn == bindparam("turn"))).where(
        submissions.c.turn.is_not(None)
    )
)
_WITH_KEY = Prepared(
    select(*submissions.c["id", "problem", "code"]).where(
        submissions.c.user_id == bindparam("user"), submissions.c.idempotency_key == bindparam("key")
    )
)


async def submit(
    site: Site, user: User, slug: str, code: str, *, address: str, wait_s: float = 10, key: str | None = None
) -> Submission:
    """A second call with the same idempotency `key` gets the first one's submission."""
    received_at, deadline = now(), asyncio.get_running_loop().time() + wait_s
    new_id = _new_id(received_at)
    with site.waiters.watch(new_id) as woken:
        stored = accept(site, user, slug, code, address, received_at, key, new_id)
        await _until(woken, deadline)  # by its verdict, or because it was not stored
    found = stored.result() if stored.done() else await asyncio.shield(asyncio.wrap_future(stored))
    submission_id = found.id if isinstance(found, Job) else found
    return await wait(site, user, submission_id, deadline - asyncio.get_running_loop().time())


async def wait(site: Site, user: User, submission_id: str, wait_s: float) -> Submission:
    """The submission once it is done, or as it stands after `wait_s`."""
    loop = asyncio.get_running_loop()
    deadline = loop.time() + wait_s
    with site.waiters.watch(submission_id) as woken:
        while True:
            submission = await site.db.look_up(lambda conn: history.read(site, conn, user, submission_id))
            if submission.status == "done" or loop.time() >= deadline or site.waiters.are_dismissed:
                return submission
            await _until(woken, deadline)


async def _until(woken: asyncio.Event, deadline: float) -> None:
    with suppress(TimeoutError):
        async with asyncio.timeout_at(deadline):
            await woken.wait()
    woken.clear()


def accept(
    site: Site, user: User, slug: str, code: str, address: str, received_at: datetime, key: str | None, new_id: str
) -> Future[Job | str]:
    """Stores the submission and hands its job to the worker, unless it finds the id of an earlier one with that key."""
    check_size(code)
    worker, turn = site.worker, turn_of(user, address)

    def store(tx: Connection) -> Job | str:
        lock(tx, f"user {user.id}")
        leave = access.leave(tx, user, slug, received_at)
        if key and (earlier := _sent_before(tx, user, slug, code, key)):
            return earlier
        _check_limits(site, tx, user, address, turn)
        access.check_attempts(leave)
        job = Job(new_id, turn, leave.listing.version, code, leave.feedback)
        row = {
            "id": job.id,
            "user_id": user.id,
            "problem": slug,
            "version": job.version,
            "created_at": received_at,
            "status": "queued",
            "turn": turn,
            "idempotency_key": key or None,
            "shows_mistake": leave.mistakes,
            "code": code,
        }
        _INSERT.run(tx, row if job.feedback == ALL_FEEDBACK else row | {"feedback": asdict(job.feedback)})
        worker.storing(tx, job)
        return job

    def hand_over(stored: Future[Job | str]) -> None:
        """In the thread that has committed it, so that it is judged even if its request has gone."""
        if not stored.exception() and isinstance(job := stored.result(), Job):
            worker.stored(job)
        else:
            site.waiters.wake(new_id)

    stored = site.db.changes.start(store)
    stored.add_done_callback(hand_over)
    return stored


def _new_id(received_at: datetime) -> str:
    """Starts with the time, so that new rows go to the end of the index."""
    return f"{int(received_at.timestamp() * 1000):012x}{secrets.token_hex(10)}"


def _sent_before(tx: Connection, user: User, slug: str, code: str, key: str) -> str | None:
    row = _WITH_KEY.first(tx, {"user": user.id, "key": key})
    if row and (row.problem, row.code) != (slug, code):
        raise Conflict("That Idempotency-Key was used for a different submission.")
    return row.id if row else None


def _check_limits(site: Site, tx: Connection, user: User, address: str, turn: str) -> None:
    per_minute = site.settings.submissions_per_minute
    quotas.spend_each_minute(tx, "submissions", user, address, per_minute)
    waiting, theirs = _WAITING.first(tx, {"turn": turn})
    if per_minute and theirs >= per_minute:
        raise TooManyRequests(f"{theirs} of your submissions are waiting. Try again when they have been judged.", 10)
    if waiting >= site.settings.queue_limit:
        raise Unavailable("The judge's queue is full, so this was not submitted. Try again shortly.", 10)
