"""The manual keeps up with the commands, the settings and the calls."""

import re

import pytest
import typer

from mljudge.cli.main import COMMANDS, command
from mljudge.content.bundled import ROOT
from mljudge.settings import Settings

DOCS = ROOT / "docs"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_option_is_documented(name):
    top, manual = typer.main.get_command(command(name)), (DOCS / "commands.md").read_text()
    for words, leaf in [(f"{name} {sub}", leaf) for sub, leaf in getattr(top, "commands", {}).items()] or [(name, top)]:
        rows = " ".join(re.findall(rf"^\| `{words}\b.*", manual, re.MULTILINE))
        assert rows, f"docs/commands.md has no row for `{words}`"
        for parameter in leaf.params:
            if parameter.param_type_name == "option":
                assert any(flag in rows for flag in [*parameter.opts, *parameter.secondary_opts]), (
                    words,
                    parameter.opts,
                )


def test_every_setting_is_documented():
    documented = re.findall(r"^\| `MLJUDGE_(\w+)`", (DOCS / "commands.md").read_text(), re.MULTILINE)
    assert set(documented) >= {name.upper() for name in Settings.model_fields}


def test_the_calls_in_the_api_manual_exist(shared_app):
    def shape(path):
        return re.sub(r"\{\w+\}", "{}", path.removeprefix("/api/v1"))

    paths = shared_app.openapi()["paths"]
    real = {(method.upper(), shape(path)) for path, methods in paths.items() for method in methods}
    found = re.findall(r"`(GET|PUT|POST|PATCH|DELETE) (/[^`? ]*)", (DOCS / "api.md").read_text())
    documented = {(method, shape(path)) for method, path in found}
    assert documented <= real
    assert {call for call in real if call[1].startswith(("/problems", "/submissions", "/me", "/tokens"))} <= documented
