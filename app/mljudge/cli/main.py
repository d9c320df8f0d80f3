"""The `mljudge` command.

Typer and a command's module are imported only when it runs, which keeps `--help` instant.
"""

import argparse
import importlib
import keyword
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import typer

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


def command(name: str) -> "typer.Typer":
    module = name + "_" if keyword.iskeyword(name) else name
    app: typer.Typer = importlib.import_module(f"mljudge.cli.{module}").app
    return app


def _overview() -> None:
    parser = argparse.ArgumentParser(
        "mljudge",
        description="A judge for machine learning from scratch. `mljudge COMMAND --help` describes a command.",
    )
    parser.add_argument("--version", action="store_true", help="Show the version.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    if parser.parse_args().version:
        print("mljudge", importlib.import_module("importlib.metadata").version("mljudge"))
    else:
        parser.print_help()


def _run(name: str) -> None:
    from typer.main import get_command

    from mljudge.domain.errors import MLJudgeError

    try:
        get_command(command(name))(sys.argv[2:], prog_name=f"mljudge {name}")
    except (MLJudgeError, OSError) as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(EXIT_COULD_NOT_RUN)


def main() -> None:
    if sys.argv[1:] and sys.argv[1] in COMMANDS:
        _run(sys.argv[1])
    else:
        _overview()
