import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from mljudge.domain.problem import Limits
from mljudge_sandbox import Child, Sandbox, SandboxError
from mljudge_sandbox.template import Template
from tests.support.problems import RIGHT, doubling

WITHOUT_WALLS = [sys.executable, Path(__file__).with_name("setting.py"), "--without=namespaces", "--without=Landlock"]
MLJUDGE = Path(sys.executable).with_name("mljudge")


def kill_template_in_mid_run(judge, monkeypatch, times):
    run, kills = Child.run, []

    def kill_then_run(child, calls):
        if len(kills) < times:
            kills.append(judge.sandbox.template("plain").pid)
            os.kill(kills[-1], signal.SIGKILL)
            os.waitid(os.P_PID, kills[-1], os.WEXITED | os.WNOWAIT)
        return run(child, calls)

    monkeypatch.setattr(Child, "run", kill_then_run)
    return kills


def test_a_template_that_dies_is_replaced_and_the_submission_retried(judge, monkeypatch):
    problem = doubling()
    judge.suite(problem)
    kills = kill_template_in_mid_run(judge, monkeypatch, 1)
    assert judge.submit(problem, RIGHT).verdict == "accepted"
    assert judge.sandbox.template("plain").pid != kills[0]


def test_a_template_that_keeps_dying_is_a_judge_error(judge, monkeypatch):
    problem = doubling()
    kill_template_in_mid_run(judge, monkeypatch, 100)
    report = judge.submit(problem, RIGHT)
    assert (report.verdict, "costs you nothing" in report.message) == ("judge_error", True)
    monkeypatch.undo()
    assert judge.submit(problem, RIGHT).verdict == "accepted"


def test_a_spare_child_that_was_killed_costs_nothing(judge):
    for spare in psutil.Process(judge.sandbox.template("plain").pid).children():
        spare.kill()
    assert judge.submit(doubling(), RIGHT).verdict == "accepted"


def test_a_template_starts_while_the_server_holds_many_connections():
    program = """
import os, resource
from mljudge_sandbox import Call, Job, Sandbox
resource.setrlimit(resource.RLIMIT_NOFILE, (2048, 2048))
held = [os.dup(0) for _ in range(1100)]
with Sandbox() as sandbox, sandbox.start("plain", Job("import os")) as child:
    print(child.run([Call.script("os.fstat(3) and 1"), *(Call.script(f"os.fstat({n})") for n in range(4, 1200))]))
"""
    outcomes = subprocess.run([sys.executable, "-c", program], stdin=subprocess.DEVNULL, capture_output=True).stdout
    assert (outcomes.count(b"Returned"), outcomes.count(b"Bad file descriptor")) == (1, 1196)


def test_no_child_outlives_a_killed_server():
    program = """
from mljudge_sandbox import Call, Job, Sandbox
with Sandbox() as sandbox, sandbox.start("plain", Job("", cpu_s=60)) as child:
    print(child.pid, flush=True)
    child.run([Call.script("while True: pass")])
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE) as server:
        busy = int(server.stdout.readline())
        family = psutil.Process(server.pid).children(recursive=True)
        server.kill()
    assert busy in [process.pid for process in family]

    def alive(process):
        try:
            return process.status() != psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return False

    deadline = time.monotonic() + 20
    while any(map(alive, family)):
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_busy_machine_does_not_turn_a_right_answer_into_time_limit(judge, monkeypatch):
    core = {min(os.sched_getaffinity(0))}
    take = Template.take

    def take_on_the_busy_core(template):
        pid, link = take(template)
        os.sched_setaffinity(pid, core)
        return pid, link

    monkeypatch.setattr(Template, "take", take_on_the_busy_core)
    hogs = [subprocess.Popen(["sh", "-c", "while :; do :; done"], start_new_session=True) for _ in range(5)]
    try:
        for hog in hogs:
            os.sched_setaffinity(hog.pid, core)
        source = f"import time\nend = time.process_time() + 0.02\nwhile time.process_time() < end: pass\n{RIGHT}"
        assert judge.submit(doubling(limits=Limits(seconds=0.15)), source).verdict == "accepted"
    finally:
        for hog in hogs:
            hog.kill()
            hog.wait()


def test_with_neither_wall_the_judge_refuses_and_says_what_to_do(tmp_path):
    (tmp_path / "answer.py").write_text(RIGHT)
    command = [*WITHOUT_WALLS, MLJUDGE, "judge", "svm-hinge-loss", tmp_path / "answer.py"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 2
    assert "neither wall" in result.stderr
    assert "sysctl user.max_user_namespaces" in result.stderr


def test_doctor_shows_each_protection_or_the_mend():
    healthy = subprocess.run([MLJUDGE, "doctor"], capture_output=True, text=True, check=True).stdout
    for protection in ("File wall: Landlock", "No socket", "Memory limit", "safe to run"):
        assert protection in healthy
    broken = subprocess.run([*WITHOUT_WALLS, MLJUDGE, "doctor"], capture_output=True, text=True, check=False)
    assert (broken.returncode, "Linux 5.13" in broken.stdout) == (1, True)


@pytest.mark.parametrize(("platform", "command"), [("darwin", "docker compose up"), ("win32", "wsl --install")])
def test_other_systems_are_given_the_exact_command(monkeypatch, platform, command):
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(SandboxError, match=command):
        Sandbox()
