"""The files that may be served from beside a lesson. The lesson itself holds the answers, so it is not one of them."""

from contextlib import suppress
from pathlib import Path

import webvtt
from webvtt.errors import WebVTTError

from mljudge.domain.errors import InvalidInput, NotFound
from mljudge.domain.lesson import Cue

MEDIA_TYPES = {
    ".avif": "image/avif",
    ".gif": "image/gif",
    ".jpeg": "image/jpeg",
    ".jpg": "image/jpeg",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webp": "image/webp",
    ".m4v": "video/mp4",
    ".mov": "video/quicktime",
    ".mp4": "video/mp4",
    ".ogv": "video/ogg",
    ".webm": "video/webm",
    ".vtt": "text/vtt",
}


def media_file(folder: Path, name: str, kind: str = "") -> Path:
    """`kind` is how its media type must begin. Links are followed first, so none can lead out or disguise a file."""
    suffixes = [suffix for suffix, media_type in MEDIA_TYPES.items() if media_type.startswith(kind)]
    with suppress(OSError, ValueError, RuntimeError):  # a name that no file has, or that none can have
        path = (folder / name).resolve(strict=True)
        if path.is_relative_to(folder.resolve()) and path.suffix.lower() in suffixes and path.is_file():
            return path
    raise NotFound(f"The lesson's folder has no media file `{name}`. It must be one of: {' '.join(suffixes)}")


def read_transcript(path: Path) -> tuple[Cue, ...]:
    try:
        captions = webvtt.read(path).captions
    except (WebVTTError, UnicodeError, OSError) as error:
        raise InvalidInput(f"{path.name} cannot be read as WebVTT in UTF-8: {error}.") from error
    if not captions:
        raise InvalidInput(f"{path.name} has no cues. Each needs a line such as `00:01.000 --> 00:04.000`.")
    cues = (Cue(caption.start_in_milliseconds / 1000, " ".join(caption.text.split())) for caption in captions)
    return tuple(sorted(cues, key=lambda cue: cue.start_s))
