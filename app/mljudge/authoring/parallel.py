"""Shares work that needs a judge among the cores, with a process and a sandbox for each."""

import functools
import math
import multiprocessing
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import TypeVar

from mljudge.judge import Judge, open_judge

Item = TypeVar("Item")
Result = TypeVar("Result")

_ITEMS_PER_PROCESS = 3  # fewer do not repay the start of another sandbox
_worker_resources = ExitStack()  # never closed: a sandbox ends with the process that started it


@contextmanager
def on_every_core(work: Callable[[Judge, Item], Result], items: Sequence[Item]) -> Iterator[Iterator[Result]]:
    """Gives each item's result in turn. Enter it before starting any thread, since it forks."""
    processes = min(os.cpu_count() or 1, math.ceil(len(items) / _ITEMS_PER_PROCESS))
    if processes <= 1:
        with open_judge(warm=["numpy"]) as judge:
            yield (work(judge, item) for item in items)
        return
    with open_judge():  # says why, here and once, if this machine cannot judge
        pool = ProcessPoolExecutor(processes, multiprocessing.get_context("fork"))
    try:
        yield pool.map(functools.partial(_in_worker, work), items)
    finally:
        pool.shutdown(cancel_futures=True)


@functools.cache
def _worker_judge() -> Judge:
    return _worker_resources.enter_context(open_judge())


def _in_worker(work: Callable[[Judge, Item], Result], item: Item) -> Result:
    return work(_worker_judge(), item)
