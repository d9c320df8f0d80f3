"""`mljudge token`: API tokens, for whoever runs the site."""

from typing import Annotated

import typer

app = typer.Typer(add_completion=False, no_args_is_help=True)


@app.callback()
def token() -> None:
    """Manage API tokens."""


@app.command()
def create(
    name: Annotated[str, typer.Argument(help="The account that it acts as.")],
    label: Annotated[str, typer.Option(help="How the account's settings page lists it.")] = "Command line",
) -> None:
    """Print a new API token. It cannot be shown again."""
    from mljudge.services import accounts, tokens
    from mljudge.services.site import open_site

    with open_site() as site:
        print(tokens.create(site, accounts.named(site, name), label))
