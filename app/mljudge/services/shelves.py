"""The problems that someone may see, in learning order. All who see the same ones share a shelf."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, Literal

from cachetools import LRUCache
from sqlalchemy import Connection, func, select

from mljudge.content.tracks import load_tracks
from mljudge.db.tables.problems import problems
from mljudge.domain.user import User
from mljudge.services import access

Status = Literal["new", "attempted", "solved"]

_HEADINGS = select(*problems.c["version", "slug", "title", "topic", "difficulty", "minutes", "points"]).order_by(
    func.lower(problems.c.title), "slug"
)


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    slug: str
    title: str
    topic: str | None
    difficulty: str
    minutes: str | None
    points: int
    status: Status


_tracks = cache(load_tracks)
_entry = lru_cache(maxsize=8192)(Entry)  # the same object each time, so that what is made from it can be kept


class Shelf:
    """Those of the tracks come first, then the rest by title."""

    def __init__(self, rows: Sequence[Any]) -> None:
        self._headings = {row.slug: row[1:] for row in rows}
        self.tracks = [
            (track, slugs) for track in _tracks() if (slugs := [s for s in track.problems if s in self._headings])
        ]
        in_order = [*(slug for _, slugs in self.tracks for slug in slugs), *self._headings]
        self._all_new = {slug: _entry(*self._headings[slug], "new") for slug in in_order}
        self.topics: dict[str, list[str]] = {}
        for entry in self._all_new.values():
            if entry.topic:
                self.topics.setdefault(entry.topic, []).append(entry.slug)

    def entries(self, statuses: dict[str, Status]) -> dict[str, Entry]:
        headings = self._headings
        return self._all_new | {s: _entry(*headings[s], status) for s, status in statuses.items() if s in headings}


# By the versions that each holds. A version is a hash of the slug and the text, so no shelf can go stale.
_shelves: LRUCache[frozenset[str], Shelf] = LRUCache(64)
_lock = threading.Lock()


def shelf_of(conn: Connection, user: User | None) -> Shelf:
    versions = access.visible_versions(conn, user)
    with _lock:
        shelf = _shelves.get(versions)
    if not shelf:
        rows = conn.execute(_HEADINGS.where(access.visible_problems(user))).all()
        shelf = Shelf(rows)
        with _lock:
            _shelves[frozenset(row.version for row in rows)] = shelf  # they may have changed since they were asked for
    return shelf
