"""Rate limits. They are counted in the database, so every process shares them and a restart does not reset them."""

import math
from datetime import timedelta

from sqlalchemy import Connection, Insert, bindparam, case

from mljudge.db.engine import upsert_for
from mljudge.db.prepared import Prepared
from mljudge.db.schema import Moment
from mljudge.db.tables.accounts import quotas
from mljudge.domain.clock import now
from mljudge.domain.errors import TooManyRequests
from mljudge.domain.user import User

GUESTS_PER_ADDRESS = 20  # the guests at one address together get the allowance of this many users


def spend(tx: Connection, key: str, limit: int, window_s: int, refusal: str) -> None:
    """Counts one use, in a window that opens at the first. A limit of 0 is no limit."""
    if not limit:
        return
    moment = now()
    values = {"key": key, "used": 1, "resets_at": moment + timedelta(seconds=window_s), "now": moment}
    used, resets_at = _count_use.first(tx, values)
    if used > limit:
        wait_s = math.ceil((resets_at - moment).total_seconds())
        wait = f"{wait_s} s" if wait_s < 120 else f"{math.ceil(wait_s / 60)} minutes"
        raise TooManyRequests(f"{refusal} Try again in {wait}.", wait_s)


def spend_each_minute(tx: Connection, what: str, user: User | None, address: str, limit: int) -> None:
    """Limits a user, and also all guests at an address, so that a new guest does not bring a new allowance."""
    if user:
        spend(tx, f"{what} by {user.id}", limit, 60, f"You have reached the limit of {limit} {what} a minute.")
    if not user or user.is_guest:
        refusal = f"Guests on your network have made too many {what}. An account has a limit of its own."
        spend(tx, f"{what} from {address}", limit * GUESTS_PER_ADDRESS, 60, refusal)


def refund(tx: Connection, key: str) -> None:
    tx.execute(quotas.update().where(quotas.c.key == key, quotas.c.used > 0).values(used=quotas.c.used - 1))


@Prepared
def _count_use(dialect: str) -> Insert:
    insert = upsert_for(dialect, quotas)
    is_over = quotas.c.resets_at <= bindparam("now", type_=Moment)
    changes = {
        "used": case((is_over, 1), else_=quotas.c.used + 1),
        "resets_at": case((is_over, insert.excluded.resets_at), else_=quotas.c.resets_at),
    }
    return insert.on_conflict_do_update(index_elements=["key"], set_=changes).returning(
        quotas.c.used, quotas.c.resets_at
    )
