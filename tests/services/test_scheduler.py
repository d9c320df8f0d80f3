import threading
import time

import pytest

from mljudge.domain.errors import Unavailable
from mljudge.domain.problem import Limits
from mljudge.domain.user import User
from mljudge.services.jobs import BACKGROUND, turn_of
from mljudge.worker import scheduler as module
from tests.support.site import until


@pytest.fixture
def gate():
    return threading.Event()


@pytest.fixture
def make(gate):
    made = []
    yield lambda slots: made.append(module.Scheduler(slots, slow_slots=2)) or made[-1]
    gate.set()
    for scheduler in made:
        scheduler.drain(30)
        scheduler.join()


def test_turns_go_round_and_the_background_goes_last(make, gate):
    scheduler, order = make(1), []
    scheduler.schedule("a", gate.wait)
    turns = [BACKGROUND, "a", "a", "a", "b", "b", "c"]
    futures = [scheduler.schedule(turn, lambda turn=turn: order.append(turn)) for turn in turns]
    gate.set()
    for future in futures:
        future.result(30)
    assert order == ["b", "c", "a", "b", "a", "a", BACKGROUND]


def test_one_user_cannot_take_every_slot(make, gate):
    scheduler = make(8)
    for _ in range(30):
        scheduler.schedule("greedy", gate.wait)
    assert scheduler.backlog("greedy") == 28
    assert scheduler.schedule("other", lambda: "served").result(30) == "served"


def test_nor_can_any_number_of_guests_at_one_address(make, gate):
    scheduler = make(8)
    turns = [turn_of(User(n, None, "Guest", None, "learner", True, "UTC", True, 0), "192.0.2.1") for n in range(100)]
    for turn in turns:
        scheduler.schedule(turn, gate.wait)
    assert sum(map(scheduler.backlog, set(turns))) == 96


def test_nor_can_any_number_of_slow_users(make, gate, monkeypatch):
    monkeypatch.setattr(module, "SLOW_S", -1)
    scheduler, slow = make(8), [f"user {n}" for n in range(20)]
    for turn in slow:
        scheduler.schedule(turn, int).result(30)
    until(lambda: not scheduler._running)
    for turn in slow:
        scheduler.schedule(turn, gate.wait)
    assert sum(map(scheduler.backlog, slow)) == 18
    assert scheduler.schedule("other", lambda: "served").result(30) == "served"


def test_a_turn_is_slow_by_what_it_ran_and_not_by_how_long_it_waited(make, judge, monkeypatch):
    monkeypatch.setattr(module, "SLOW_S", 0.1)
    scheduler = make(8)
    scheduler.schedule("stalled", lambda: time.sleep(0.2))
    scheduler.schedule("looping", lambda: judge.run_cell("while True: pass", limits=Limits(0.15)))
    until(lambda: not scheduler._running)
    assert list(scheduler._slow) == ["looping"]


def test_failure_and_cancellation_free_the_slot(make, gate):
    scheduler = make(1)
    scheduler.schedule("a", gate.wait)
    cancelled, failed = scheduler.schedule("a", pytest.fail), scheduler.schedule("a", lambda: 1 / 0)
    assert cancelled.cancel()
    gate.set()
    assert isinstance(failed.exception(30), ZeroDivisionError)
    assert scheduler.schedule("a", int).result(30) == 0


def test_what_has_not_started_by_the_end_of_a_drain_is_refused(make, gate):
    scheduler = make(1)
    running, waiting = scheduler.schedule("a", gate.wait), scheduler.schedule("a", int)
    scheduler.drain(0)
    gate.set()
    assert running.result(30)
    assert isinstance(waiting.exception(), Unavailable)
    assert isinstance(scheduler.schedule("a", int).exception(), Unavailable)
