"""From source text to verdict, beside the peer."""

import itertools
import os
import statistics
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.peer import peer
from benchmarks.timing import Action, Row, latency_row, median_ms, ms, once_ms, per_second, rate_row
from mljudge.content import bundled
from mljudge.content.files import yaml_files
from mljudge.content.problems import load_problem
from mljudge.domain.problem import Problem
from mljudge.judge import Judge, open_judge

PAUSE_S = 0.005
CORES = len(os.sched_getaffinity(0))
_serial = itertools.count()


def hinge_file() -> Path:
    return next(bundled.PROBLEMS.rglob("svm-hinge-loss.yaml"))


def hinge() -> Problem:
    return load_problem(hinge_file())


def solutions(problem: Problem) -> dict[str, str]:
    both = {"NumPy": problem.numpy_solution, "plain": problem.solution}
    return {kind: source for kind, source in both.items() if source}


def unique(source: str) -> str:
    """No two timed submissions have the same text."""
    return f"{source}\nserial = {next(_serial)}\n"


def submitting(judge: Judge, problem: Problem, source: str, verdict: str = "accepted") -> Action:
    def submit() -> None:
        report = judge.submit(problem, unique(source))
        assert report.verdict == verdict, (problem.slug, report.message)

    return submit


def side_by_side(ours: Action, theirs: Action, rounds: int) -> tuple[float, float]:
    """In turns, so that a slow moment of the machine falls on both."""
    pairs = [(median_ms(ours, 9, PAUSE_S), median_ms(theirs, 3, PAUSE_S)) for _ in range(rounds)]
    ours_ms, peer_ms = map(statistics.median, zip(*pairs, strict=True))
    return ours_ms, peer_ms


def hinge_loss() -> Iterator[Row]:
    full = hinge()
    twelve = replace(full, version="twelve cases", generate=None)
    with open_judge() as judge:
        for problem, kind in itertools.product((twelve, full), solutions(full)):
            source, cases = solutions(problem)[kind], judge.suite(problem).cases
            ours, theirs = submitting(judge, problem, source), peer(problem, cases, source)
            name = f"Hinge loss, {len(cases)} cases, {kind}"
            yield latency_row(f"{name}: median", *side_by_side(ours, theirs, 15))
            if problem is twelve:
                yield rate_row(f"{name}: rate", per_second([ours] * 2 * CORES, 3), per_second([theirs] * 2 * CORES, 3))
        right = submitting(judge, full, full.solution)
        wrong = submitting(judge, full, full.mistakes[0].code, "wrong_answer")
        right_ms, wrong_ms = side_by_side(right, wrong, 15)
        yield Row(
            "A wrong one, with mistake and counterexample", f"{ms(wrong_ms)}, {wrong_ms / right_ms:.1f} x a right one"
        )


def catalogue() -> Iterator[Row]:
    timings: dict[str, dict[str, tuple[float, float]]] = {"NumPy": {}, "plain": {}}
    first_ms = []
    with open_judge() as judge:
        for problem in map(load_problem, yaml_files(bundled.PROBLEMS)):
            first_ms.append(once_ms(submitting(judge, problem, problem.solution)))
            for kind, source in solutions(problem).items():
                theirs = peer(problem, judge.suite(problem).cases, source)
                timings[kind][problem.slug] = side_by_side(submitting(judge, problem, source), theirs, 1)
    for kind, by_slug in timings.items():
        ranked = sorted(by_slug, key=lambda slug: by_slug[slug][1] / by_slug[slug][0])
        yield latency_row(f"Catalogue, {kind}: median ratio of {len(ranked)}", *by_slug[ranked[len(ranked) // 2]])
        yield latency_row(f"Catalogue, {kind}: worst ratio ({ranked[0]})", *by_slug[ranked[0]])
    yield Row("First submission to a problem: median, worst", f"{ms(statistics.median(first_ms))}, {ms(max(first_ms))}")
