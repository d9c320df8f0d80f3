"""A lesson's blocks as a learner may see them: rendered, and with no answer in them."""

from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import quote

from mljudge.content.markdown import render_inline, render_markdown
from mljudge.domain.lesson import Block, Boss, Cell, Cue, Lesson, Mission, Question, Quiz, Text, Video, Widget
from mljudge.domain.problem import Difficulty


@dataclass(frozen=True)
class TextView:
    html: str
    kind: Literal["text"] = "text"


@dataclass(frozen=True)
class QuizView:
    html: str
    choices: list[str]


@dataclass(frozen=True)
class QuestionView(QuizView):
    id: str
    xp: int
    kind: Literal["question"] = "question"


@dataclass(frozen=True)
class MissionView:
    id: str
    html: str
    xp: int
    goal: str | None
    watches: str | None  # the id of a widget or a cell
    kind: Literal["mission"] = "mission"


@dataclass(frozen=True)
class CellView:
    id: str
    code: str
    kind: Literal["cell"] = "cell"


@dataclass(frozen=True)
class WidgetView:
    id: str
    widget: str
    options: dict[str, Any]
    figures: str | None  # the address of its fitted models
    kind: Literal["widget"] = "widget"


@dataclass(frozen=True)
class VideoView:
    title: str
    url: str
    poster_url: str | None
    captions_url: str | None
    language: str
    transcript: tuple[Cue, ...]
    kind: Literal["video"] = "video"


@dataclass(frozen=True)
class ProblemView:
    """Only `slug` is set for a problem that the learner cannot open."""

    slug: str
    title: str | None = None
    difficulty: Difficulty | None = None
    solved: bool = False
    kind: Literal["problem"] = "problem"


@dataclass(frozen=True)
class BossView:
    id: str
    name: str
    questions: int
    hearts: int
    xp: int
    kind: Literal["boss"] = "boss"


BlockView = TextView | QuestionView | MissionView | CellView | WidgetView | VideoView | ProblemView | BossView


def media_url(lesson: Lesson, name: str) -> str:
    return f"/lessons/{lesson.slug}/{quote(name)}"


def html(lesson: Lesson, text: str, *, inline: bool = False) -> str:
    return str((render_inline if inline else render_markdown)(text, media_url(lesson, "")))


def quiz_view(lesson: Lesson, quiz: Quiz) -> QuizView:
    return QuizView(html(lesson, quiz.question), [html(lesson, choice.text, inline=True) for choice in quiz.choices])


def feedback_html(lesson: Lesson, quiz: Quiz, choice: int) -> str:
    """The explanation gives the key away, so a wrong choice gets only its own `why`."""
    return html(lesson, quiz.explanation if choice == quiz.key else quiz.choice(choice).why or "Try another answer.")


def widget_view(lesson: Lesson, widget: Widget) -> WidgetView:
    number = next(number for number, each in enumerate(lesson.widgets, 1) if each is widget)
    figures = f"/api/v1/lessons/{lesson.slug}/widgets/{number}" if widget.options.fitted else None
    return WidgetView(f"widget-{number}", widget.widget, widget.options.model_dump(), figures)


def block_view(lesson: Lesson, block: Block) -> BlockView:
    match block:
        case Text():
            return TextView(html(lesson, block.text))
        case Question():
            return QuestionView(**vars(quiz_view(lesson, block)), id=block.id, xp=block.xp)
        case Mission():
            watched = lesson.watched[block]
            watches = (
                widget_view(lesson, watched).id if isinstance(watched, Widget) else watched.id if watched else None
            )
            return MissionView(block.id, html(lesson, block.mission), block.xp, block.goal, watches)
        case Cell():
            return CellView(block.id, block.cell.rstrip("\n"))
        case Widget():
            return widget_view(lesson, block)
        case Video():
            poster, captions = (name and media_url(lesson, name) for name in (block.poster, block.transcript))
            cues = lesson.transcripts[block.transcript] if block.transcript else ()
            return VideoView(block.title, media_url(lesson, block.video), poster, captions, block.language, cues)
        case Boss():
            return BossView(block.id, block.boss, len(block.questions), block.hearts, block.xp)
        case _:
            return ProblemView(block.problem)
