"""`mljudge roster`."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from mljudge.content.roster import read_roster
from mljudge.content.spreadsheets import MAX_FILE_BYTES
from mljudge.services.courses import invitations, mailings, members, rosters, seats
from mljudge.services.site import open_site

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, help="A course's students.")

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.command("import")
def import_(
    slug: str,
    file: Annotated[Path, typer.Argument(help="CSV or xlsx, with a column headed Email.")],
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would happen, and change nothing.")] = False,
    email_domain: Annotated[str | None, typer.Option(help="Makes addresses of login names.")] = None,
    encoding: Annotated[str | None, typer.Option(help="For CSV that is not UTF-8, UTF-16 or cp1252.")] = None,
    as_json: AsJson = False,
) -> None:
    """Enrol the students in a file. Exit 1 if any row had an error or any mail failed; the other rows are applied."""
    with file.open("rb") as stream:
        roster = read_roster(stream.read(MAX_FILE_BYTES + 1), email_domain=email_domain, encoding=encoding)
    with open_site() as site:
        seat = seats.as_operator(site, slug)
        imported = rosters.import_roster(site, seat, roster, dry_run=dry_run)
        if as_json:
            print(json.dumps(asdict(imported), indent=2))
        else:
            _report(imported)
        mailed = mailings.send(site, seat.course) if imported.applied else {}
    failures = [error for error in mailed.values() if error]
    if mailed:
        print(f"Links mailed: {len(mailed) - len(failures):,} of {len(mailed):,}.", file=sys.stderr)
    for failure in dict.fromkeys(failures):
        print(failure, file=sys.stderr)
    if imported.errors or failures:
        raise typer.Exit(1)


@app.command("list")
def list_(slug: str, as_json: AsJson = False) -> None:
    """List the students, by name."""
    with open_site() as site:
        students = members.students(site, seats.as_operator(site, slug))
    if as_json:
        keys = ("name", "email", "student_id", "section")
        print(json.dumps([{key: getattr(student, key) for key in keys} for student in students], indent=2))
    else:
        for student in students:
            _print(student.name, student.email, student.student_id, student.section)


@app.command()
def links(slug: str) -> None:
    """Print CSV with a fresh one-time link for each imported student who has yet to use one."""
    with open_site() as site:
        sys.stdout.buffer.write(invitations.as_csv(invitations.issue(site, seats.as_operator(site, slug))))


def _report(imported: rosters.Imported) -> None:
    for row in imported.rows:
        _print(
            rosters.OUTCOMES[row.outcome], row.student.name, row.student.email, row.student.student_id, row.link or ""
        )
    for line in [*imported.notes, *(f"Row {error.row}: {error.message}" for error in imported.errors)]:
        print(line, file=sys.stderr)
    if imported.counts["existing"]:
        print("A student with an account already takes their place by a link: `mljudge roster links`.", file=sys.stderr)
    print("Imported" if imported.applied else "Would import", f"({imported.summary}, errors: {len(imported.errors):,})")


def _print(*cells: str) -> None:
    """In UTF-8 whatever the locale, as the exports are: no name may stop a list half way."""
    sys.stdout.buffer.write("\t".join(cells).rstrip().encode() + b"\n")
