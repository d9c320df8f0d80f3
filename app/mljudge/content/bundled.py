"""Where the data that ships with the package lives."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_INSTALLED = _PACKAGE / "_bundled"
ROOT = _INSTALLED if _INSTALLED.is_dir() else _PACKAGE.parents[1]

PROBLEMS = ROOT / "problems"
TRACKS = ROOT / "tracks"
LESSONS = ROOT / "lessons"
TEMPLATES = ROOT / "templates"
MIGRATIONS = ROOT / "migrations"
