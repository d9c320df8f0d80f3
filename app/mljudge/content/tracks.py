"""A track is a list of problems in learning order: `tracks/<slug>.yaml`."""

from dataclasses import dataclass
from pathlib import Path

from mljudge.content import bundled
from mljudge.content.files import slug_of, yaml_files
from mljudge.content.problem_file import Label, Prose
from mljudge.content.validation import Strict, validate
from mljudge.content.yaml_reader import Document, read_yaml


@dataclass(frozen=True, slots=True)
class Track:
    slug: str
    title: str
    summary: str
    position: int
    problems: tuple[str, ...]


class TrackFile(Strict):
    title: Label
    summary: Prose
    position: int
    problems: list[Label]


def parse_track(document: Document, slug: str) -> Track:
    """Raises InvalidContent."""
    entry = validate(document, TrackFile)
    return Track(slug, entry.title, entry.summary, entry.position, tuple(entry.problems))


def load_tracks(folder: Path = bundled.TRACKS) -> list[Track]:
    """In order of position. Raises InvalidContent."""
    tracks = [parse_track(read_yaml(path), slug_of(path)) for path in yaml_files(folder)]
    return sorted(tracks, key=lambda track: (track.position, track.slug))
