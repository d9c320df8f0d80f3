import json

import pytest

from mljudge.authoring.importers.proving import import_task
from mljudge.content.problems import parse_problem


@pytest.fixture
def attempt(judge, tmp_path):
    """Imports one record of a collection, or one folder."""

    def attempt(collection, source):
        if isinstance(source, dict):
            (tmp_path / "source.jsonl").write_text(json.dumps(source))
            source = tmp_path / "source.jsonl"
        (task,) = collection.tasks(source)
        return import_task(judge, task)

    return attempt


@pytest.fixture
def imported(attempt):
    def imported(collection, source):
        result = attempt(collection, source)
        assert result.yaml, result.cause
        return parse_problem(result.yaml, "imported")

    return imported
