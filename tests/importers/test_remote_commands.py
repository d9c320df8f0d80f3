import json
import socket
import stat
import sys

import httpx
import pytest

from mljudge.cli import main, remote, submit
from mljudge.cli.solutions import read_solution
from mljudge.cli.worksheets import slug_for, worksheet
from mljudge.domain.errors import InvalidInput
from mljudge.services import tokens
from tests.support.site import RIGHT, WRONG, add_user


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(submit, "PAUSES_S", (0, 0))

    def run(*arguments, stdin=""):
        (tmp_path / "stdin").write_text(stdin)
        with (tmp_path / "stdin").open() as stream, pytest.raises(SystemExit) as stopped:
            monkeypatch.setattr(sys, "stdin", stream)
            monkeypatch.setattr(sys, "argv", ["mljudge", *arguments])
            main.main()
        return stopped.value.code, "".join(capsys.readouterr())

    return run


@pytest.fixture
def token(live, tmp_path):
    return tokens.create(live.site, add_user(live.site, tmp_path.name[-24:].strip("_")), "editor")


@pytest.fixture
def account(run, live, token):
    assert run("login", live.url, stdin=token)[0] == 0
    return remote.remembered()


def test_login_keeps_the_token_private(run, live, token):
    path = remote.login_file()
    path.parent.mkdir(parents=True)
    path.touch(0o644)
    code, output = run("login", f"{live.url}/problems/double", stdin=f"{token}\r\n")
    assert code == 0
    assert token not in output
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert json.loads(path.read_text()) == {"url": live.url, "token": token}


@pytest.mark.parametrize(("typed", "cause"), [("mistyped", "refused the token"), ("två ord", "not a token")])
def test_a_bad_token_leaves_the_login_as_it_was(run, account, typed, cause):
    code, output = run("login", account.url, stdin=typed)
    assert (code, cause in output, typed in output) == (2, True, False)
    assert remote.remembered() == account


def test_commands_ask_for_a_login(run):
    assert run("pull", "double") == (2, "Error: You are not logged in. Run `mljudge login URL`.\n")


def test_addresses_as_people_type_them():
    assert remote.site_url(" judge.example.org/problems ") == "https://judge.example.org"
    assert remote.site_url("localhost:8000") == "http://localhost:8000"
    for text in ("", "ftp://example.org", "https://me:secret@example.org", "http://example.org:port"):
        with pytest.raises(InvalidInput):
            remote.site_url(text)


def test_pull_solve_and_submit(run, account, tmp_path):
    assert run("pull", f"{account.url}/problems/double")[0] == 0
    path = (tmp_path / "double.py").rename(tmp_path / "my work.py")
    assert run("submit", path.name)[0] == 1
    path.write_text(path.read_text() + RIGHT)
    code, output = run("submit", path.name)
    assert (code, output.startswith("Accepted"), "points" in output) == (0, True, True)
    assert account.call("GET", "/me")["solved"] == ["double"]


def test_pull_brings_the_draft_and_never_overwrites(run, account, tmp_path):
    account.call("PUT", "/problems/double/draft", json={"code": WRONG, "revision": 0})
    run("pull", "double")
    text = (tmp_path / "double.py").read_text()
    assert WRONG.strip() in text
    code, output = run("pull", "double", "--starter")
    assert (code, "already there" in output) == (2, True)
    assert (tmp_path / "double.py").read_text() == text
    run("pull", "double", "--starter", "--out", "fresh.py")
    assert WRONG.strip() not in (tmp_path / "fresh.py").read_text()


@pytest.mark.parametrize("slug", ["no-such-problem", "../me"])
def test_pull_names_a_problem_that_is_not_there(run, account, tmp_path, slug):
    code, output = run("pull", slug)
    assert (code, slug in output, list(tmp_path.glob("*.py"))) == (2, True, [])


def test_a_statement_stays_a_comment(tmp_path):
    problem = {"slug": "tree", "title": "Huffman coding: trees", "difficulty": "easy", "constraints": []}
    path = tmp_path / "mine.py"
    path.write_text(worksheet(problem | {"statement": 'One\rx = 1\n"""', "examples": []}, "y = 2", "http://localhost"))
    source = read_solution(path)
    assert [line for line in source.split("\n") if line and not line.startswith("#")] == ["y = 2"]
    assert slug_for(path, source) == "tree"
    assert slug_for(tmp_path / "SVM_hinge loss.py", "y = 2") == "svm-hinge-loss"


def test_a_lost_reply_is_not_a_second_attempt(run, account, tmp_path, monkeypatch):
    send, replies = httpx.Client.send, []

    def lose_the_first_reply(client, request, **options):
        replies.append(send(client, request, **options))
        if len(replies) == 1:
            raise httpx.ReadError("Connection reset")
        return replies[-1]

    monkeypatch.setattr(httpx.Client, "send", lose_the_first_reply)
    (tmp_path / "double.py").write_text(RIGHT)
    code, output = run("submit", "double.py")
    assert (code, len(replies), "points" in output) == (0, 2, True)
    assert account.call("GET", "/submissions")["total"] == 1


def test_submit_waits_for_a_queued_verdict(run, account, tmp_path, monkeypatch):
    monkeypatch.setattr(submit, "WAIT_S", 0)
    (tmp_path / "a.py").write_text(f"import time\ntime.sleep(0.05)\n{RIGHT}")
    code, output = run("submit", "a.py", "--problem", "double", "--json")
    assert (code, "Waiting for the verdict" in output) == (0, True)
    assert json.loads(output.splitlines()[0])["verdict"] == "accepted"


def test_a_site_that_is_down_is_named(run, tmp_path):
    (tmp_path / "double.py").write_text(RIGHT)
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unanswered.getsockname()[1]}"
        remote.remember(remote.Remote(url, "token"))
        code, output = run("submit", "double.py")
    assert (code, output.count(f"No answer from {url}")) == (2, 3)
