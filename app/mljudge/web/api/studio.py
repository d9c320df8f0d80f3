from functools import partial
from typing import Any

from fastapi import APIRouter
from pydantic import BaseModel

from mljudge.content.problem_file import problem_schema
from mljudge.domain.errors import Diagnostic
from mljudge.domain.problem import UNSTATED, Case, Problem
from mljudge.judge.display import show_expected, show_input
from mljudge.services import publishing, runs, studio
from mljudge.services.reveals import Hints
from mljudge.web.api.problems import YAML_BODY, Publication, Yaml
from mljudge.web.api.shapes import Limit, Offset, Page
from mljudge.web.dependencies import Address, CurrentSite, Instructor
from mljudge.web.pages.problems import problem_part
from mljudge.web.pages.rendering import templates

router = APIRouter(prefix="/studio", tags=["Studio"])


class Findings(BaseModel):
    ok: bool
    diagnostics: list[Diagnostic]


class Preview(Findings):
    """`html` is the description as learners would see it, unless the file is malformed."""

    html: str | None


@router.get("/schema.json")
def get_problem_schema() -> dict[str, Any]:
    """The JSON Schema of a problem file, for editors."""
    return problem_schema()


@router.get("/problems")
def list_own_problems(site: CurrentSite, user: Instructor, limit: Limit = 500, offset: Offset = 0) -> Page[Publication]:
    """Published or not. An admin has them all."""
    listings, total = publishing.editable(site, user, limit, offset)
    return Page(items=list(map(Publication.model_validate, listings)), total=total)


@router.post("/problems/{slug}/preview", openapi_extra=YAML_BODY)
def preview_problem(site: CurrentSite, _: Instructor, slug: str, text: Yaml) -> Preview:
    """Runs no code, so it finds only faults of form, maths and links."""
    checked = studio.examine(site, None, slug, text)
    html = _description(checked.problem) if checked.problem else None
    return Preview(ok=not checked.errors, diagnostics=checked.diagnostics, html=html)


@router.post("/problems/{slug}/check", openapi_extra=YAML_BODY)
async def check_problem(site: CurrentSite, user: Instructor, address: Address, slug: str, text: Yaml) -> Findings:
    """All that `mljudge check` finds. Nothing is stored."""
    checked = await runs.in_turn(site, user, address, lambda judge: studio.examine(site, judge, slug, text))
    return Findings(ok=not checked.errors, diagnostics=checked.diagnostics)


def _description(problem: Problem) -> str:
    examples = [{"input": show_input(problem, case), "expected": _expected(case)} for case in problem.examples]
    hints = Hints(list(problem.hints), len(problem.hints))
    part = partial(problem_part, problem, examples)  # not the kept one: these examples have not been run
    return templates.get_template("studio/preview.html").render(problem=problem, part=part, hints=hints)


def _expected(case: Case) -> str:
    return show_expected(case) if case.raises or case.expected is not UNSTATED else "(the solution's value)"
