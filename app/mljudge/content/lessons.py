"""A YAML file as a Lesson. What would leave a learner stuck is refused here; `mljudge check` proves the rest."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from mljudge.content.files import SLUG_RULE, is_slug, slug_of
from mljudge.content.lesson_media import media_file, read_transcript
from mljudge.content.validation import validate
from mljudge.content.yaml_reader import Document, read_yaml
from mljudge.content.yaml_values import KeyPath
from mljudge.domain.errors import Diagnostic, InvalidContent, InvalidInput, NotFound
from mljudge.domain.lesson import Block, Cell, Lesson, LessonFile, Mission, Task, Video, Widget


def load_lesson(path: Path) -> Lesson:
    """Raises InvalidContent."""
    return parse_lesson(read_yaml(path), path)


def parse_lesson(document: Document, path: Path) -> Lesson:
    file = validate(document, LessonFile)
    updated = file.updated or datetime.fromtimestamp(path.stat().st_mtime, UTC).date()
    lesson = Lesson(slug_of(path), path, file, updated, transcripts={})
    faults = [*_id_faults(document, lesson), *_mission_faults(document, lesson), *_read_media(document, lesson)]
    if not is_slug(lesson.slug):
        faults.append(document.diagnostic((), f"The file's name gives the slug `{lesson.slug}`.", SLUG_RULE))
    if faults:
        raise InvalidContent(sorted(faults, key=lambda fault: fault.line or 0))
    return lesson


def placed_blocks(lesson: Lesson) -> Iterator[tuple[KeyPath, Block]]:
    """Each block, with its place in the file."""
    for section_index, section in enumerate(lesson.file.sections):
        for index, block in enumerate(section.blocks):
            yield ("sections", section_index, "blocks", index), block


def _id_faults(document: Document, lesson: Lesson) -> Iterator[Diagnostic]:
    first: dict[str, KeyPath] = {}
    for place, block in placed_blocks(lesson):
        if isinstance(block, Task | Cell) and first.setdefault(block.id, place) != place:
            message = f"The id `{block.id}` is used on line {document.line(*first[block.id], 'id')} too."
            yield document.diagnostic((*place, "id"), message, "Give each block its own.")


def _mission_faults(document: Document, lesson: Lesson) -> Iterator[Diagnostic]:
    for place, block in placed_blocks(lesson):
        if not isinstance(block, Mission):
            continue
        watched = lesson.watched[block]
        if block.prints and not watched:
            yield document.diagnostic((*place, "prints"), "There is no cell above this mission.", "Move it below one.")
        elif block.goal and not watched:
            yield document.diagnostic((*place, "goal"), "There is no widget above this mission.", "Move it below one.")
        elif isinstance(watched, Widget) and block.goal not in (goals := watched.options.goals):
            mend = f"Its goals are: {', '.join(goals)}."
            yield document.diagnostic((*place, "goal"), f"The widget above has no goal `{block.goal}`.", mend)


def _read_media(document: Document, lesson: Lesson) -> Iterator[Diagnostic]:
    """Fills in the lesson's transcripts."""
    for place, block in placed_blocks(lesson):
        if not isinstance(block, Video):
            continue
        for key, kind in (("video", "video/"), ("poster", "image/"), ("transcript", "text/vtt")):
            if not (name := getattr(block, key)):
                continue
            try:
                path = media_file(lesson.path.parent, name, kind)
                if key == "transcript":
                    lesson.transcripts[name] = read_transcript(path)
            except (NotFound, InvalidInput) as error:
                yield document.diagnostic((*place, key), str(error))
