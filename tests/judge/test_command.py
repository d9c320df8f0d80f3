import json
import subprocess
import sys
from pathlib import Path

import pytest

PROBLEM = """
title: Double
statement: Return twice x.
starter: "def f(x): ..."
solution: "def f(x): return 2 * x"
examples: [{args: [1]}]
"""


@pytest.fixture
def run(tmp_path):
    def run(problem, code, *options):
        (tmp_path / "answer.py").write_bytes(code if isinstance(code, bytes) else code.encode())
        command = [Path(sys.executable).with_name("mljudge"), "judge", problem, "answer.py", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return run


def test_an_accepted_file_prints_the_submission(run, hinge):
    result = run("svm-hinge-loss", hinge.solution.replace("\n", "\r\n").encode("utf-8-sig"), "--json")
    wanted = {"status": "done", "verdict": "accepted", "plain_python": True, "points_awarded": 50, "bonus_awarded": 10}
    assert result.returncode == 0
    assert json.loads(result.stdout).items() >= wanted.items()


def test_a_wrong_file_is_told_why(run, hinge):
    result = run("svm-hinge-loss", hinge.mistakes[0].code)
    assert result.returncode == 1
    for words in ("Wrong answer", "left the bias out", "A small input", "bias = "):
        assert words in result.stdout


def test_a_problem_can_be_given_by_its_path(run, tmp_path):
    (tmp_path / "double.yml").write_text(PROBLEM)
    assert "+50 points, +10 for plain Python" in run("double.yml", "f = lambda x: x + x").stdout


@pytest.mark.parametrize(
    ("problem", "code", "cause"),
    [("svm-hinge-los", "", "svm-hinge-loss"), ("svm-hinge-loss", "x = 1".encode("utf-16"), "Save it as UTF-8")],
)
def test_what_cannot_be_judged_exits_with_2(run, problem, code, cause):
    result = run(problem, code)
    assert (result.returncode, cause in result.stderr, "Traceback" in result.stderr) == (2, True, False)
