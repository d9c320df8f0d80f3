import gzip
import json
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mljudge.authoring.importers import deep_ml, mbpp, records
from mljudge.authoring.importers.draft import Draft, to_yaml
from mljudge.content.yaml_reader import parse_yaml
from mljudge.domain.errors import InvalidInput
from mljudge.domain.problem import Case, Comparison


def record(number, answer=2):
    return {
        "task_id": number,
        "text": "Añade.",
        "code": "def f(x): return x + 1",
        "test_list": [f"assert f(1) == {answer}"],
    }


def mljudge(*arguments):
    command = [sys.executable, "-c", "from mljudge.cli.main import main; main()", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_it_writes_what_passes_lists_the_rest_and_keeps_edits(tmp_path):
    source, out = tmp_path / "tasks.jsonl", tmp_path / "out"
    source.write_text(
        "\n".join([*map(json.dumps, [record(1), record(2), record(2), record(3, 5), record(4)]), "{oops"])
    )
    out.mkdir()
    (out / "mbpp-4.yaml").write_text("edited")
    result = mljudge("import", "mbpp", source, "--out", out)
    assert (result.returncode, result.stderr) == (0, "")
    assert sorted(path.name for path in out.iterdir()) == ["mbpp-1.yaml", "mbpp-2.yaml", "mbpp-2_2.yaml", "mbpp-4.yaml"]
    assert (out / "mbpp-4.yaml").read_text() == "edited"
    for line in ("MBPP/3: The reference solution fails", "Line 6 is not valid JSON", "Kept 1", "Imported 3 of 5"):
        assert line in result.stdout


def test_deep_ml_states_its_licence_and_fails_if_nothing_passes(tmp_path):
    (tmp_path / "solution.py").touch()
    result = mljudge("import", "deep-ml", tmp_path, "--out", tmp_path / "out")
    assert result.returncode == 1
    assert "educational use only" in result.stdout
    assert "tests.json cannot be read" in result.stdout


LINES = "\r\n\r\n".join(json.dumps(record(number), ensure_ascii=False) for number in (1, 2))


@pytest.mark.parametrize(
    "data",
    [
        gzip.compress(LINES.encode(), mtime=0),
        LINES.encode("utf-8-sig"),
        LINES.encode("utf-16"),
        json.dumps([record(1), record("2")], indent=2).encode(),
    ],
    ids=["gzip", "byte-order mark", "utf-16", "array"],
)
def test_sources_as_people_save_them(tmp_path, data):
    (tmp_path / "source").write_bytes(data)
    assert [task.slug for task in mbpp.tasks(tmp_path / "source")] == ["mbpp-1", "mbpp-2"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "It is empty"),
        (b'{"task_id": 1, "prompt": "x"}', "`code`: field required"),
        (LINES.encode("cp1252"), "not UTF-8"),
        (gzip.compress(LINES.encode())[:30], "cannot be read"),
        (gzip.compress(b" " * (2 << 20)), "more than 1 MB"),
        (b"[" * 100_000, "not valid JSON"),
    ],
    ids=["empty", "another format", "cp1252", "cut short", "too large", "too deep"],
)
def test_a_source_that_cannot_be_read_is_refused(tmp_path, monkeypatch, data, cause):
    monkeypatch.setattr(records, "MAX_SOURCE_MB", 1)
    (tmp_path / "source").write_bytes(data)
    with pytest.raises(InvalidInput, match=cause):
        mbpp.tasks(tmp_path / "source")


def test_deep_ml_folders_are_told_apart_when_ids_repeat(tmp_path):
    with pytest.raises(InvalidInput, match="no Deep-ML questions"):
        deep_ml.tasks(tmp_path)
    for name in ("10_b", "10_A_a", "9_c", "_template"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "meta.json").touch()
    assert [task.slug for task in deep_ml.tasks(tmp_path)] == ["deep-ml-9-c", "deep-ml-10-a-a", "deep-ml-10-b"]


@settings(max_examples=60)
@given(st.text(" \t\n#:-|'\"\\aé\xa0\u200d\r\x85\u2028\x00", min_size=1).filter(str.strip))
def test_any_text_survives_the_yaml(text):
    fields = dict.fromkeys(("credit", "title", "topic", "statement", "starter", "entry", "solution"), text)
    draft = Draft(**fields, cases=[Case(script=text, expected=text)], compare=Comparison(checker=text))
    data = parse_yaml(to_yaml(draft)).data
    assert data["title"] == data["examples"][0]["expected"] == text
    for block in (data["solution"], data["examples"][0]["script"], data["compare"]["checker"]):
        assert block.rstrip() == text.rstrip().lstrip("\n")
