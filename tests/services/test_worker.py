"""Faults that can be made within one process. Those that need a real one are in test_processes.py."""

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from uuid import uuid4

import pytest
from sqlalchemy import event, select, text

from mljudge.db.tables.submissions import submissions as table
from mljudge.domain.clock import now
from mljudge.domain.errors import Conflict
from mljudge.domain.report import Feedback
from mljudge.services import access, accounts, guests, history, scoring, submissions
from mljudge.worker import scheduler, working
from mljudge.worker.local import MAX_ATTEMPTS
from tests.support.site import RIGHT, WRONG, add_user, until

pytestmark = pytest.mark.both_databases


def send(site, user, code=RIGHT):
    return submissions.accept(site, user, "double", code, "192.0.2.1", now(), None, uuid4().hex).result().id


def done(site, user, submission_id):
    submission = asyncio.run(submissions.wait(site, user, submission_id, 30))
    assert submission.status == "done"
    return submission


@pytest.fixture
def crashed(make_site, monkeypatch):
    """A site that stores submissions, and loses whatever else it knew of them."""
    site = make_site(take_submissions=False)
    monkeypatch.setattr(site.worker, "storing", lambda tx, job: None)
    monkeypatch.setattr(site.worker, "stored", lambda job: None)
    return site


def test_what_a_crash_left_is_resumed_with_the_feedback_that_it_was_allowed(crashed, make_site, monkeypatch):
    user = add_user(crashed, "user")
    right = send(crashed, user)
    monkeypatch.setattr(access.Leave, "feedback", Feedback(counterexample=False))
    monkeypatch.setattr(access.Leave, "mistakes", False)
    wrong = send(crashed, user, WRONG)
    assert history.get(crashed, user, right).status == "queued"
    site = make_site()
    assert done(site, user, right).summary.points_awarded == 25
    report = done(site, user, wrong).report
    assert (report.verdict, report.mistake, report.counterexample) == ("wrong_answer", None, None)
    with site.db.read() as conn:
        assert conn.scalar(select(table.c.mistake).where(table.c.id == wrong)) == "You *squared* it."


def test_a_job_that_keeps_killing_its_worker_ends_as_judge_error(crashed, make_site):
    user = add_user(crashed, "user")
    poison, unlucky = send(crashed, user), send(crashed, user)
    for submission_id in [poison] * MAX_ATTEMPTS + [unlucky] * (MAX_ATTEMPTS - 1):
        scoring.take_up(crashed, submission_id)  # all that a worker does before it dies
    site = make_site()
    assert [done(site, user, each).summary.verdict for each in (poison, unlucky)] == ["judge_error", "accepted"]


def test_a_fault_of_ours_ends_as_judge_error(site, monkeypatch):
    user = add_user(site, "user")
    monkeypatch.setattr(site.judge, "submit", lambda *_: 1 / 0)
    assert done(site, user, send(site, user)).summary.verdict == "judge_error"


def test_of_many_workers_only_one_finishes_a_submission(crashed):
    site, user = crashed, add_user(crashed, "user")
    job, _ = scoring.take_up(site, send(site, user))
    report = site.judge.submit(access.permit(site, user, "double").problem, RIGHT)

    def finish(_):
        with site.db.write() as tx:
            return scoring.finish(site, tx, job, report)

    with ThreadPoolExecutor(5) as pool:
        assert sum(pool.map(finish, range(5))) == 1
    assert (history.get(site, user, job.id).summary.points_awarded, accounts.named(site, "user").points) == (25, 35)


def test_a_guest_who_signs_in_while_waiting_gets_the_points(crashed, make_site):
    guest, user = guests.create(crashed, ""), add_user(crashed, "user")
    submission_id = send(crashed, guest)
    with crashed.db.write() as tx:
        guests.merge(tx, guest, user)
    assert done(make_site(), user, submission_id).summary.points_awarded == 25
    with pytest.raises(Conflict, match="signed in elsewhere"):  # a request that was already on its way
        send(crashed, guest)


@pytest.mark.postgres
def test_users_are_served_in_turn_by_another_process_which_notifies(make_site):
    web = make_site(take_submissions=False)
    greedy, modest = add_user(web, "greedy"), add_user(web, "modest")
    many = [send(web, greedy) for _ in range(4)]
    one = send(web, modest)
    make_site(judge_slots=1)
    reads = []
    event.listen(web.db.engine, "before_cursor_execute", lambda *args: reads.append(args[2]))
    done(web, greedy, many[-1])
    assert len(reads) <= 3  # before, after, and perhaps when the listener first connects
    with web.db.read() as conn:
        assert conn.scalars(select(table.c.id).order_by(table.c.finished_at)).all().index(one) <= 1


@pytest.mark.postgres
def test_any_number_of_slow_users_leave_room_for_a_quick_one(make_site, monkeypatch):
    site, go = make_site(judge_slots=2), threading.Event()
    slow, quick = [add_user(site, f"slow{n}") for n in range(12)], add_user(site, "quick")
    monkeypatch.setattr(scheduler, "SLOW_S", 0)
    for user in slow:
        done(site, user, send(site, user))
    judge = site.judge.submit
    monkeypatch.setattr(site.judge, "submit", lambda *args: (args[1] == RIGHT or go.wait(60)) and judge(*args))
    held_up = [send(site, user, WRONG) for user in slow]
    try:
        assert done(site, quick, send(site, quick)).summary.verdict == "accepted"
    finally:
        go.set()
    assert {done(site, *each).summary.verdict for each in zip(slow, held_up, strict=True)} == {"wrong_answer"}


@pytest.mark.postgres
def test_a_worker_stops_even_if_its_first_cancellation_is_lost(make_site, monkeypatch):
    begun, ended = [], []

    async def deaf_at_first(*_, queues, **__):
        begun.append(queues)
        try:
            with suppress(asyncio.CancelledError):
                await asyncio.Future()
            await asyncio.Future()
        finally:
            ended.append(queues)

    monkeypatch.setattr("procrastinate.App.run_worker_async", deaf_at_first)
    monkeypatch.setattr("mljudge.worker.queue.STALLED_S", 0.05)
    site = make_site(take_submissions=False)
    with working(site, site.judge):
        until(lambda: len(begun) == 2)
    assert sorted(ended) == sorted(begun)


@pytest.mark.postgres
def test_losing_every_connection_loses_nothing(make_site, monkeypatch):
    web, worker = make_site(take_submissions=False), make_site()
    user, go, judge = add_user(web, "user"), threading.Event(), worker.judge.submit
    monkeypatch.setattr(worker.judge, "submit", lambda *args: go.wait(60) and judge(*args))
    sent = [send(web, user) for _ in range(3)]
    until(lambda: worker.worker.is_judging(sent[0]))
    with web.db.read() as conn:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        conn.execute(text(f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE {others}"))
    go.set()
    assert [done(web, user, each).summary.points_awarded for each in [*sent, send(web, user)]] == [25, 0, 0, 0]
