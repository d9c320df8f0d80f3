"""What this process has counted and not yet stored. Counting costs no query; `monitoring` stores the sums."""

import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf

VERDICTS = "verdicts"
JUDGE_SECONDS = "judge_seconds"
JUDGE_BUCKETS = "judge_buckets"
RESPONSES = "responses"
BOUNDS_S = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, inf)

Amounts = dict[tuple[str, str], float]  # by name and label


class Tally:
    def __init__(self) -> None:
        self.judged = 0  # since the process began
        self._lock = threading.Lock()
        self._amounts: Amounts = defaultdict(float)

    def count_judgement(self, verdict: str, took_s: float) -> None:
        bound_s = next(bound for bound in BOUNDS_S if took_s <= bound)
        with self._lock:
            self.judged += 1
        self._add({(VERDICTS, verdict): 1, (JUDGE_SECONDS, ""): took_s, (JUDGE_BUCKETS, str(bound_s)): 1})

    def count_response(self, status: int) -> None:
        self._add({(RESPONSES, str(status)): 1})

    @contextmanager
    def taken(self) -> Iterator[Amounts]:
        """If the block fails, the amounts go back for next time."""
        with self._lock:
            amounts, self._amounts = self._amounts, defaultdict(float)
        try:
            yield amounts
        except BaseException:
            self._add(amounts)
            raise

    def _add(self, amounts: Amounts) -> None:
        with self._lock:
            for key, amount in amounts.items():
                self._amounts[key] += amount
