"""`mljudge judge`: a verdict with no server and no database."""

import uuid
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from mljudge.cli.solutions import print_submission, read_solution
from mljudge.content import bundled
from mljudge.content.files import SUFFIXES, slug_of, yaml_files
from mljudge.domain.errors import NotFound
from mljudge.domain.imports import required_packages
from mljudge.domain.problem import Problem
from mljudge.domain.report import Verdict
from mljudge.judge import open_judge

app = typer.Typer(add_completion=False)


@app.command()
def judge(
    problem: Annotated[str, typer.Argument(help="A slug, or the path of a YAML file.")],
    file: Annotated[Path, typer.Argument(help="Your solution.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the submission as JSON.")] = False,
    folder: Annotated[
        Path | None, typer.Option("--problems", envvar="MLJUDGE_PROBLEMS", help="A folder of further problems.")
    ] = None,
) -> None:
    """Judge a file against a problem. Exits with 0 if it is accepted, 1 if not, and 2 if it could not be judged."""
    source = read_solution(file)
    path = _find(problem, folder and folder.expanduser())
    with ThreadPoolExecutor() as pool:
        loading = pool.submit(_load, path)
        with open_judge(private=[path.parent], warm=required_packages(source) & {"numpy"}) as local:
            loaded = loading.result()
            report = local.submit(loaded, source)
    submission = {
        "id": uuid.uuid4().hex,
        "problem": loaded.slug,
        "status": "done",
        "points_awarded": loaded.points if report.verdict == Verdict.ACCEPTED else 0,
        "bonus_awarded": loaded.bonus if report.plain_python else 0,
    } | asdict(report)
    del submission["behaviour"]
    raise typer.Exit(print_submission(submission, as_json))


def _load(path: Path) -> Problem:
    """The reader takes about as long to import as the sandbox takes to start, so the two go side by side."""
    from mljudge.content.problems import load_problem

    return load_problem(path)


def _find(name: str, folder: Path | None) -> Path:
    if name.lower().endswith(SUFFIXES):
        return Path(name)
    paths = {slug_of(path): path for root in (bundled.PROBLEMS, folder) if root for path in yaml_files(root)}
    if name not in paths:
        from mljudge.content.validation import nearest

        raise NotFound(f"There is no problem {name!r}. {nearest(name, paths) or 'Give a slug, or a YAML file.'}")
    return paths[name]
