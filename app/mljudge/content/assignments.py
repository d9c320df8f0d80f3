"""An assignment's YAML, read and written. The form fills in the same keys, so both get the same checks."""

import io
from collections.abc import Iterator
from dataclasses import asdict
from datetime import datetime
from itertools import pairwise
from typing import Annotated, Any, Self
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Field, model_validator
from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import walk_tree

from mljudge.content.deadlines import read_time, write_time
from mljudge.content.problem_file import Label, Prose
from mljudge.content.validation import Strict, validate
from mljudge.content.yaml_reader import Document
from mljudge.domain.assignment import WHY_PRACTICE, Assignment, Item, Kind, LateStep, Shown
from mljudge.domain.errors import Diagnostic, InvalidContent, InvalidInput

MAX_ITEMS = 100
MAX_LATE_STEPS = 10
MAX_ATTEMPTS = 1000
MAX_POINTS = 100_000
GRADED_KEYS = ("attempts", "partial_credit", "count_bonus", "show", "release")


def _percent(value: Any) -> Any:
    """`80%`, `80` and `0.8` all mean the same."""
    if isinstance(value, str):
        return value.strip().removesuffix("%").strip()
    return round(value * 100, 6) if isinstance(value, int | float) and 0 < value <= 1 else value


def _steps(value: Any) -> Any:
    return [value] if isinstance(value, dict) else value or []


def _item(value: Any) -> Any:
    return {"problem": value} if isinstance(value, str) else value


Positive = Annotated[float, Field(ge=0.01, le=MAX_POINTS)]


class ItemEntry(Strict):
    problem: Label | None = None
    lesson: Label | None = None
    weight: Positive = 1

    @model_validator(mode="after")
    def _is_one_thing(self) -> Self:
        if (self.problem is None) == (self.lesson is None):
            raise ValueError("Input should have either `problem` or `lesson`")
        return self

    def as_item(self) -> Item:
        return Item("problem" if self.problem else "lesson", self.problem or self.lesson or "", self.weight)


class LateEntry(Strict):
    days: int = Field(0, ge=0, le=365)
    hours: int = Field(0, ge=0, le=1000)
    credit: Annotated[float, Field(gt=0, le=100), BeforeValidator(_percent)]


class ShowEntry(Strict):
    hints: bool = Shown().hints
    mistakes: bool = Shown().mistakes
    counterexamples: bool = Shown().counterexamples
    solution_value: bool = Shown().solution_value


class AssignmentFile(Strict):
    title: Label
    kind: Annotated[Kind, BeforeValidator(lambda value: str(value).lower())] = "graded"
    description: Prose | None = None
    opens: Label
    due: Label
    points: Positive = 100
    items: list[Annotated[ItemEntry, BeforeValidator(_item)]] = Field(min_length=1, max_length=MAX_ITEMS)
    late: Annotated[list[LateEntry], BeforeValidator(_steps)] = Field([], max_length=MAX_LATE_STEPS)
    attempts: Annotated[int, Field(ge=1, le=MAX_ATTEMPTS)] | None = None
    partial_credit: bool = False
    count_bonus: bool = False
    show: ShowEntry = ShowEntry()
    release: bool = True


def read_assignment(document: Document, zone: ZoneInfo) -> Assignment:
    """Raises InvalidContent. Whether the items exist is for the course to say."""
    file = validate(document, AssignmentFile)
    faults = list(_faults(document, file))
    times: dict[str, datetime] = {}
    for key in ("opens", "due"):
        try:
            times[key] = read_time(getattr(file, key), zone, is_end=key == "due")
        except InvalidInput as error:
            faults.append(document.diagnostic((key,), f"`{key}`: {error}"))
    if len(times) == 2 and times["due"] <= times["opens"]:
        faults.append(document.diagnostic(("due",), "The assignment is due before it opens."))
    if faults:
        raise InvalidContent(faults)
    return Assignment(
        **file.model_dump(include={"kind", "points", "attempts", "partial_credit", "count_bonus", "release"}),
        title=" ".join(file.title.split()),
        description=file.description or "",
        opens=times["opens"],
        due=times["due"],
        items=tuple(entry.as_item() for entry in file.items),
        late=tuple(LateStep(step.days, step.hours, step.credit) for step in file.late),
        show=Shown(**file.show.model_dump()),
    )


def assignment_keys(assignment: Assignment, zone: ZoneInfo) -> dict[str, Any]:
    """What `read_assignment` would read back as this assignment."""
    keys = {
        "title": assignment.title,
        "kind": assignment.kind,
        "description": assignment.description or None,
        "opens": write_time(assignment.opens, zone, is_end=False),
        "due": write_time(assignment.due, zone, is_end=True),
        "points": _short(assignment.points),
        "items": [{item.kind: item.slug, "weight": _short(item.weight)} for item in assignment.items],
        "late": [
            {"days": step.days, "hours": step.hours, "credit": f"{_short(step.percent)}%"} for step in assignment.late
        ],
    }
    if assignment.kind == "graded":
        keys |= {key: value for key, value in asdict(assignment).items() if key in GRADED_KEYS}
    return {key: value for key, value in keys.items() if value is not None}


def write_assignment(assignment: Assignment, zone: ZoneInfo) -> str:
    keys, out, yaml = assignment_keys(assignment, zone), io.StringIO(), YAML()
    if all(line.isprintable() for line in assignment.description.split("\n")):
        walk_tree(keys)  # text of several lines becomes a `|` block, which cannot hold escapes
    yaml.indent(sequence=4, offset=2)
    yaml.dump(keys, out)
    return out.getvalue()


def _short(number: float) -> float:
    return int(number) if number % 1 == 0 else number


def _faults(document: Document, file: AssignmentFile) -> Iterator[Diagnostic]:
    keys = [entry.as_item().key for entry in file.items]
    for index, entry in enumerate(file.items):
        if keys[index] in keys[:index]:
            yield document.diagnostic(("items", index), f"`{entry.as_item().slug}` is listed twice.", "Remove one.")
    for index, (before, step) in enumerate(pairwise([LateEntry(credit=100), *file.late])):
        if step.days * 24 + step.hours <= before.days * 24 + before.hours:
            message = f"Late step {index + 1} must end after {'the one before it' if index else 'the due time'}."
            yield document.diagnostic(
                ("late", index), message, "Give its `days` or `hours`, counted from the due time."
            )
        elif step.credit > before.credit:
            yield document.diagnostic(("late", index), f"Late step {index + 1} gives more credit than the one before.")
    if file.kind == "practice":
        for key in GRADED_KEYS:
            if getattr(file, key) != AssignmentFile.model_fields[key].default:
                yield document.diagnostic((key,), f"`{key}` is for graded assignments only.", WHY_PRACTICE)
