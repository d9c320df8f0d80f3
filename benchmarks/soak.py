"""20,000 mixed submissions, one in twenty misbehaving: every verdict right, and nothing that grows."""

import random
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil

from benchmarks.judging import hinge, solutions, unique
from benchmarks.timing import Row
from mljudge.domain.problem import Limits
from mljudge.judge import open_judge

ROUNDS, PER_ROUND = 10, 2000
MISBEHAVING = {
    "while True: pass": "time_limit",
    "bytes(1 << 33)": "memory_limit",
    "while True: print('x' * 9999)": "output_limit",
    "return 'x' * 10**7": "output_limit",
    "import ctypes; ctypes.string_at(0)": "runtime_error",
    "import os; os._exit(0)": "runtime_error",
    "import os; os.fork()": "runtime_error",
    "import os; os.write(3, b'junk' * 9)": "runtime_error",
    "open('/etc/passwd')": "runtime_error",
    "return svm_hinge_loss()": "runtime_error",
    "a = []; a.append(a); return a": "wrong_answer",
    "return (": "syntax_error",
}


def footprint(process: psutil.Process) -> tuple[float, int, int]:
    """Megabytes (PSS), descriptors and processes, with all descendants."""
    family = [process, *process.children(recursive=True)]
    return sum(p.memory_full_info().pss for p in family) / 1e6, sum(p.num_fds() for p in family), len(family)


def soak() -> Iterator[Row]:
    problem = replace(hinge(), version="soak", limits=Limits(seconds=0.2))
    ordinary = [(source, "accepted") for source in solutions(problem).values()] * 10
    ordinary += [(mistake.code, "wrong_answer") for mistake in problem.mistakes]
    misbehaving = [(f"def svm_hinge_loss(*_, **__):\n    {body}", verdict) for body, verdict in MISBEHAVING.items()]
    rng = random.Random(0)
    wrong, footprints = 0, []
    with open_judge() as judge, ThreadPoolExecutor(4) as pool:
        for _ in range(ROUNDS):
            batch = [rng.choice(ordinary if n % 20 else misbehaving) for n in range(PER_ROUND)]
            wrong += sum(pool.map(lambda item: judge.submit(problem, unique(item[0])).verdict != item[1], batch))
            time.sleep(2)  # for the last children to be reaped
            footprints.append(footprint(psutil.Process()))
    yield Row(f"Soak of {ROUNDS * PER_ROUND:,}: wrong verdicts", str(wrong))
    for name, first, last in zip(("MB", "descriptors", "processes"), footprints[0], footprints[-1], strict=True):
        yield Row(f"Soak: {name} after {PER_ROUND:,}, and at the end", f"{first:.0f}, {last:.0f}")
