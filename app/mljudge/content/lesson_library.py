"""The bundled lessons and those of a further folder, read again when their files change."""

import logging
import threading
from functools import lru_cache
from pathlib import Path

from cachetools import TTLCache, cached

from mljudge.content import bundled
from mljudge.content.files import yaml_files
from mljudge.content.lessons import load_lesson
from mljudge.domain.errors import InvalidContent
from mljudge.domain.lesson import Lesson

log = logging.getLogger(__name__)

RESCAN_S = 1


class Library:
    def __init__(self, folder: Path | None) -> None:
        self._folders = [bundled.LESSONS, *([folder] if folder else [])]
        self._read: dict[Path, tuple[float, Lesson | None]] = {}
        self.lessons = cached(TTLCache[object, dict[str, Lesson]](1, RESCAN_S), condition=threading.Condition())(
            self._scan
        )

    def _scan(self) -> dict[str, Lesson]:
        """A further lesson takes the place of a bundled one with its slug."""
        self._read = {path: self._fresh(path) for folder in self._folders for path in yaml_files(folder)}
        by_slug = {lesson.slug: lesson for _, lesson in self._read.values() if lesson}
        ordered = sorted(by_slug.values(), key=lambda lesson: (lesson.file.position, lesson.title))
        return {lesson.slug: lesson for lesson in ordered}

    def _fresh(self, path: Path) -> tuple[float, Lesson | None]:
        """A slip in an edit leaves the last good reading in place, since learners may be half way through it."""
        read_at, lesson = self._read.get(path, (None, None))
        # The folder's time changes when a missing media file arrives.
        sources = [path, path.parent, *(path.parent / name for name in (lesson.transcripts if lesson else ()))]
        changed_at = max((source.stat().st_ctime for source in sources if source.exists()), default=0)
        if changed_at != read_at:
            try:
                lesson = load_lesson(path)
            except InvalidContent as error:
                log.warning("A lesson could not be read. %s", error)
        return changed_at, lesson


@lru_cache(maxsize=8)
def library(folder: Path | None) -> Library:
    return Library(folder)
