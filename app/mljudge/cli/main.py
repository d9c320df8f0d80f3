"""The `mljudge` command. A command's module is imported only when it runs, which keeps `--help` instant."""

import importlib
import keyword
import sys
from typing import Annotated

import typer

from mljudge.domain.errors import MLJudgeError

COMMANDS = {
    "serve": "Run the site and the judge.",
    "judge": "Judge a file against a problem, with no server.",
    "check": "Prove problems and lessons.",
    "new": "Write a problem to edit.",
    "schema": "Print the JSON Schema of a problem file.",
    "import": "Turn HumanEval, MBPP or Deep-ML into problem files.",
    "login": "Remember a site and an API token.",
    "pull": "Fetch a problem to solve in your own editor.",
    "submit": "Send a file to the site.",
    "user": "Manage accounts.",
    "token": "Manage API tokens.",
    "course": "Manage courses.",
    "roster": "Import and list a course's students.",
    "grades": "Export a course's grades.",
    "worker": "Judge submissions from a PostgreSQL queue.",
    "doctor": "Show which protections hold on this machine.",
    "backup": "Write everything to one file, even while serving.",
    "restore": "Fill an empty database from a backup.",
}
EXIT_COULD_NOT_RUN = 2


def _show_version(wanted: bool) -> None:
    if wanted:
        print("mljudge", importlib.import_module("importlib.metadata").version("mljudge"))
        raise typer.Exit


def _overview() -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None)

    @app.callback()
    def about(
        version: Annotated[bool, typer.Option("--version", callback=_show_version, help="Show the version.")] = False,
    ) -> None:
        """A judge for machine learning from scratch. `mljudge COMMAND --help` describes a command."""

    for name, summary in COMMANDS.items():
        app.command(name, help=summary)(about)
    return app


def command(name: str) -> typer.Typer:
    module = name + "_" if keyword.iskeyword(name) else name
    app: typer.Typer = importlib.import_module(f"mljudge.cli.{module}").app
    return app


def main() -> None:
    name = sys.argv[1] if len(sys.argv) > 1 else ""
    try:
        if name in COMMANDS:
            typer.main.get_command(command(name))(sys.argv[2:], prog_name=f"mljudge {name}")
        else:
            _overview()(prog_name="mljudge")
    except (MLJudgeError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(EXIT_COULD_NOT_RUN)
