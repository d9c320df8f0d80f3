"""`mljudge submit`: a verdict from the site, with its points."""

import sys
import uuid
from pathlib import Path
from typing import Annotated

import typer

from mljudge.cli.remote import WAIT_S, remembered
from mljudge.cli.solutions import print_submission, read_solution
from mljudge.cli.worksheets import checked_slug, slug_for
from mljudge.domain.errors import Unavailable

app = typer.Typer(add_completion=False)

PAUSES_S = (0.25, 1, 2, 4, 8)  # together, long enough for a site to restart


@app.command()
def submit(
    file: Annotated[Path, typer.Argument(help="Your solution.")],
    problem: Annotated[str | None, typer.Option(help="The slug, if the file does not give it.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the submission as JSON.")] = False,
) -> None:
    """Send a file to the site. Exits with 0 if it is accepted, 1 if not, and 2 if it could not be judged."""
    source = read_solution(file)
    slug = checked_slug(problem) if problem else slug_for(file, source)
    remote = remembered()
    try:
        submission = remote.call(
            "POST",
            f"/problems/{slug}/submissions?wait={WAIT_S}",
            json={"code": source},
            headers={"Idempotency-Key": uuid.uuid4().hex},  # so that a retry is never a second attempt
            pauses_s=PAUSES_S,
        )
        while submission["status"] != "done":
            print(f"It is stored, and {submission['status']}. Waiting for the verdict.", file=sys.stderr)
            submission = remote.call("GET", f"/submissions/{submission['id']}?wait={WAIT_S}", pauses_s=PAUSES_S)
    except Unavailable as error:
        history = f"{remote.url}/problems/{slug}"
        raise Unavailable(f"{error} Before you submit again, see whether it arrived, at {history}.") from error
    raise typer.Exit(print_submission(submission, as_json))
