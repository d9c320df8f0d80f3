"""`mljudge schema`: what an editor needs to complete and check a problem file."""

import json

import typer

from mljudge.content.problem_file import problem_schema

app = typer.Typer(add_completion=False)


@app.command()
def schema() -> None:
    """Print the JSON Schema of a problem file."""
    print(json.dumps(problem_schema(), indent=2))
