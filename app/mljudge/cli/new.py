"""`mljudge new`: a problem to edit."""

from pathlib import Path
from typing import Annotated

import typer

from mljudge.authoring.scaffold import scaffold
from mljudge.content.files import SLUG_RULE, SUFFIXES, is_slug
from mljudge.domain.errors import Conflict, InvalidInput

app = typer.Typer(add_completion=False)


@app.command()
def new(slug: Annotated[Path, typer.Argument(help="Its name, such as mean-error, or FOLDER/NAME.")]) -> None:
    """Write SLUG.yaml, a problem that passes `check`, to edit."""
    name = slug.stem if slug.suffix in SUFFIXES else slug.name
    if not is_slug(name):
        raise InvalidInput(f"`{name}` cannot be a slug. {SLUG_RULE}")
    if taken := next((file for suffix in SUFFIXES if (file := slug.with_suffix(suffix)).exists()), None):
        raise Conflict(f"{taken} already exists. Choose another slug.")
    path = slug if slug.suffix else slug.with_suffix(".yaml")
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(scaffold(name), encoding="utf-8")
    print(f"Wrote {path}. Edit it, then run: mljudge check {path}")
