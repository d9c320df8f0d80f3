"""Finds YAML files, and names each by its slug."""

import re
from collections.abc import Iterable
from pathlib import Path

from mljudge.domain.errors import Diagnostic

SUFFIXES = (".yaml", ".yml")
SLUG_RULE = "A slug is 1 to 100 lower-case letters, digits, hyphens or underscores, and starts with a letter or digit."
_SLUG = re.compile(r"[a-z0-9][a-z0-9_-]{0,99}")


def is_slug(text: str) -> bool:
    return bool(_SLUG.fullmatch(text))


def slug_of(path: Path) -> str:
    """`Mean Error.yml` is `mean-error`."""
    return re.sub(r"[^\w-]+", "-", path.stem.lower()).strip("-")


def yaml_files(folder: Path) -> list[Path]:
    """At any depth, in order. Hidden files and folders, such as an editor's lock files, are left out."""
    return sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in SUFFIXES
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
        and path.is_file()
    )


def by_slug(paths: Iterable[Path]) -> tuple[dict[str, Path], list[Diagnostic]]:
    """The first file with each slug, and a fault for each later one."""
    found: dict[str, Path] = {}
    faults = []
    for path in paths:
        slug = slug_of(path)
        first = found.setdefault(slug, path)
        if not first.samefile(path):
            faults.append(Diagnostic(f"Duplicate slug `{slug}`: {first} has it too.", str(path), 1, "Rename one file."))
    return found, faults
