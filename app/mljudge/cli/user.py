"""`mljudge user`: accounts, for whoever runs the site."""

import sys
from typing import Annotated

import typer

from mljudge.domain.user import Role

app = typer.Typer(add_completion=False, no_args_is_help=True, help="Manage accounts.")

Name = Annotated[str, typer.Argument(help="The name to sign in with.")]


@app.command()
def add(
    name: Name,
    role: Annotated[Role, typer.Option(help="What the account may do.")] = "learner",
    email: Annotated[str | None, typer.Option(help="An address that also signs in.")] = None,
) -> None:
    """Create an account, and print a one-time link that sets its password."""
    from mljudge.services import accounts, links
    from mljudge.services.site import open_site

    with open_site() as site:
        with site.db.write() as tx:
            user = accounts.create(tx, name, role=role, email=email)
            secret = links.issue(tx, user.id)
        print(f"Added {user.name} ({role}). This link sets the password, once:", file=sys.stderr)
        print(links.url(site, secret))


@app.command()
def link(name: Name) -> None:
    """Print a new one-time link that sets an account's password."""
    from mljudge.services import accounts, links
    from mljudge.services.site import open_site

    with open_site() as site:
        user = accounts.named(site, name)
        with site.db.write() as tx:
            secret = links.issue(tx, user.id)
        print(links.url(site, secret))


@app.command("role")
def set_role(name: Name, role: Annotated[Role, typer.Argument(help="What the account may do.")]) -> None:
    """Change an account's role. Its one-time links stop working."""
    from mljudge.services import accounts
    from mljudge.services.site import open_site

    with open_site() as site:
        user = accounts.update(site, accounts.named(site, name), role=role)
    print(f"{user.name} is now: {user.role}")
