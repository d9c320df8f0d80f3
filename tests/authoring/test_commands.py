import json
import os
import pty
import subprocess
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

from mljudge.authoring.batch import gather
from mljudge.cli import new, schema
from mljudge.content.problem_file import problem_schema
from mljudge.content.problems import load_problem
from mljudge.domain.errors import Conflict, InvalidInput
from tests.support.authoring import MSE, WEAK_HINGE, mljudge


def test_check_reports_every_file_in_one_run(tmp_path):
    (tmp_path / "again").mkdir()
    files = {"good.yml": MSE, "again/good.yaml": MSE, "tabs.yaml": "a:\n\tb: 1", "weak.yaml": WEAK_HINGE}
    for name, text in (files | {"lesson.yaml": "title: L\nsections: 3"}).items():
        (tmp_path / name).write_text(text)
    done = mljudge("check", tmp_path, "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, done.stderr, result["ok"], result["files"]) == (1, "", False, 5)
    faulty = {Path(fault["file"]).name for fault in result["diagnostics"] if fault["line"] and fault["mend"]}
    assert faulty == {"good.yml", "tabs.yaml", "weak.yaml", "lesson.yaml"}


def test_a_terminal_gets_a_progress_bar_and_any_locale_gets_the_faults(tmp_path):
    (tmp_path / "a.yaml").write_text(MSE + "café: 1", encoding="utf-8")
    ours, theirs = pty.openpty()
    command = [Path(sys.executable).with_name("mljudge"), "check", "a.yaml"]
    environment = {"TERM": "xterm", "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=theirs, cwd=tmp_path, env=environment, check=False)
    os.close(theirs)
    with os.fdopen(ours, "rb", buffering=0) as terminal:
        assert b"Checking" in terminal.read(4096)
    assert done.stdout.startswith(b"a.yaml:13: error: Unknown key")
    assert done.stdout.endswith(b"Checked 1 file: 1 error, 0 warnings.\n")


def test_checking_nothing_is_not_a_pass(tmp_path):
    with pytest.raises(InvalidInput, match=r"no \.yaml or \.yml files"):
        gather([tmp_path], None, None)
    with pytest.raises(InvalidInput, match="no file or folder"):
        gather([tmp_path / "absent"], None, None)


@pytest.mark.parametrize("slug", ["mean-error", "null", "2020"])
def test_new_writes_a_problem_but_never_over_one(tmp_path, slug):
    assert CliRunner().invoke(new.app, [str(tmp_path / "folder" / slug)]).exit_code == 0
    assert load_problem(tmp_path / "folder" / f"{slug}.yaml").title.lower() == slug.replace("-", " ")
    assert isinstance(CliRunner().invoke(new.app, [str(tmp_path / "folder" / slug)]).exception, Conflict)


def test_new_refuses_a_name_that_is_not_a_slug(tmp_path):
    assert "cannot be a slug" in str(CliRunner().invoke(new.app, [str(tmp_path / "Mean error")]).exception)


def test_schema_prints_the_schema():
    assert json.loads(CliRunner().invoke(schema.app).stdout) == problem_schema()
