"""`mljudge login`: checks an API token with a site, and remembers both."""

import re
import sys
from typing import Annotated

import httpx
import typer

from mljudge.cli.remote import Remote, is_this_machine, login_file, remember, site_url
from mljudge.domain.errors import InvalidInput, NotFound

app = typer.Typer(add_completion=False)


@app.command()
def login(url: Annotated[str, typer.Argument(help="The site's address.")] = "http://127.0.0.1:8000") -> None:
    """Remember a site and an API token, for `pull` and `submit`. The token is asked for, or read from a pipe."""
    url = site_url(url)
    if url.startswith("http://") and not is_this_machine(httpx.URL(url).host):
        print(f"Warning: {url} is not HTTPS, so others on the network could read the token.", file=sys.stderr)
    if sys.stdin.isatty():
        token = typer.prompt(f"Make a token at {url}/settings/tokens, and paste it here", hide_input=True).strip()
    else:
        token = sys.stdin.readline().strip()
    if not re.fullmatch(r"[!-~]+", token):
        raise InvalidInput(f"That is not a token. Make one at {url}/settings/tokens.")
    remote = Remote(url, token)
    if not (name := remote.call("GET", "/me").get("name")):
        raise NotFound(f"{url} did not answer as ML Judge does.")
    remember(remote)
    print(f"Logged in to {url} as {name}. The token is in {login_file()}.")
