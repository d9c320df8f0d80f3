"""A problem's latest regrade. Its new results wait here, and change no submission until they are applied."""

from sqlalchemy import JSON, Boolean, Column, ForeignKey, Index, Integer, Table, Text

from mljudge.db.schema import Moment, metadata

regrades = Table(
    "regrades",
    metadata,
    Column("problem", Text, ForeignKey("problems.slug"), primary_key=True),
    Column("version", Text, ForeignKey("problem_versions.version"), nullable=False),
    Column("total", Integer, nullable=False),
    Column("started_at", Moment, nullable=False),
    Column("applied_at", Moment),
    Column("outcome", JSON),  # once it is applied: what changed
)

# Once they are applied, only the rows remain whose owners' points have still to be settled.
regrade_results = Table(
    "regrade_results",
    metadata,
    Column("submission_id", Text, ForeignKey("submissions.id", ondelete="CASCADE"), primary_key=True),
    Column("problem", Text, ForeignKey("regrades.problem", ondelete="CASCADE"), nullable=False, index=True),
    Column("to_version", Text, nullable=False),
    Column("claims", Integer, nullable=False),  # how often a worker has taken it up
    Column("verdict", Text),  # NULL until it is judged
    Column("passed", Integer),
    Column("total", Integer),
    Column("plain_python", Boolean),
    *(Column(name, Text) for name in ("mistake", "behaviour", "case_marks", "report")),
    Index(None, "verdict", "claims"),
    info={"private": True},  # only staff may see a result that has not been applied
)
