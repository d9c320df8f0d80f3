"""Follows docs/authoring.md as a newcomer would."""

import re
from pathlib import Path

from mljudge.content import problem_file
from tests.support.authoring import errors_of, mljudge

GUIDE = Path(__file__).parents[2].joinpath("docs/authoring.md").read_text()
TUTORIAL, REFERENCE = GUIDE.split("\n## The file\n")
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def test_from_nothing_to_a_published_problem(tmp_path, instructor, learner):
    path, text = tmp_path / "my-problems/ridge-loss.yaml", ""
    for language, block in BLOCK.findall(TUTORIAL):
        if language == "yaml":
            path.write_text(text := text + block)
        for command, shown in re.findall(r"^\$ mljudge (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
            done = mljudge(*command.split(), cwd=tmp_path)
            assert done.stdout == shown
            assert done.returncode == ("error:" in shown)
    assert instructor.put("/api/v1/problems/ridge-loss", content=path.read_bytes()).status_code == 201
    lasso = "def ridge_loss(e, w, a):\n    return sum(x**2 for x in e) + a * sum(map(abs, w))"
    result = learner.post("/api/v1/problems/ridge-loss/submissions", json={"code": lasso}).json()
    assert "lasso" in result["mistake"]


def test_the_examples_in_the_reference_pass(judge):
    examples = [block for language, block in BLOCK.findall(REFERENCE) if language == "yaml"]
    assert [errors_of(judge, example, mutate=True) for example in examples] == [[], []]


def test_every_key_is_described():
    models = [model for model in problem_file.Strict.__subclasses__() if model.__module__ == problem_file.__name__]
    keys = {key for model in models for key in model.model_fields}
    assert {key for key in keys if not re.search(rf"[`{{ ]{key}[`:]", REFERENCE)} == set()
