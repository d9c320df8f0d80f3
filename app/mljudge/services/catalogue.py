"""Problems as they are stored. Nothing here asks who is looking: that is for `access`."""

import threading
from dataclasses import dataclass, fields
from datetime import datetime
from typing import Any

from cachetools import LRUCache, cached
from sqlalchemy import ColumnElement, Connection, bindparam, func, select

from mljudge.content.problems import parse_problem
from mljudge.db.engine import upsert
from mljudge.db.prepared import Prepared
from mljudge.db.tables.problems import problem_versions, problems
from mljudge.domain.clock import now
from mljudge.domain.problem import Difficulty, Problem
from mljudge.services.site import Site

_CACHED_SOURCE_BYTES = 64 << 20


@dataclass(frozen=True, slots=True)
class Listing:
    slug: str
    version: str
    title: str
    difficulty: Difficulty
    topic: str | None
    minutes: str | None
    points: int
    bonus: int
    published: bool
    course_id: int | None
    owner_id: int | None
    edited_on_site: bool
    updated_at: datetime


LISTINGS = select(*(problems.c[field.name] for field in fields(Listing))).order_by(problems.c.slug)
_ONE = Prepared(LISTINGS.where(problems.c.slug == bindparam("slug")))


def listing(conn: Connection, slug: str) -> Listing | None:
    row = _ONE.first(conn, {"slug": slug})
    return Listing(*row) if row else None


def page(
    site: Site, which: ColumnElement[bool], limit: int, offset: int, *, newest_first: bool = False
) -> tuple[list[Listing], int]:
    """Some of the problems that meet a condition, and how many do in all."""
    query = LISTINGS.order_by(None).order_by(problems.c.updated_at.desc(), "slug") if newest_first else LISTINGS
    with site.db.read() as conn:
        rows = conn.execute(query.where(which).limit(limit).offset(offset)).all()
        total = conn.execute(select(func.count()).select_from(problems).where(which)).scalar_one()
    return [Listing(*row) for row in rows], total


def source(conn: Connection, version: str) -> str:
    query = select(problem_versions.c.source).where(problem_versions.c.version == version)
    text: str = conn.execute(query).scalar_one()
    return text


def load(site: Site, version: str) -> Problem:
    return _parsed(site, version)[0]


@cached(
    LRUCache(_CACHED_SOURCE_BYTES, lambda entry: entry[1]),
    key=lambda site, version: version,  # a hash of the content, so it means the same on any site
    condition=threading.Condition(),
)
def _parsed(site: Site, version: str) -> tuple[Problem, int]:
    with site.db.read() as conn:
        query = select(*problem_versions.c["source", "slug"]).where(problem_versions.c.version == version)
        text, slug = conn.execute(query).one()
    return parse_problem(text, slug), len(text)


def store(tx: Connection, problem: Problem, text: str, author_id: int | None = None, **columns: Any) -> None:
    """Makes this the problem's present version. Submissions, drafts and points go by its slug, so they stay."""
    version = {"slug": problem.slug, "version": problem.version, "source": text, "author_id": author_id}
    tx.execute(upsert(tx, problem_versions).on_conflict_do_nothing(), version | {"created_at": now()})
    shown = {name: getattr(problem, name) for name in ("title", "difficulty", "topic", "minutes", "points", "bonus")}
    row = shown | columns | {"version": problem.version, "updated_at": now()}
    if not tx.execute(problems.update().where(problems.c.slug == problem.slug).values(row)).rowcount:
        tx.execute(problems.insert(), row | {"slug": problem.slug})
