"""`mljudge course`."""

from pathlib import Path
from typing import Annotated

import typer

from mljudge.content.files import slug_of
from mljudge.content.yaml_reader import read_yaml
from mljudge.services import accounts
from mljudge.services.courses import assignments, deletion, management, members, seats
from mljudge.services.courses.seats import CourseRole
from mljudge.services.site import open_site

app = typer.Typer(no_args_is_help=True, add_completion=False, rich_markup_mode=None, help="Manage courses.")


@app.command()
def create(
    slug: str,
    timezone: Annotated[str, typer.Option(help="The clock that deadlines follow, such as America/New_York.")],
    title: Annotated[str, typer.Option(help="The slug, if left out.")] = "",
    instructor: Annotated[str | None, typer.Option(help="The name or address of an instructor's account.")] = None,
) -> None:
    """Create a course, and print its join code."""
    with open_site() as site:
        seat = management.create(site, accounts.named(site, instructor) if instructor else None, slug, timezone, title)
        print(f"Created {site.settings.base_url}/courses/{slug}\nJoin code: {management.join_code(site, seat)}")
    if not instructor:
        print(f"Only admins can open it until it has an instructor: mljudge course add {slug} NAME")


@app.command("list")
def list_() -> None:
    """List every course."""
    with open_site() as site:
        for course in management.every(site):
            print(course.slug, course.timezone, course.title, sep="\t")


@app.command()
def delete(slug: str) -> None:
    """Delete a course in which no student has work, with its private problems."""
    with open_site() as site:
        deletion.delete_course(site, seats.as_operator(site, slug))
    print(f"Deleted {slug}.")


@app.command()
def add(
    slug: str,
    name: Annotated[str, typer.Argument(help="The account's username.")],
    role: CourseRole = "instructor",
) -> None:
    """Add an account to a course, or change its role there."""
    with open_site() as site:
        member = members.set_role(site, seats.as_operator(site, slug), name, role)
    print(f"{member.username} is now {'a' if role == 'student' else 'an'} {role} in {slug}.")


@app.command()
def assign(slug: str, file: Path) -> None:
    """Set or change an assignment from its YAML file. The file's name gives it its slug."""
    with open_site() as site:
        saved, created = assignments.save(site, seats.as_operator(site, slug), slug_of(file), read_yaml(file))
        print("Created" if created else "Saved", f"{site.settings.base_url}/courses/{slug}/assignments/{saved.slug}")
