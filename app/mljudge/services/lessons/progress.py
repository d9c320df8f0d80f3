"""What one learner has done in one lesson: reading it, and adding to it."""

from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import Connection, Row, Table, select

from mljudge.db.engine import lock, upsert
from mljudge.db.tables.lessons import (
    lesson_cells,
    lesson_completions,
    lesson_fights,
    lesson_places,
    lesson_ratings,
    lesson_tasks,
)
from mljudge.domain.clock import now
from mljudge.domain.fight import Fight, State
from mljudge.domain.lesson import Boss, Lesson, Question, Task
from mljudge.domain.user import User
from mljudge.services import points
from mljudge.services.lessons.blocks import QuizView, html, quiz_view

XP = "xp"  # the ledger's kind


@dataclass(frozen=True)
class Answered:
    choice: int
    explanation_html: str


@dataclass(frozen=True)
class FightView:
    state: State
    hearts: int
    full_hearts: int
    answered: int
    questions: int
    missed: tuple[int, ...]
    current: QuizView | None  # later questions stay on the server
    badge: str | None
    recap_html: str | None


@dataclass(frozen=True)
class Progress:
    section: int = 0
    completed: bool = False
    xp: int = 0
    stars: int | None = None
    done: list[str] = field(default_factory=list)
    answers: dict[str, Answered] = field(default_factory=dict)
    code: dict[str, str] = field(default_factory=dict)  # of each cell, as last run
    fights: dict[str, FightView] = field(default_factory=dict)


def progress_in(conn: Connection, user: User | None, lesson: Lesson) -> Progress:
    place, rating = _rows(conn, lesson_places, user, lesson), _rows(conn, lesson_ratings, user, lesson)
    done = _done(conn, user, lesson)
    bosses = [task for task in lesson.tasks if isinstance(task, Boss)]
    return Progress(
        section=min(place[0].section, len(lesson.file.sections) - 1) if place else 0,
        completed=bool(_rows(conn, lesson_completions, user, lesson)),
        xp=sum(task.xp for task in done),
        stars=rating[0].stars if rating else None,
        done=[task.id for task in done],
        answers={
            task.id: Answered(task.key, html(lesson, task.explanation)) for task in done if isinstance(task, Question)
        },
        code={row.block: row.code for row in _rows(conn, lesson_cells, user, lesson)},
        fights={boss.id: _fight_view(lesson, fight_with(conn, user, lesson, boss)) for boss in bosses},
    )


def fight_with(conn: Connection, user: User | None, lesson: Lesson, boss: Boss) -> Fight:
    for row in _rows(conn, lesson_fights, user, lesson):
        if row.block == boss.id:
            # The file may have been edited since. That must not hand over a victory that was never recorded.
            if row.answered >= len(boss.questions) and boss not in _done(conn, user, lesson):
                break
            return Fight(boss, min(row.hearts, boss.hearts), row.answered, tuple(row.missed))
    return Fight.begin(boss)


def take_turn(tx: Connection, user: User) -> None:
    """Two requests at once must not share a heart, nor each think that the other's task is still open."""
    lock(tx, f"user {user.id}")


def keep(tx: Connection, table: Table, user: User, lesson: Lesson, **values: Any) -> None:
    """Inserts or replaces this learner's row."""
    values["updated_at"] = now()
    insert = upsert(tx, table).values(user_id=user.id, lesson=lesson.slug, **values)
    tx.execute(insert.on_conflict_do_update(index_elements=table.primary_key.columns, set_=values))


def finish(tx: Connection, user: User, lesson: Lesson, task: Task) -> int:
    """Records a task as done, and returns the XP that this newly earned."""
    row = {"user_id": user.id, "lesson": lesson.slug, "block": task.id, "done_at": now()}
    tx.execute(upsert(tx, lesson_tasks).values(row).on_conflict_do_nothing())
    source = f"lesson:{lesson.slug}/{task.id}"
    if isinstance(task, Boss) and task.badge:
        points.grant_badge(tx, user.id, source, task.badge)
    complete_if_done(tx, user, lesson)
    return points.award(tx, user.id, source, XP, task.xp)


def complete_if_done(tx: Connection, user: User, lesson: Lesson) -> None:
    if len(_done(tx, user, lesson)) == len(lesson.tasks):
        row = {"user_id": user.id, "lesson": lesson.slug, "completed_at": now()}
        tx.execute(upsert(tx, lesson_completions).values(row).on_conflict_do_nothing())


def _rows(conn: Connection, table: Table, user: User | None, lesson: Lesson) -> list[Row[Any]]:
    if user is None:
        return []
    return list(conn.execute(select(table).where(table.c.user_id == user.id, table.c.lesson == lesson.slug)))


def _done(conn: Connection, user: User | None, lesson: Lesson) -> list[Task]:
    ids = {row.block for row in _rows(conn, lesson_tasks, user, lesson)}
    return [task for task in lesson.tasks if task.id in ids]


def _fight_view(lesson: Lesson, fight: Fight) -> FightView:
    boss, won = fight.boss, fight.state == "won"
    return FightView(
        state=fight.state,
        hearts=fight.hearts,
        full_hearts=boss.hearts,
        answered=min(fight.answered, len(boss.questions)),
        questions=len(boss.questions),
        missed=fight.missed,
        current=quiz_view(lesson, boss.questions[fight.answered]) if fight.state == "fighting" else None,
        badge=boss.badge if won else None,
        recap_html=html(lesson, boss.recap) if won and boss.recap else None,
    )
