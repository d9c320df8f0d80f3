"""Checks many files, on every core."""

import functools
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from pathlib import Path

from mljudge.authoring.check import check_file
from mljudge.authoring.parallel import on_every_core
from mljudge.authoring.prose import Known
from mljudge.content.files import by_slug, slug_of, yaml_files
from mljudge.content.yaml_reader import read_text
from mljudge.domain.errors import Diagnostic, InvalidContent, InvalidInput

_KIND = re.compile(r"^[\"']?(sections|problems)[\"']? *:", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class Batch:
    files: list[Path]
    known: Known
    clashes: list[Diagnostic]


def gather(paths: Sequence[Path], further_problems: Path | None, further_lessons: Path | None) -> Batch:
    """The files at these paths. Their links may name each other, the bundled content, and the further folders'."""
    found: dict[Path, Path] = {}
    for path in paths:
        if not path.exists():
            raise InvalidInput(f"There is no file or folder {path}.")
        found |= {file.resolve(): file for file in (yaml_files(path) if path.is_dir() else [path])}
    if not found:
        raise InvalidInput(f"There are no .yaml or .yml files in {', '.join(map(str, paths))}.")
    kinds: dict[str, list[Path]] = {"": [], "sections": [], "problems": []}
    for file in found.values():
        kinds[_kind(file)].append(file)
    # Whoever checks one file of several still means its links to reach the others.
    beside = [file for folder in {path.parent for path in paths if path.is_file()} for file in folder.glob("*.y*ml")]
    known = Known.bundled(
        _slugs([*kinds[""], *beside], further_problems), _slugs([*kinds["sections"], *beside], further_lessons)
    )
    return Batch(list(found.values()), known, [fault for files in kinds.values() for fault in by_slug(files)[1]])


def _slugs(files: list[Path], folder: Path | None) -> Iterable[str]:
    return map(slug_of, files + (yaml_files(folder) if folder else []))


def _kind(file: Path) -> str:
    """The key that marks a lesson or a track, each of which has slugs of its own. Parsing can wait for the workers."""
    with suppress(InvalidContent):
        if key := _KIND.search(read_text(file)):
            return key[1]
    return ""


def checking(batch: Batch) -> AbstractContextManager[Iterator[list[Diagnostic]]]:
    """Gives each file's faults in turn."""
    return on_every_core(functools.partial(check_file, known=batch.known), batch.files)
