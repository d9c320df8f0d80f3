"""Ways to time a call, and the row that each measurement becomes."""

import statistics
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

Action = Callable[[], object]


class Row(NamedTuple):
    what: str
    ours: str
    peer: str = ""
    ratio: str = ""


def once_ms(action: Action) -> float:
    start = time.perf_counter()
    action()
    return (time.perf_counter() - start) * 1000


def samples_ms(action: Action, count: int, pause_s: float = 0) -> list[float]:
    """After one call that is not timed. A pause stands for the gap between two users' requests."""
    action()
    return [time.sleep(pause_s) or once_ms(action) for _ in range(count)]


def median_ms(action: Action, count: int, pause_s: float = 0) -> float:
    return statistics.median(samples_ms(action, count, pause_s))


def p95_ms(action: Action, count: int) -> float:
    return statistics.quantiles(samples_ms(action, count), n=20, method="inclusive")[-1]


def per_second(actions: list[Action], seconds: float) -> float:
    """Each action repeats in a thread of its own."""
    start = time.perf_counter()

    def repeat(action: Action) -> int:
        count = 0
        while time.perf_counter() < start + seconds:
            action()
            count += 1
        return count

    with ThreadPoolExecutor(len(actions)) as pool:
        return sum(pool.map(repeat, actions)) / (time.perf_counter() - start)


def ms(value: float) -> str:
    return f"{value:,.0f} ms" if value >= 100 else f"{value:.3g} ms"


def latency_row(what: str, ours_ms: float, peer_ms: float) -> Row:
    return Row(what, ms(ours_ms), ms(peer_ms), f"{peer_ms / ours_ms:.1f}x")


def rate_row(what: str, ours: float, peer: float) -> Row:
    return Row(what, f"{ours:,.0f}/s", f"{peer:,.0f}/s", f"{ours / peer:.1f}x")
