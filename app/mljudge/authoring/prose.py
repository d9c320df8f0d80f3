"""Proves an author's Markdown: the maths renders, and the links lead somewhere."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Self
from urllib.parse import unquote, urlsplit

from mljudge.content import bundled
from mljudge.content.files import slug_of, yaml_files
from mljudge.content.lesson_media import media_file
from mljudge.content.markdown import links, maths_faults
from mljudge.content.validation import nearest
from mljudge.content.yaml_reader import Document
from mljudge.content.yaml_values import KeyPath
from mljudge.domain.errors import Diagnostic, NotFound

_OTHER_PAGES = ("", "problems", "lessons", "tracks", "courses", "leaderboard", "profile", "settings", "studio", "api")


@dataclass(frozen=True, slots=True)
class Known:
    """The slugs that a link may name."""

    problems: Collection[str] = ()
    lessons: Collection[str] = ()

    @classmethod
    def bundled(cls, problems: Iterable[str] = (), lessons: Iterable[str] = ()) -> Self:
        """Those that ship with the package, and these."""
        return cls(
            {*problems, *map(slug_of, yaml_files(bundled.PROBLEMS))},
            {*lessons, *map(slug_of, yaml_files(bundled.LESSONS))},
        )


def unknown_slug(kind: str, slug: str, slugs: Collection[str]) -> tuple[str, str] | None:
    """A message and a mend, unless the slug is one of them."""
    if slug in slugs:
        return None
    return f"There is no {kind} `{slug}`.", nearest(slug, slugs) or f"Name a {kind} by its file, without .yaml."


def prose_faults(
    document: Document, path: KeyPath, text: str, known: Known, folder: Path | None = None
) -> Iterator[Diagnostic]:
    """`folder` holds the files that a relative link may name."""
    for line, message in maths_faults(text):
        yield document.diagnostic(path, message, "Correct the LaTeX, or write \\$ for a dollar sign.", inner=line)
    for line, target, is_image in links(text):
        if fault := _link_fault(target, is_image, known, folder):
            message = f"The link to `{target[:200]}` is broken. {fault[0]}"
            yield document.diagnostic(path, message, fault[1], inner=line)


def _link_fault(target: str, is_image: bool, known: Known, folder: Path | None) -> tuple[str, str] | None:
    mend = "Link to /problems/SLUG, /lessons/SLUG or a full https:// address."
    if is_image:
        mend = "Put the image beside the lesson." if folder else "Embed it, as data:image/png;base64,…"
    try:
        url = urlsplit(target)
    except ValueError:
        return "It is not an address.", mend
    if is_image and (url.scheme or url.netloc):
        return None if url.scheme == "data" else ("Pages load no images from other sites.", mend)
    if url.scheme or url.netloc:
        whole = url.scheme == "mailto" or (url.scheme in ("http", "https") and url.netloc)
        return None if whole else ("It is not a web address.", mend)
    if not url.path:
        return None if url.fragment else ("It is empty.", mend)
    match unquote(url.path).split("/"):
        case ["", "problems", slug, *_] if slug:
            return unknown_slug("problem", slug, known.problems)
        case ["", "lessons", slug, *_] if slug:
            return unknown_slug("lesson", slug, known.lessons)
        case ["", page, *_]:
            return None if page in _OTHER_PAGES else ("The site has no such page.", mend)
    if folder is None:
        return "No such file is served.", mend
    try:
        media_file(folder, unquote(url.path))
    except NotFound as error:
        return f"{error}.", mend
    return None
