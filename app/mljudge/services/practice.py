"""The problems as one learner sees them: what is solved, what matches a search, and what to do next."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Literal

from sqlalchemy import bindparam, func, select, union_all

from mljudge.db.prepared import Prepared
from mljudge.db.tables.submissions import drafts, submissions
from mljudge.domain.errors import NotFound
from mljudge.domain.user import User
from mljudge.services import points
from mljudge.services.shelves import Entry, Status, shelf_of
from mljudge.services.site import Site

Difficulty = Literal["", "easy", "medium", "hard"]
Progress = Literal["", "unsolved", "attempted", "solved"]

_WORK = union_all(
    select(drafts.c.problem, drafts.c.updated_at.label("at")).where(drafts.c.user_id == bindparam("user")),
    select(submissions.c.problem, submissions.c.created_at).where(submissions.c.user_id == bindparam("user")),
).subquery()
_LAST_TOUCHED = Prepared(select(_WORK.c.problem, func.max(_WORK.c.at)).group_by("problem"))


@dataclass(frozen=True, slots=True)
class Tally:
    title: str
    solved: int
    total: int


@dataclass(frozen=True, slots=True)
class TrackProgress(Tally):
    slug: str
    summary: str
    problems: list[str]


@dataclass(frozen=True, slots=True)
class Search:
    """An empty field matches everything."""

    q: str = ""
    topic: str = ""
    difficulty: Difficulty = ""
    status: Progress = ""

    def among(self, entries: list[Entry]) -> list[Entry]:
        if self == Search():
            return entries
        words = self.q.casefold().split()
        return [
            entry
            for entry in entries
            if self.status in ("", entry.status, "solved" if entry.status == "solved" else "unsolved")
            and self.topic in ("", entry.topic)
            and self.difficulty in ("", entry.difficulty)
            and all(word in f"{entry.title} {entry.slug} {entry.topic or ''}".casefold() for word in words)
        ]


class Overview:
    """Every problem that the user may see: those of the tracks in learning order, then the rest by title.

    Only `with_attempts` does it read all their drafts and submissions, to tell what is attempted from what is new.
    """

    def __init__(self, site: Site, user: User | None, *, with_attempts: bool = False) -> None:
        self.solved = points.solved(site, user).keys()
        with site.db.read() as conn:
            self._shelf = shelf_of(conn, user)
            touched = _LAST_TOUCHED.run(conn, {"user": user.id}) if user and with_attempts else []
        self._touched: dict[str, datetime] = dict(touched)
        attempted: dict[str, Status] = dict.fromkeys(self._touched, "attempted")
        self._entries = self._shelf.entries(attempted | dict.fromkeys(self.solved, "solved"))

    @cached_property
    def tracks(self) -> list[TrackProgress]:
        return [
            TrackProgress(track.title, len(self.solved & slugs), len(slugs), track.slug, track.summary, slugs)
            for track, slugs in self._shelf.tracks
        ]

    def track(self, slug: str) -> TrackProgress:
        for track in self.tracks:
            if track.slug == slug:
                return track
        raise NotFound(f"There is no track named {slug!r}.")

    def entries(self, track: str = "") -> list[Entry]:
        return [self._entries[slug] for slug in self.track(track).problems] if track else list(self._entries.values())

    def overall(self) -> Tally:
        return Tally("All problems", len(self.solved & self._entries.keys()), len(self._entries))

    def topics(self) -> list[Tally]:
        return [Tally(topic, len(self.solved & slugs), len(slugs)) for topic, slugs in self._shelf.topics.items()]

    def topic_names(self) -> list[str]:
        return sorted(self._shelf.topics)

    def resume(self, track: str = "") -> Entry | None:
        """The problem last worked on or, if that is solved, the next one that is not."""
        slugs = self._touched.keys() & (self.track(track).problems if track else self._entries.keys())
        last = max(slugs, key=lambda slug: (self._touched[slug], slug), default="")
        if last and self._entries[last].status != "solved":
            return self._entries[last]
        return self.after(last, track)

    def after(self, slug: str, track: str = "") -> Entry | None:
        """The next unsolved problem. Past the end, it comes round to those that were skipped."""
        entries = self.entries(track)
        start = next((index + 1 for index, entry in enumerate(entries) if entry.slug == slug), 0)
        onwards = entries[start:] + entries[:start]
        return next((entry for entry in onwards if entry.status != "solved" and entry.slug != slug), None)


def tally(title: str, entries: Sequence[Entry]) -> Tally:
    return Tally(title, sum(entry.status == "solved" for entry in entries), len(entries))
