"""An instructor's own problems: publishing a version, taking it down, and getting its YAML back."""

from dataclasses import dataclass, replace

from sqlalchemy import Connection, select

from mljudge.db.engine import lock
from mljudge.db.tables.problems import problems
from mljudge.domain.errors import Conflict, Diagnostic, Forbidden, InvalidContent
from mljudge.domain.problem import Problem
from mljudge.domain.user import User
from mljudge.services import access, catalogue, studio
from mljudge.services.catalogue import Listing
from mljudge.services.jobs import turn_of
from mljudge.services.site import Site


@dataclass(frozen=True, slots=True)
class Published:
    listing: Listing
    created: bool
    warnings: list[Diagnostic]


def publish(
    site: Site, user: User, slug: str, text: str, course_id: int | None = None, replacing: str | None = None
) -> Published:
    """With no `course_id`, a new problem is public and an old one stays where it is. Raises InvalidContent.

    `replacing` is the version that the text was made from, where a later edit must not be lost.
    """
    with site.db.read() as conn:
        access.check_destination(conn, user, _replaceable(conn, user, slug), course_id)
    problem, warnings = site.worker.schedule(turn_of(user, ""), lambda: _prove(site, slug, text)).result()
    with site.db.write() as tx:
        lock(tx, "publishing")
        before = _replaceable(tx, user, slug)
        access.check_destination(tx, user, before, course_id)
        if replacing and before and before.version != replacing:
            raise Conflict("Someone has just changed this problem. Try again.")
        catalogue.store(
            tx,
            problem,
            text,
            user.id,
            published=True,
            edited_on_site=not before or before.edited_on_site or before.version != problem.version,
            owner_id=before.owner_id if before else user.id,
            course_id=before.course_id if before and course_id is None else course_id,
        )
        return Published(_own(tx, user, slug), before is None, warnings)


def source(site: Site, user: User, slug: str) -> str:
    with site.db.read() as conn:
        return catalogue.source(conn, _own(conn, user, slug).version)


def set_published(site: Site, user: User, slug: str, published: bool) -> Listing:
    """An unpublished problem keeps its submissions, and its solvers keep their points."""
    with site.db.write() as tx:
        listing = _own(tx, user, slug)
        tx.execute(problems.update().where(problems.c.slug == slug).values(published=published))
    return replace(listing, published=published)


def editable(
    site: Site, user: User, limit: int, offset: int, *, newest_first: bool = False
) -> tuple[list[Listing], int]:
    """A page of their own problems and those of their courses, with the total. An admin has them all."""
    return catalogue.page(site, access.editable_problems(user), limit, offset, newest_first=newest_first)


def editable_slugs(site: Site, user: User) -> list[str]:
    with site.db.read() as conn:
        return list(conn.scalars(select(problems.c.slug).where(access.editable_problems(user))).all())


def _prove(site: Site, slug: str, text: str) -> tuple[Problem, list[Diagnostic]]:
    """A gap that only a mutant finds is a warning here, so that it cannot hold up an urgent fix."""
    checked = studio.examine(site, site.judge, slug, text)
    if not (checked.problem and checked.sound):
        raise InvalidContent(checked.diagnostics)
    return checked.problem, [replace(diagnostic, severity="warning") for diagnostic in checked.diagnostics]


def _replaceable(conn: Connection, user: User, slug: str) -> Listing | None:
    if not user.can_teach:
        raise Forbidden("Only an instructor can publish a problem.")
    listing = catalogue.listing(conn, slug)
    if listing and not access.may_edit(conn, user, listing):
        raise Forbidden(f"The problem {slug} is not yours. Give your own another slug.")
    return listing


def _own(conn: Connection, user: User, slug: str) -> Listing:
    if listing := _replaceable(conn, user, slug):
        return listing
    raise access.no_such_problem(slug)
