"""Code that is run but not scored, and so not stored."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from mljudge.domain.errors import InvalidInput, TooManyRequests
from mljudge.domain.problem import Case
from mljudge.domain.report import Report
from mljudge.domain.signature import Args
from mljudge.domain.user import User
from mljudge.judge import Judge
from mljudge.judge.display import parse_input
from mljudge.services import access, guests, quotas
from mljudge.services.code import check_size
from mljudge.services.jobs import turn_of
from mljudge.services.site import Site

T = TypeVar("T")

RUNS_PER_SUBMISSION = 2


async def in_turn(site: Site, user: User | None, address: str, work: Callable[[Judge], T]) -> T:
    """Any use of the sandbox that a request causes: it is limited in rate, and waits for the user's turn."""
    if not user:
        guests.check_allowed(site)
    turn = turn_of(user, address)
    if limit := site.settings.submissions_per_minute * RUNS_PER_SUBMISSION:
        if site.worker.backlog(turn) >= limit:
            raise TooManyRequests("Too much of your code is waiting to be run. Try again when it has been.")
        counted = site.db.changes.start(lambda tx: quotas.spend_each_minute(tx, "runs", user, address, limit))
        await asyncio.wrap_future(counted)
    return await asyncio.wrap_future(site.worker.schedule(turn, lambda: work(site.judge)))


async def run(
    site: Site, user: User | None, slug: str, code: str, *, address: str, args: Args | None, text: str | None
) -> Report:
    """The examples, or the learner's own input, given as `args` or as the `text` of `name = value` lines."""
    check_size(code)
    if args is not None and text is not None:
        raise InvalidInput("Give `args` or `input`, but not both.")

    def work(judge: Judge) -> Report:
        permit = access.permit(site, user, slug)
        problem = permit.problem
        if text is not None:
            return judge.run_custom(problem, code, parse_input(problem, text), permit.feedback)
        if args is not None:
            problem.signature.named(args)
            return judge.run_custom(problem, code, Case(args=args), permit.feedback)
        return judge.run(problem, code)

    return await in_turn(site, user, address, work)
