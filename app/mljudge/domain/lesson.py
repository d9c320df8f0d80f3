"""A lesson: sections of blocks, as its author writes them. The key that a block has names its kind."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import BaseModel, ConfigDict, Discriminator, Field, Tag, ValidationInfo, field_validator, model_validator

from mljudge.domain.errors import InvalidInput, NotFound
from mljudge.domain.report import CellResult, Verdict
from mljudge.domain.widgets import WIDGETS, Options

NAME_PATTERN = r"^[a-z0-9]+(-[a-z0-9]+)*$"
Name = Annotated[str, Field(pattern=NAME_PATTERN, max_length=80)]
Words = Annotated[str, Field(min_length=1)]
Xp = Annotated[int, Field(ge=0, le=1000)]


class Model(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)


class Text(Model):
    text: Words


class Choice(Model):
    right: Words | None = None
    wrong: Words | None = None
    why: Words | None = None

    @model_validator(mode="after")
    def _is_one_or_the_other(self) -> Self:
        if (self.right is None) == (self.wrong is None):
            raise ValueError("A choice is either `right: its text` or `wrong: its text`.")
        if self.right and self.why:
            raise ValueError("`why` is for wrong choices. The right one is followed by the question's `explanation`.")
        return self

    @property
    def text(self) -> str:
        return self.right or self.wrong or ""


class Quiz(Model):
    question: Words
    choices: tuple[Choice, ...] = Field(max_length=8)
    explanation: Words

    @field_validator("choices")
    @classmethod
    def _has_one_key(cls, choices: tuple[Choice, ...]) -> tuple[Choice, ...]:
        if sum(choice.right is not None for choice in choices) != 1 or len(choices) < 2:
            raise ValueError("A question needs exactly one `right` choice, and at least one `wrong` one.")
        if len({choice.text for choice in choices}) < len(choices):
            raise ValueError("Two choices have the same text.")
        return choices

    @property
    def key(self) -> int:
        return next(index for index, choice in enumerate(self.choices) if choice.right)

    def choice(self, index: int) -> Choice:
        if not 0 <= index < len(self.choices):
            raise InvalidInput(f"There is no choice {index}. They are numbered from 0 to {len(self.choices) - 1}.")
        return self.choices[index]


class Question(Quiz):
    id: Name
    xp: Xp = 10


class Mission(Model):
    """Done by meeting a `goal` of the widget above, by making the cell above print a text, or else by a click."""

    mission: Words
    id: Name
    xp: Xp = 20
    goal: str | None = None
    prints: Words | None = None
    replace: tuple[str, str] | None = None  # the edit to the cell that proves that it can be done

    @model_validator(mode="after")
    def _has_one_trigger(self) -> Self:
        if self.goal and self.prints:
            raise ValueError("A mission has `goal` or `prints`, not both.")
        if self.replace and not self.prints:
            raise ValueError("`replace` is the edit that makes a cell print `prints`, so it needs `prints`.")
        return self

    def is_met_by(self, run: CellResult) -> bool:
        return self.prints is not None and run.verdict == Verdict.ACCEPTED and self.prints in run.output


class CellLimits(Model):
    seconds: float = Field(2.0, gt=0, le=30)
    memory_mb: int = Field(256, ge=16, le=1024)


class Cell(Model):
    cell: Words
    id: Name
    packages: tuple[Literal["numpy", "scikit-learn"], ...] = ("numpy",)
    limits: CellLimits = CellLimits()


class Widget(Model):
    widget: str = Field(json_schema_extra={"enum": list(WIDGETS)})
    options: Options = Field(default={}, validate_default=True)

    @field_validator("widget")
    @classmethod
    def _exists(cls, name: str) -> str:
        if name not in WIDGETS:
            raise ValueError(f"There is no widget {name!r}. Choose from: {', '.join(WIDGETS)}.")
        return name

    @field_validator("options", mode="plain", json_schema_input_type=dict[str, Any])
    @classmethod
    def _suit_the_widget(cls, options: Any, info: ValidationInfo) -> Options:
        if "widget" not in info.data:
            return Options()
        model = WIDGETS[info.data["widget"]]
        if isinstance(options, dict) and (unknown := [key for key in options if key not in model.model_fields]):
            raise ValueError(f"This widget has no `{unknown[0]}`. Its options are: {', '.join(model.model_fields)}.")
        return model.model_validate(options)


class Video(Model):
    video: Words
    title: Words
    transcript: Words | None = None
    poster: Words | None = None
    language: str = Field("en", pattern=r"^[A-Za-z]{2,3}(-[A-Za-z0-9]+)*$")


class ProblemLink(Model):
    problem: Words


class Boss(Model):
    boss: Words
    id: Name
    questions: tuple[Quiz, ...] = Field(min_length=1)
    hearts: int = Field(3, ge=1, le=9)
    xp: Xp = 100
    badge: Annotated[Words, Field(max_length=80)] | None = None
    recap: Words | None = None


KINDS = ("text", "question", "mission", "cell", "widget", "video", "problem", "boss")


def kind_of(block: Any) -> str | None:
    """In capitals, so that in the path of an error it cannot be mistaken for the key."""
    keys = block if isinstance(block, dict) else vars(block) if isinstance(block, Model) else ()
    return next((key.upper() for key in keys if key in KINDS), None)


Task = Question | Mission | Boss
Block = Annotated[
    Annotated[Text, Tag("TEXT")]
    | Annotated[Question, Tag("QUESTION")]
    | Annotated[Mission, Tag("MISSION")]
    | Annotated[Cell, Tag("CELL")]
    | Annotated[Widget, Tag("WIDGET")]
    | Annotated[Video, Tag("VIDEO")]
    | Annotated[ProblemLink, Tag("PROBLEM")]
    | Annotated[Boss, Tag("BOSS")],
    Discriminator(
        kind_of,
        custom_error_type="block_kind",
        custom_error_message=f"A block needs one of these keys: {', '.join(KINDS)}.",
    ),
]


Named = TypeVar("Named", Question, Mission, Cell, Boss)


class Section(Model):
    title: Words
    blocks: tuple[Block, ...] = Field(min_length=1)


class LessonFile(Model):
    title: Words
    summary: str = ""
    position: int = 1000
    minutes: int | None = Field(None, gt=0)
    updated: date | None = None
    related: tuple[Words, ...] = ()
    sections: tuple[Section, ...] = Field(min_length=1)


@dataclass(frozen=True, slots=True)
class Cue:
    start_s: float
    text: str


@dataclass(frozen=True, eq=False)
class Lesson:
    slug: str
    path: Path
    file: LessonFile
    updated: date
    transcripts: dict[str, tuple[Cue, ...]]  # by the name of the WebVTT file

    @property
    def title(self) -> str:
        return self.file.title

    @cached_property
    def blocks(self) -> tuple[Block, ...]:
        return tuple(block for section in self.file.sections for block in section.blocks)

    @cached_property
    def tasks(self) -> tuple[Task, ...]:
        """What has to be done to complete the lesson."""
        return tuple(block for block in self.blocks if isinstance(block, Task))

    @cached_property
    def widgets(self) -> tuple[Widget, ...]:
        return tuple(block for block in self.blocks if isinstance(block, Widget))

    @cached_property
    def watched(self) -> dict[Mission, Widget | Cell | None]:
        """For each mission, the nearest widget or cell above it, if it waits for one."""
        watched: dict[Mission, Widget | Cell | None] = {}
        widget = cell = None
        for block in self.blocks:
            if isinstance(block, Widget):
                widget = block
            elif isinstance(block, Cell):
                cell = block
            elif isinstance(block, Mission):
                watched[block] = widget if block.goal else cell if block.prints else None
        return watched

    def find(self, kind: type[Named], block_id: str) -> Named:
        for block in self.blocks:
            if isinstance(block, kind) and block.id == block_id:
                return block
        raise NotFound(f"This lesson has no {kind.__name__.lower()} called {block_id!r}.")
