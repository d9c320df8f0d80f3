"""Publishes the problem files: the bundled ones, and those in MLJUDGE_PROBLEMS."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, select

from mljudge.content import bundled
from mljudge.content.files import by_slug, yaml_files
from mljudge.content.problems import parse_problem
from mljudge.content.yaml_reader import read_text
from mljudge.db.engine import lock, upsert
from mljudge.db.tables.problems import problem_files
from mljudge.domain.errors import Diagnostic, InvalidContent
from mljudge.domain.problem import Problem
from mljudge.services import catalogue
from mljudge.services.site import Site


@dataclass(frozen=True, slots=True)
class _Changed:
    path: Path
    text: str
    digest: str
    problem: Problem


def folders(site: Site) -> list[Path]:
    """A later folder's problem takes the place of an earlier one's."""
    return list(dict.fromkeys(folder for folder in (bundled.PROBLEMS, site.settings.problems) if folder))


def sync(site: Site) -> list[Diagnostic]:
    """Publishes each file that has changed since it was last read. Where one is broken, its last version stays up."""
    paths, faults = _find(site)
    with site.db.read() as conn:
        digests: dict[str, str] = dict(conn.execute(select(problem_files)).all())
    changes = []
    for slug, path in paths.items():
        try:
            text = read_text(path)
            digest = hashlib.sha256(text.encode()).hexdigest()
            if digest != digests.get(slug):
                changes.append(_Changed(path, text, digest, parse_problem(text, slug, str(path))))
        except InvalidContent as error:
            faults += error.diagnostics
    if changes:
        with site.db.write() as tx:
            lock(tx, "publishing")
            faults += [clash for change in changes if (clash := _publish(tx, change))]
    return faults


def _find(site: Site) -> tuple[dict[str, Path], list[Diagnostic]]:
    paths: dict[str, Path] = {}
    faults: list[Diagnostic] = []
    for folder in folders(site):
        found, duplicates = by_slug(yaml_files(folder))
        faults += duplicates
        faults += [
            Diagnostic(
                f"This has the slug of a bundled problem, `{slug}`, and replaces it.", str(path), severity="warning"
            )
            for slug, path in found.items()
            if paths.get(slug, path) != path
        ]
        paths |= found
    return paths, faults


def _publish(tx: Connection, change: _Changed) -> Diagnostic | None:
    slug, file = change.problem.slug, str(change.path)
    listing = catalogue.listing(tx, slug)
    if listing and listing.edited_on_site and listing.version != change.problem.version:
        # Its digest is not recorded, so the clash is reported until it is mended.
        mend = "Download the site's version into this file, and later changes to the file will be published again."
        return Diagnostic(f"This file clashes with an edit of `{slug}` on the site, which stays.", file, mend=mend)
    catalogue.store(tx, change.problem, change.text, edited_on_site=False)
    record = upsert(tx, problem_files).values(slug=slug, digest=change.digest)
    tx.execute(record.on_conflict_do_update(index_elements=["slug"], set_={"digest": change.digest}))
    if listing and not listing.published:
        message = f"This change clashes with the site, where `{slug}` was unpublished. It stays so."
        return Diagnostic(message, file, mend="Publish it there to show the new version.", severity="warning")
    return None
