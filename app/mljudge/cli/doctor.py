"""`mljudge doctor`: tries each protection on this machine."""

import platform

import typer
from rich.console import Console
from rich.table import Table
from rich.text import Text

from mljudge_sandbox import Sandbox, SandboxError
from mljudge_sandbox.probe import probe

app = typer.Typer(add_completion=False)

_WALL_MENDS = {
    "namespaces": "Allow user namespaces: `sysctl user.max_user_namespaces=10000`, and on Ubuntu an AppArmor profile.",
    "Landlock": "Use Linux 5.13 or later, with `landlock` in its `lsm=` list.",
}


@app.command()
def doctor() -> None:
    """Show which protections hold on this machine. Exits with 1 if the judge would refuse to start."""
    console = Console(highlight=False, markup=False)
    console.print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    try:
        with Sandbox() as sandbox:
            walls = sandbox.template("plain").walls()
            findings = list(probe(sandbox))
    except SandboxError as error:
        console.print(f"The judge cannot start. {error}", style="red", soft_wrap=True)
        raise typer.Exit(1) from error

    table = Table("Protection", "Seen to hold", "Mend", box=None)
    for wall, refusal in walls.items():
        mend = refusal and f"One wall is enough. For both: {_WALL_MENDS[wall]} ({refusal})"
        table.add_row(f"File wall: {wall}", Text("no", "yellow") if refusal else Text("yes", "green"), mend)
    for finding in findings:
        held = Text("yes", "green") if finding.held else Text("NO", "red")
        table.add_row(finding.protection, held, None if finding.held else finding.mend)
    console.print(table)
    safe = all(finding.held for finding in findings)
    console.print("The judge is safe to run here." if safe else "The judge will refuse to start here.")
    raise typer.Exit(0 if safe else 1)
