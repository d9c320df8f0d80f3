"""What an instructor learns about a problem's YAML before publishing it."""

from sqlalchemy import select

from mljudge.authoring.check import Checked, check_text
from mljudge.authoring.prose import Known
from mljudge.db.tables.problems import problems
from mljudge.judge import Judge
from mljudge.services import lessons
from mljudge.services.site import Site


def examine(site: Site, judge: Judge | None, slug: str, text: str) -> Checked:
    """Its links may name anything on this site. With no judge, no code is run."""
    with site.db.read() as conn:
        known = Known({slug, *conn.execute(select(problems.c.slug)).scalars()}, lessons.every(site))
    return check_text(judge, text, slug, f"{slug}.yaml", known)
