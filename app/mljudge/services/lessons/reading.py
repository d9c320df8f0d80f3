"""Finding and reading lessons."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from sqlalchemy import func, select

from mljudge.content.lesson_library import library
from mljudge.db.tables.lessons import lesson_completions, lesson_places, lesson_ratings, lesson_tasks
from mljudge.db.tables.problems import problems
from mljudge.domain.errors import NotFound
from mljudge.domain.lesson import Lesson, ProblemLink
from mljudge.domain.user import User
from mljudge.services import access, points
from mljudge.services.lessons.blocks import BlockView, ProblemView, WidgetView, block_view, widget_view
from mljudge.services.lessons.progress import Progress, progress_in
from mljudge.services.site import Site


@dataclass(frozen=True)
class Rating:
    mean: float | None = None
    count: int = 0


@dataclass(frozen=True)
class LessonSummary:
    slug: str
    title: str
    summary: str
    minutes: int | None
    updated: date
    first_widget: str | None
    xp: int
    rating: Rating
    tasks: int
    tasks_done: int
    started: bool
    completed: bool


@dataclass(frozen=True)
class SectionView:
    title: str
    blocks: list[BlockView]


@dataclass(frozen=True)
class LessonView(LessonSummary):
    sections: list[SectionView]
    related: list[LessonSummary]
    progress: Progress


@dataclass(frozen=True)
class Teaser:
    slug: str
    title: str
    summary: str
    widget: WidgetView | None


def every(site: Site) -> dict[str, Lesson]:
    """By slug, in learning order."""
    return library(site.settings.lessons).lessons()


def named(site: Site, slug: str) -> Lesson:
    if lesson := every(site).get(slug):
        return lesson
    raise NotFound(f"There is no lesson called {slug!r}.")


def teaser(site: Site, slug: str | None) -> Teaser | None:
    if not (lesson := every(site).get(slug or "")):
        return None
    widget = widget_view(lesson, lesson.widgets[0]) if lesson.widgets else None
    return Teaser(lesson.slug, lesson.title, lesson.file.summary, widget)


def summaries(site: Site, user: User | None, lessons: Sequence[Lesson]) -> list[LessonSummary]:
    rated = lesson_ratings.c
    means = select(rated.lesson, func.avg(rated.stars), func.count()).group_by(rated.lesson)
    with site.db.read() as conn:
        ratings = {
            slug: Rating(round(float(mean), 2), count)
            for slug, mean, count in conn.execute(means.where(rated.lesson.in_([each.slug for each in lessons])))
        }
        tasks, places, completions = (
            conn.execute(select(table).where(table.c.user_id == user.id)).all() if user else []
            for table in (lesson_tasks, lesson_places, lesson_completions)
        )
    done = {(row.lesson, row.block) for row in tasks}
    started, completed = {row.lesson for row in (*tasks, *places)}, {row.lesson for row in completions}
    return [
        LessonSummary(
            slug=lesson.slug,
            title=lesson.title,
            summary=lesson.file.summary,
            minutes=lesson.file.minutes,
            updated=lesson.updated,
            first_widget=lesson.widgets[0].widget if lesson.widgets else None,
            xp=sum(task.xp for task in lesson.tasks),
            rating=ratings.get(lesson.slug, Rating()),
            tasks=len(lesson.tasks),
            tasks_done=sum((lesson.slug, task.id) in done for task in lesson.tasks),
            started=lesson.slug in started,
            completed=lesson.slug in completed,
        )
        for lesson in lessons
    ]


def view(site: Site, user: User | None, lesson: Lesson) -> LessonView:
    known = every(site)
    summary, *related = summaries(site, user, [lesson, *(known[slug] for slug in lesson.file.related if slug in known)])
    linked = _linked_problems(site, user, lesson)
    sections = [
        SectionView(
            section.title,
            [
                linked[each.problem] if isinstance(each, ProblemLink) else block_view(lesson, each)
                for each in section.blocks
            ],
        )
        for section in lesson.file.sections
    ]
    with site.db.read() as conn:
        progress = progress_in(conn, user, lesson)
    return LessonView(**vars(summary), sections=sections, related=related, progress=progress)


def _linked_problems(site: Site, user: User | None, lesson: Lesson) -> dict[str, ProblemView]:
    """One that the user may not see has only its slug."""
    blocks = (block for section in lesson.file.sections for block in section.blocks)
    slugs = [block.problem for block in blocks if isinstance(block, ProblemLink)]
    query = select(*problems.c["slug", "title", "difficulty"]).where(problems.c.slug.in_(slugs))
    with site.db.read() as conn:
        seen = {
            row.slug: (row.title, row.difficulty) for row in conn.execute(query.where(access.visible_problems(user)))
        }
    solved = points.solved(site, user)
    return {
        slug: ProblemView(slug, *seen[slug], slug in solved) if slug in seen else ProblemView(slug) for slug in slugs
    }
