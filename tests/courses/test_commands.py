import json

import pytest
from typer.testing import CliRunner

from mljudge.cli.main import command
from mljudge.domain.errors import NotFound

pytestmark = pytest.mark.both_databases


@pytest.fixture
def run(database, monkeypatch, tmp_path):
    for name, value in database.items():
        monkeypatch.setenv(f"MLJUDGE_{name.upper()}", str(value))
    monkeypatch.chdir(tmp_path)

    def run(line, exit_code=0):
        name, *arguments = line.split()
        result = CliRunner().invoke(command(name), arguments, catch_exceptions=False)
        assert result.exit_code == exit_code, result.output
        return result

    return run


def test_from_an_empty_site_to_an_export(run, tmp_path):
    roster = "ML 101\r\n\r\nFirst name;Surname;E-Mail;ID\r\nÉlève;Un;S1@example.org;007\r\nNo;Address;;8\r\n"
    (tmp_path / "class.csv").write_bytes(roster.encode("cp1252"))
    (tmp_path / "week-1.yaml").write_text(
        "{title: Week 1, kind: practice, opens: 2020-01-01, due: 2020-01-08, items: [double]}"
    )
    assert "Join code: " in run("course create ml --timezone America/New_York").stdout
    assert run("course list").stdout == "ml\tAmerica/New_York\tml\n"
    assert "Would import (new account: 1," in run("roster import ml class.csv --dry-run", 1).stdout
    assert json.loads(run("roster list ml --json").stdout) == []
    first = run("roster import ml class.csv", 1)
    assert "/set-password/" in first.stdout and first.stderr == "Row 5: The e-mail address is missing.\n"
    assert json.loads(run("roster import ml class.csv --json", 1).stdout)["counts"]["unchanged"] == 1
    student = {"name": "Élève Un", "email": "s1@example.org", "student_id": "007", "section": ""}
    assert json.loads(run("roster list ml --json").stdout) == [student]
    assert run("roster links ml").stdout.count("/set-password/") == 1
    run("user add helper")
    assert "now an assistant" in run("course add ml helper --role assistant").stdout
    run("course assign ml week-1.yaml")
    assert run("grades export ml").stdout.splitlines() == [
        '"Name","Email","Student ID","Section","Week 1","Total","Out of","Percent"',
        '"Élève Un","s1@example.org","007","",0,0,100,0',
    ]
    run("grades export ml --format canvas --out canvas.csv")
    assert (tmp_path / "canvas.csv").read_bytes().startswith(b'"Student","ID","SIS User ID"')
    with pytest.raises(NotFound, match="no course named 'other'"):
        run("grades export other")
