from dataclasses import fields
from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Header, Query, Request, Response
from pydantic import BaseModel, Field, JsonValue, ValidationError, ValidatorFunctionWrapHandler, WrapValidator

from mljudge.content.markdown import render_inline
from mljudge.domain.report import CaseResult, Counterexample, Verdict
from mljudge.services import history, runs, submissions
from mljudge.web.api.shapes import Body, Limit, Offset, Page, Text
from mljudge.web.dependencies import Address, Caller, CurrentSite, Known, Solver, address_of
from mljudge.web.identity import site_of

router = APIRouter(tags=["Submissions"])

Wait = Annotated[float, Query(ge=0, le=300, description="Seconds to wait for the verdict.")]
Key = Annotated[str | None, Header(max_length=255, description="A retry with the same key gets the same submission.")]


def _arguments(value: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    """Pydantic's own complaint would name every branch of the union."""
    try:
        return validate(value)
    except ValidationError:
        if isinstance(value, dict | list):
            raise ValueError("it is nested too deeply") from None
        raise ValueError("give an object of arguments by name, or a list of them in order") from None


Arguments = Annotated[dict[str, JsonValue] | list[JsonValue], WrapValidator(_arguments)]


class Code(Body):
    code: Text


class Run(Code):
    args: Arguments | None = Field(None, description="Your own input.")
    input: Text | None = Field(None, description="Your own input as `name = value` lines, or as a script.")


class Result(BaseModel):
    """Values are Python text. Of a hidden case, only the verdict is given."""

    verdict: Verdict | None = None
    message: str | None = None
    passed: int = 0
    total: int = 0
    plain_python: bool = False
    cases: list[CaseResult] = []
    line: int | None = None
    numpy_line: int | None = None
    bonus_note: str | None = None
    mistake: str | None = None
    counterexample: Counterexample | None = None
    cpu_ms: float | None = None
    memory_mb: float | None = None


class Submission(Result):
    id: str
    problem: str
    status: Literal["queued", "running", "done"]
    created_at: datetime
    points_awarded: int
    bonus_awarded: int
    mistake_html: str | None
    code: str


@router.post(
    "/problems/{slug}/submissions",
    status_code=201,
    responses={202: {"model": Submission, "description": "It is stored, and still to be judged"}},
)
async def submit(
    request: Request,
    user: Solver,
    slug: str,
    body: Code,
    response: Response,
    wait: Wait = 10,
    idempotency_key: Key = None,
) -> Submission:
    """Judges the code on every case, and awards what it has earned."""
    site, address = site_of(request), address_of(request)
    found = await submissions.submit(site, user, slug, body.code, address=address, wait_s=wait, key=idempotency_key)
    response.status_code = 201 if found.status == "done" else 202
    response.headers["Location"] = f"/api/v1/submissions/{found.summary.id}"
    return _flat(found)


@router.post("/problems/{slug}/runs")
async def run(site: CurrentSite, user: Caller, address: Address, slug: str, body: Run) -> Result:
    """Runs the examples, or your own input beside the solution's value. It scores nothing."""
    report = await runs.run(site, user, slug, body.code, address=address, args=body.args, text=body.input)
    return Result(**_values(report))


@router.get("/submissions")
def list_submissions(
    site: CurrentSite, user: Caller, problem: str | None = None, limit: Limit = 50, offset: Offset = 0
) -> Page[history.Summary]:
    """Your own, newest first."""
    items, total = history.page(site, user, problem, limit, offset) if user else ([], 0)
    return Page(items=items, total=total)


@router.get("/submissions/{id}")
async def get_submission(site: CurrentSite, user: Known, id: str, wait: Wait = 0) -> Submission:
    return _flat(await submissions.wait(site, user, id, wait))


def _flat(submission: history.Submission) -> Submission:
    values = _values(submission.summary) | (_values(submission.report) if submission.report else {})
    mistake = values.get("mistake")
    return Submission(**values, code=submission.code, mistake_html=mistake and str(render_inline(mistake)))


def _values(record: Any) -> dict[str, Any]:
    return {field.name: getattr(record, field.name) for field in fields(record)}
