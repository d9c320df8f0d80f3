"""Setting an assignment, from a form or as YAML. The form's fields become the YAML's keys."""

from dataclasses import asdict
from datetime import timedelta
from typing import Annotated, Any

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from mljudge.content.assignments import GRADED_KEYS, assignment_keys, write_assignment
from mljudge.content.yaml_reader import Document, parse_yaml
from mljudge.domain.assignment import WHY_PRACTICE, Assignment, Item, Shown
from mljudge.domain.clock import now
from mljudge.domain.errors import MLJudgeError
from mljudge.services.courses import assignments
from mljudge.services.courses.seats import Seat
from mljudge.services.site import Site
from mljudge.web.api.shapes import Text
from mljudge.web.course_seats import InstructorSeat
from mljudge.web.dependencies import CurrentSite
from mljudge.web.pages.course_views import course_page, home_of
from mljudge.web.pages.rendering import redirect

router = APIRouter(prefix="/courses/{course}")


class Typed(BaseModel):
    """Numbers stay text, so that the assignment's own checks word what is wrong with them."""

    source: Text | None = None
    slug: Text = ""
    title: Text = ""
    description: Text = ""
    kind: Text = "graded"
    opens: Text = ""
    due: Text = ""
    points: Text = ""
    item: list[Text] = []
    weight: list[Text] = []
    late_days: list[Text] = []
    late_hours: list[Text] = []
    late_credit: list[Text] = []
    attempts: Text = ""
    partial_credit: bool = False
    count_bonus: bool = False
    hints: bool = False
    mistakes: bool = False
    counterexamples: bool = False
    solution_value: bool = False
    release: bool = False

    def as_keys(self) -> dict[str, Any]:
        items = zip((key.partition(":") for key in self.item), self.weight, strict=False)
        late = zip(self.late_days, self.late_hours, self.late_credit, strict=False)
        return self.model_dump(include={"title", "kind", "opens", "due", "points", *GRADED_KEYS}) | {
            "description": self.description.replace("\r\n", "\n").strip() or None,
            "items": [{kind: slug, "weight": weight} for (kind, _, slug), weight in items],
            "late": [{"days": days, "hours": hours, "credit": f"{credit}%"} for days, hours, credit in late],
            "attempts": self.attempts or None,
            "show": self.model_dump(include=set(asdict(Shown()))),
        }

    def as_document(self) -> Document:
        if self.source is not None:
            return parse_yaml(self.source)
        hidden = () if self.kind == "graded" else GRADED_KEYS
        return Document("", "", {key: value for key, value in self.as_keys().items() if key not in hidden}, {})


@router.get("/new-assignment")
def new_assignment(request: Request, site: CurrentSite, seat: InstructorSeat, yaml: bool = False) -> Response:
    today = now().astimezone(seat.course.zone).replace(hour=0, minute=0, second=0)
    draft = Assignment(
        title="Homework 1" if yaml else "",
        opens=today + timedelta(days=1),
        due=today + timedelta(days=8, seconds=-1),
        items=(Item("problem", "a-private-problem"),) if yaml else (),
    )
    return _start(request, site, seat, "", draft, yaml)


@router.post("/new-assignment")
def create_assignment(
    request: Request, site: CurrentSite, seat: InstructorSeat, typed: Annotated[Typed, Form()]
) -> Response:
    slug = typed.slug.strip() or assignments.free_slug(site, seat, typed.title)
    return _save(request, site, seat, slug, typed, is_new=True)


@router.get("/assignments/{assignment}/edit")
def edit_assignment(
    request: Request, site: CurrentSite, seat: InstructorSeat, assignment: str, yaml: bool = False
) -> Response:
    return _start(request, site, seat, assignment, assignments.named(site, seat, assignment).rules, yaml)


@router.post("/assignments/{assignment}/edit")
def save_assignment(
    request: Request, site: CurrentSite, seat: InstructorSeat, assignment: str, typed: Annotated[Typed, Form()]
) -> Response:
    return _save(request, site, seat, assignment, typed, is_new=False)


@router.post("/assignments/{assignment}/delete")
def delete_assignment(site: CurrentSite, seat: InstructorSeat, assignment: str) -> Response:
    assignments.delete(site, seat, assignment)
    return redirect(home_of(seat))


def _start(request: Request, site: Site, seat: Seat, slug: str, rules: Assignment, as_yaml: bool) -> Response:
    # Practice leaves the graded keys out, but the form holds their defaults in case the kind is changed.
    keys = asdict(rules) | assignment_keys(rules, seat.course.zone)
    source = write_assignment(rules, seat.course.zone) if as_yaml else None
    return _form(request, site, seat, None, slug=slug, saved=bool(slug), keys=keys, source=source)


def _save(request: Request, site: Site, seat: Seat, slug: str, typed: Typed, *, is_new: bool) -> Response:
    try:
        assignments.save(site, seat, slug, typed.as_document(), must_be_new=is_new)
    except MLJudgeError as error:
        return _form(request, site, seat, error, slug=slug, saved=not is_new, keys=typed.as_keys(), source=typed.source)
    return redirect(f"{home_of(seat)}/assignments/{slug}")


def _form(request: Request, site: Site, seat: Seat, error: MLJudgeError | None, **context: Any) -> Response:
    choices = {choice.key: choice for choice in assignments.choices(site, seat)}
    return course_page(
        request, "assignment_form", error, seat=seat, choices=choices, why_practice=WHY_PRACTICE, **context
    )
