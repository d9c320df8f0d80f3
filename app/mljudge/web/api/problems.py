from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import PlainTextResponse
from pydantic import BaseModel, ConfigDict

from mljudge.content.yaml_reader import decode
from mljudge.domain.errors import Diagnostic
from mljudge.domain.problem import Difficulty, Limits
from mljudge.judge.display import json_args
from mljudge.services import access, points, publishing
from mljudge.services.courses import seats
from mljudge.web.api.shapes import Limit, Offset, Page
from mljudge.web.dependencies import CurrentSite, Instructor, Viewer

router = APIRouter(prefix="/problems", tags=["Problems"])

YAML_BODY = {"requestBody": {"required": True, "content": {"application/yaml": {"schema": {"type": "string"}}}}}


class Heading(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    slug: str
    title: str
    difficulty: Difficulty
    topic: str | None
    minutes: str | None
    points: int
    bonus: int


class ProblemItem(Heading):
    solved: bool = False


class Example(BaseModel):
    """`input` and `expected` are Python text. `args` is the input too, where JSON can hold it."""

    name: str | None
    input: str
    args: dict[str, Any] | None
    expected: str
    explanation: str | None


class ProblemDetail(Heading):
    version: str
    statement: str
    signature: str
    starter: str
    examples: list[Example]
    constraints: list[str]
    packages: list[str]
    limits: Limits
    lesson: str | None


class Publication(Heading):
    version: str
    published: bool
    diagnostics: list[Diagnostic] = []


@router.get("")
def list_problems(site: CurrentSite, user: Viewer, limit: Limit = 500, offset: Offset = 0) -> Page[ProblemItem]:
    """In the order of their slugs."""
    listings, total = access.visible(site, user, limit, offset)
    items, solved = list(map(ProblemItem.model_validate, listings)), points.solved(site, user)
    for item in items:
        item.solved = item.slug in solved
    return Page(items=items, total=total)


@router.get("/{slug}")
def get_problem(site: CurrentSite, user: Viewer, slug: str) -> ProblemDetail:
    """Never holds a hidden case or a solution."""
    permit = access.permit(site, user, slug)
    problem = permit.problem
    examples = [
        Example(name=case.name, input=text, args=json_args(problem, case), expected=want, explanation=case.explanation)
        for case, (text, want) in zip(problem.examples, site.judge.suite(problem).example_texts, strict=True)
    ]
    shown = {name: getattr(problem, name) for name in ProblemDetail.model_fields}
    return ProblemDetail(**shown | {"examples": examples, "signature": problem.signature.text})


async def _yaml(request: Request, slug: str) -> str:
    return decode(await request.body(), f"{slug}.yaml")


Yaml = Annotated[str, Depends(_yaml)]


@router.put("/{slug}", openapi_extra=YAML_BODY, responses={201: {"model": Publication, "description": "It is new"}})
def publish_problem(
    site: CurrentSite,
    user: Instructor,
    slug: str,
    text: Yaml,
    response: Response,
    course: Annotated[str | None, Query(description="The slug of the course that a new problem is private to.")] = None,
) -> Publication:
    """Proves the YAML, as `mljudge check` does, and publishes it. 422 lists its faults."""
    course_id = None if course is None else seats.take(site, user, course).course.id
    published = publishing.publish(site, user, slug, text, course_id)
    response.status_code = 201 if published.created else 200
    return Publication.model_validate(published.listing).model_copy(update={"diagnostics": published.warnings})


@router.get("/{slug}/source", response_class=PlainTextResponse)
def download_problem(site: CurrentSite, user: Instructor, slug: str) -> Response:
    """The YAML of a problem of your own."""
    text = publishing.source(site, user, slug)
    return PlainTextResponse(text, headers={"Content-Disposition": f'attachment; filename="{slug}.yaml"'})


@router.delete("/{slug}")
def unpublish_problem(site: CurrentSite, user: Instructor, slug: str) -> Publication:
    """Hides it from learners. Their submissions and points are kept."""
    return Publication.model_validate(publishing.set_published(site, user, slug, False))


@router.post("/{slug}/publish")
def republish_problem(site: CurrentSite, user: Instructor, slug: str) -> Publication:
    """Shows an unpublished problem again."""
    return Publication.model_validate(publishing.set_published(site, user, slug, True))
