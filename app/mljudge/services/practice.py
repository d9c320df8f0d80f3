"""The problems as one learner sees them: what is solved, what matches a search, and what to do next."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from typing import Literal

from sqlalchemy import bindparam, func, select, union_all

from mljudge.content.tracks import load_tracks
from mljudge.db.tables.problems import problems
from mljudge.db.tables.submissions import drafts, submissions
from mljudge.domain.errors import NotFound
from mljudge.domain.user import User
from mljudge.services import access, points
from mljudge.services.site import Site

Status = Literal["new", "attempted", "solved"]

_tracks = cache(load_tracks)
_HEADINGS = select(*problems.c["slug", "title", "topic", "difficulty", "minutes", "points"]).order_by(
    func.lower(problems.c.title), "slug"
)
_WORK = union_all(
    select(drafts.c.problem, drafts.c.updated_at.label("at")).where(drafts.c.user_id == bindparam("user")),
    select(submissions.c.problem, submissions.c.created_at).where(submissions.c.user_id == bindparam("user")),
).subquery()
_LAST_TOUCHED = select(_WORK.c.problem, func.max(_WORK.c.at)).group_by("problem")


@dataclass(slots=True, unsafe_hash=True)  # never changed, but a frozen one takes twice as long to make
class Entry:
    slug: str
    title: str
    topic: str | None
    difficulty: str
    minutes: str | None
    points: int
    status: Status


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
    difficulty: Literal["", "easy", "medium", "hard"] = ""
    status: Literal["", "unsolved", "attempted", "solved"] = ""

    def among(self, entries: Iterable[Entry]) -> list[Entry]:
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
        solved = points.solved(site, user)
        self._touched = touched = _last_touched(site, user) if user and with_attempts else {}
        with site.db.read() as conn:
            rows = conn.execute(_HEADINGS.where(access.visible_problems(user))).all()
        statuses: dict[str, Status] = {**dict.fromkeys(touched, "attempted"), **dict.fromkeys(solved, "solved")}
        by_slug = {
            slug: Entry(slug, title, topic, difficulty, minutes, worth, statuses.get(slug, "new"))
            for slug, title, topic, difficulty, minutes, worth in rows
        }
        self.tracks = [
            TrackProgress(track.title, len(solved.keys() & slugs), len(slugs), track.slug, track.summary, slugs)
            for track in _tracks()
            if (slugs := [slug for slug in track.problems if slug in by_slug])
        ]
        self._entries = {slug: by_slug[slug] for track in self.tracks for slug in track.problems} | by_slug

    def track(self, slug: str) -> TrackProgress:
        for track in self.tracks:
            if track.slug == slug:
                return track
        raise NotFound(f"There is no track named {slug!r}.")

    def entries(self, track: str = "") -> list[Entry]:
        return [self._entries[slug] for slug in (self.track(track).problems if track else self._entries)]

    def topics(self) -> list[Tally]:
        groups: dict[str, list[Entry]] = {}
        for entry in self._entries.values():
            groups.setdefault(entry.topic or "", []).append(entry)
        return [tally(topic, entries) for topic, entries in groups.items() if topic]

    def resume(self, track: str = "") -> Entry | None:
        """The problem last worked on or, if that is solved, the next one that is not."""
        entries = self.entries(track)
        slugs = self._touched.keys() & {each.slug for each in entries}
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


def _last_touched(site: Site, user: User) -> dict[str, datetime]:
    with site.db.read() as conn:
        return dict(conn.execute(_LAST_TOUCHED, {"user": user.id}).all())
