"""The moves that a learner can make in a lesson. Each is graded here, and is safe to repeat."""

import asyncio
from dataclasses import dataclass

from sqlalchemy import Connection

from mljudge.db.tables.lessons import lesson_cells, lesson_fights, lesson_places, lesson_ratings
from mljudge.domain.errors import InvalidInput
from mljudge.domain.fight import Fight
from mljudge.domain.lesson import Boss, Cell, Lesson, Mission, Question
from mljudge.domain.report import CellResult
from mljudge.domain.user import User
from mljudge.judge import lessons as lesson_code
from mljudge.services import runs
from mljudge.services.code import check_size
from mljudge.services.lessons import reading
from mljudge.services.lessons.blocks import feedback_html
from mljudge.services.lessons.progress import (
    Progress,
    complete_if_done,
    fight_with,
    finish,
    keep,
    progress_in,
    take_turn,
)
from mljudge.services.site import Site


@dataclass(frozen=True)
class Move:
    progress: Progress
    xp_awarded: int


@dataclass(frozen=True)
class Graded(Move):
    correct: bool
    feedback_html: str


@dataclass(frozen=True)
class CellRun(Move):
    result: CellResult


def save_place(site: Site, user: User, lesson: Lesson, section: int) -> Move:
    last = len(lesson.file.sections) - 1
    if not 0 <= section <= last:
        raise InvalidInput(f"There is no section {section}. They are numbered from 0 to {last}.")
    with site.db.write() as tx:
        keep(tx, lesson_places, user, lesson, section=section)
        if section == last:  # which is how a lesson with no tasks is completed
            complete_if_done(tx, user, lesson)
    return Move(_progress(site, user, lesson), 0)


def answer(site: Site, user: User, lesson: Lesson, question_id: str, choice: int) -> Graded:
    question = lesson.find(Question, question_id)
    feedback, correct = feedback_html(lesson, question, choice), choice == question.key
    xp = _finish(site, user, lesson, question) if correct else 0
    return Graded(_progress(site, user, lesson), xp, correct, feedback)


def claim(site: Site, user: User, lesson: Lesson, mission_id: str) -> Move:
    """Widgets run in the browser, so their missions are taken on trust. A cell's are not."""
    mission = lesson.find(Mission, mission_id)
    if mission.prints:
        raise InvalidInput("This mission is done by running its cell.")
    xp = _finish(site, user, lesson, mission)
    return Move(_progress(site, user, lesson), xp)


async def run_cell(site: Site, user: User, lesson: Lesson, cell_id: str, code: str, address: str) -> CellRun:
    cell = lesson.find(Cell, cell_id)
    check_size(code)
    result = await runs.in_turn(site, user, address, lambda judge: lesson_code.run_cell(judge, cell, code))

    def record() -> CellRun:
        met = [mission for mission, on in lesson.watched.items() if on is cell and mission.is_met_by(result)]
        with site.db.write() as tx:
            take_turn(tx, user)
            keep(tx, lesson_cells, user, lesson, block=cell.id, code=code)
            xp = sum(finish(tx, user, lesson, mission) for mission in met)
        return CellRun(_progress(site, user, lesson), xp, result)

    return await asyncio.to_thread(record)


def answer_boss(site: Site, user: User, lesson: Lesson, boss_id: str, question: int, choice: int) -> Graded:
    boss = lesson.find(Boss, boss_id)
    with site.db.write() as tx:
        take_turn(tx, user)
        fight = fight_with(tx, user, lesson, boss).answer(question, choice)
        _keep_fight(tx, user, lesson, fight)
        xp = finish(tx, user, lesson, boss) if fight.state == "won" else 0
    quiz = boss.questions[question]
    return Graded(_progress(site, user, lesson), xp, choice == quiz.key, feedback_html(lesson, quiz, choice))


def retry_boss(site: Site, user: User, lesson: Lesson, boss_id: str) -> Move:
    boss = lesson.find(Boss, boss_id)
    with site.db.write() as tx:
        take_turn(tx, user)
        _keep_fight(tx, user, lesson, fight_with(tx, user, lesson, boss).retry())
    return Move(_progress(site, user, lesson), 0)


def rate(site: Site, user: User, lesson: Lesson, stars: int) -> reading.Rating:
    if not 1 <= stars <= 5:
        raise InvalidInput("A rating is from 1 to 5 stars.")
    with site.db.write() as tx:
        keep(tx, lesson_ratings, user, lesson, stars=stars)
    return reading.summaries(site, user, [lesson])[0].rating


def _finish(site: Site, user: User, lesson: Lesson, task: Question | Mission) -> int:
    with site.db.write() as tx:
        take_turn(tx, user)
        return finish(tx, user, lesson, task)


def _keep_fight(tx: Connection, user: User, lesson: Lesson, fight: Fight) -> None:
    state = {"hearts": fight.hearts, "answered": fight.answered, "missed": fight.missed}
    keep(tx, lesson_fights, user, lesson, block=fight.boss.id, **state)


def _progress(site: Site, user: User, lesson: Lesson) -> Progress:
    with site.db.read() as conn:
        return progress_in(conn, user, lesson)
