"""The limit on drafts and other small writes. It is counted in memory, so that a refusal costs the database nothing."""

from collections import Counter

from mljudge.domain.clock import now
from mljudge.domain.errors import TooManyRequests
from mljudge.domain.user import User
from mljudge.services.quotas import GUESTS_PER_ADDRESS

PER_MINUTE = 600  # an editor saves at most 150 times


class Saves:
    """For the web server's event loop: it takes no lock."""

    def __init__(self) -> None:
        self._minute = 0
        self._used: Counter[int | str] = Counter()  # by a user's id, and by guests' address

    def spend(self, user: User, address: str) -> None:
        minute, second = divmod(int(now().timestamp()), 60)
        if minute != self._minute:
            self._minute, self._used = minute, Counter()
        limits: dict[int | str, int] = {user.id: PER_MINUTE}
        if user.is_guest:
            limits[address] = PER_MINUTE * GUESTS_PER_ADDRESS
        if any(self._used[key] >= limit for key, limit in limits.items()):
            raise TooManyRequests(f"Too many changes in one minute. Try again in {60 - second} s.", 60 - second)
        self._used.update(limits.keys())
