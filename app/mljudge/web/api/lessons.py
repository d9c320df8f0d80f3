"""Lessons over REST. The lesson pages make these same calls."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends
from pydantic import Field

from mljudge.domain.lesson import Lesson
from mljudge.services.lessons import figures, play, reading
from mljudge.services.lessons.play import CellRun, Graded, Move
from mljudge.web.api.shapes import Body, Limit, Offset, Page, Text
from mljudge.web.dependencies import Address, CurrentSite, Saver, Viewer

router = APIRouter(prefix="/lessons", tags=["Lessons"])


def _lesson(site: CurrentSite, slug: str) -> Lesson:
    return reading.named(site, slug)


Named = Annotated[Lesson, Depends(_lesson)]
Position = Annotated[int, Field(ge=0, strict=True, description="Counted from 0.")]


class Place(Body):
    section: Position


class Answer(Body):
    choice: Position


class BossAnswer(Answer):
    question: Position


class CellCode(Body):
    code: Text


class Stars(Body):
    stars: int = Field(strict=True, description="From 1 to 5.")


@router.get("")
def list_lessons(
    site: CurrentSite, user: Viewer, limit: Limit = 100, offset: Offset = 0
) -> Page[reading.LessonSummary]:
    every = list(reading.every(site).values())
    return Page(items=reading.summaries(site, user, every[offset : offset + limit]), total=len(every))


@router.get("/{slug}")
def read_lesson(site: CurrentSite, lesson: Named, user: Viewer) -> reading.LessonView:
    """Its blocks and the caller's progress. It holds the answer to no question that is still open."""
    return reading.view(site, user, lesson)


@router.get("/{slug}/widgets/{number}")
async def read_widget_figures(
    site: CurrentSite, lesson: Named, user: Viewer, number: int, address: Address
) -> dict[str, Any]:
    """The points and fitted models that a widget draws."""
    return await figures.figures(site, user, lesson, number, address)


@router.put("/{slug}/place")
def save_place(site: CurrentSite, lesson: Named, user: Saver, body: Place) -> Move:
    return play.save_place(site, user, lesson, body.section)


@router.post("/{slug}/questions/{block}/answers")
def answer_question(site: CurrentSite, lesson: Named, user: Saver, block: str, body: Answer) -> Graded:
    return play.answer(site, user, lesson, block, body.choice)


@router.put("/{slug}/missions/{block}")
def claim_mission(site: CurrentSite, lesson: Named, user: Saver, block: str) -> Move:
    return play.claim(site, user, lesson, block)


@router.post("/{slug}/cells/{block}/runs")
async def run_cell(
    site: CurrentSite, lesson: Named, user: Saver, block: str, body: CellCode, address: Address
) -> CellRun:
    """Also keeps the code, and completes any mission that waits for what it prints."""
    return await play.run_cell(site, user, lesson, block, body.code, address)


@router.post("/{slug}/bosses/{block}/answers")
def answer_boss(site: CurrentSite, lesson: Named, user: Saver, block: str, body: BossAnswer) -> Graded:
    """409 if the fight is over, or has moved on to another question."""
    return play.answer_boss(site, user, lesson, block, body.question, body.choice)


@router.post("/{slug}/bosses/{block}/retries")
def retry_boss(site: CurrentSite, lesson: Named, user: Saver, block: str) -> Move:
    """Starts again with full hearts. 409 in the middle of a fight."""
    return play.retry_boss(site, user, lesson, block)


@router.put("/{slug}/rating")
def rate_lesson(site: CurrentSite, lesson: Named, user: Saver, body: Stars) -> reading.Rating:
    return play.rate(site, user, lesson, body.stars)
